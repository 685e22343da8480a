// Drawing from vertex arrays (GL 1.5, 2.8), and compiling such draws into lists.
#include "gl/lists/list_state.h"
#include "gl/objects/objects.h"
#include "gl/vertex/draw.h"

namespace helio::gl {
namespace {

constexpr Scalar scalarOfArrayType(GLenum type) {
  constexpr std::array kFromByte = {Scalar::Int8,  Scalar::UInt8,  Scalar::Int16, Scalar::UInt16,
                                    Scalar::Int32, Scalar::UInt32, Scalar::Float};
  return type == GL_DOUBLE ? Scalar::Double : kFromByte[type - GL_BYTE];
}

/// The elements that a pointer or an offset leads to.
struct ArrayExtent {
  const std::byte* data = nullptr;
  const Buffer* buffer = nullptr;
  uint32_t count = 0;  ///< As many as can be, in the program's memory.
};

ArrayExtent locateArray(const BufferObject* object, const void* pointer, size_t elementBytes,
                        size_t stride) {
  if (!object) return {static_cast<const std::byte*>(pointer), nullptr, pointer ? UINT32_MAX : 0};
  if (!object->storage) return {};
  const std::span<const std::byte> bytes = object->storage->bytes();
  const auto offset = reinterpret_cast<uintptr_t>(pointer);
  if (offset > bytes.size() || bytes.size() - offset < elementBytes) return {};
  const size_t count = (bytes.size() - offset - elementBytes) / stride + 1;
  return {bytes.data() + offset, object->storage.get(),
          static_cast<uint32_t>(std::min<size_t>(count, UINT32_MAX))};
}

struct ArraySource {
  ArraySource(const VertexArray& array, int slot) {
    const Scalar type = scalarOfArrayType(array.type);
    const uint32_t elementBytes = array.size * scalarBytes(type);
    const uint32_t stride = array.stride ? array.stride : elementBytes;
    const ArrayExtent extent = locateArray(array.buffer.get(), array.pointer, elementBytes, stride);
    stream = {extent.data, extent.buffer,
              stride,      static_cast<VertexSlot>(slot),
              type,        static_cast<uint8_t>(array.size)};
    count = extent.count;
  }

  /// As the pipelines do, it reads an index past the end as the last.
  Vec4 valueAt(uint32_t index) const {
    if (stream.buffer) stream.buffer->beginRead();
    index = std::min(index, count - 1);
    if (stream.slot != kFlags) return readVertex(stream, index);
    return {std::bit_cast<float>(readFlags(stream, index)), 0, 0, 1};
  }

  Stream stream;
  uint32_t count;
};

/// One draw of glDrawArrays or, with a `type`, of glDrawElements.
struct ArrayRange {
  GLint first = 0;
  GLsizei count = 0;
  GLenum type = GL_NONE;
  const void* indices = nullptr;
};

struct Refusal {
  GLenum error = GL_NO_ERROR;
  const char* argument = nullptr;
};

Refusal checkRange(const GlContext& gl, const ArrayRange& range, bool indexed) {
  if (range.count < 0) return {GL_INVALID_VALUE, "count"};
  if (range.first < 0) return {GL_INVALID_VALUE, "first"};
  if (!indexed) return {};
  if (!isOneOf(range.type, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT))
    return {GL_INVALID_ENUM, "type"};
  const BufferObject* indices = gl.arrays.bound->elementBuffer.get();
  if (indices && indices->mapped) return {GL_INVALID_OPERATION, "the element buffer is mapped"};
  return {};
}

Refusal checkUnmapped(const GlContext& gl) {
  for (const VertexArray& array : gl.arrays.bound->bySlot)
    if (array.enabled && array.buffer && array.buffer->mapped)
      return {GL_INVALID_OPERATION, "an array's buffer is mapped"};
  return {};
}

/// Every drawing command is a number of ranges in one mode.
template <class RangeAt>
struct ArrayCommand {
  GLenum mode;
  bool indexed;
  GLsizei rangeCount;
  RangeAt rangeAt;

  Refusal check(const GlContext& gl) const {
    if (!isPrimitiveMode(mode)) return {GL_INVALID_ENUM, "mode"};
    if (rangeCount < 0) return {GL_INVALID_VALUE, "drawcount"};
    for (GLsizei i = 0; i < rangeCount; ++i)
      if (const Refusal refusal = checkRange(gl, rangeAt(i), indexed); refusal.error)
        return refusal;
    return checkUnmapped(gl);
  }
};

template <class RangeAt>
ArrayCommand<RangeAt> arrayCommand(GLenum mode, bool indexed, GLsizei count, RangeAt rangeAt) {
  return {mode, indexed, count, rangeAt};
}

auto arraysCommand(GLenum mode, const GLint* first, const GLsizei* count, GLsizei drawCount) {
  return arrayCommand(mode, false, drawCount,
                      [=](GLsizei i) { return ArrayRange{first[i], count[i]}; });
}

auto elementsCommand(GLenum mode, const GLsizei* count, GLenum type, const void* const* indices,
                     GLsizei drawCount) {
  return arrayCommand(mode, true, drawCount,
                      [=](GLsizei i) { return ArrayRange{0, count[i], type, indices[i]}; });
}

/// The indices of a range, as many as its buffer holds.
struct IndexSource {
  IndexSource(const GlContext& gl, const ArrayRange& range) : count(range.count) {
    if (range.type == GL_NONE) return;
    const Scalar type = scalarOfArrayType(range.type);
    const ArrayExtent extent = locateArray(gl.arrays.bound->elementBuffer.get(), range.indices,
                                           scalarBytes(type), scalarBytes(type));
    indices = {extent.data, extent.buffer, type};
    count = std::min(count, extent.count);
  }

  template <class Visit>
  void forEach(const Visit& visit) const {
    if (indices.buffer) indices.buffer->beginRead();
    const auto loop = [&]<class Index>(Index) {
      for (size_t i = 0; i < count; ++i) visit(loadAt<Index>(indices.data, i));
    };
    if (indices.type == Scalar::UInt8) return loop(GLubyte());
    indices.type == Scalar::UInt16 ? loop(GLushort()) : loop(GLuint());
  }

  /// One more than the largest.
  uint32_t bound() const {
    uint32_t largest = 0;
    forEach([&](uint32_t index) { largest = std::max(largest, index); });
    return std::min(largest, UINT32_MAX - 1) + 1;
  }

  Indices indices;
  uint32_t count;
};

void drawRange(GlContext& gl, Topology topology, SlotMask usable, const ArrayRange& range) {
  Draw draw(gl, usable);
  const auto first = static_cast<uint32_t>(range.first);
  uint32_t available = UINT32_MAX;
  bool inProgramMemory = false;
  forEachBit(usable & ~kMaterialSlots, [&](int slot) {
    if (!gl.arrays[slot].enabled) return;
    ArraySource source(gl.arrays[slot], slot);
    available = std::min(available, source.count - std::min(source.count, first));
    if (available == 0) return;
    inProgramMemory |= source.stream.buffer == nullptr;
    source.stream.data += size_t{first} * source.stream.stride;
    draw.add(source.stream);
  });
  const IndexSource source(gl, range);
  if (range.type == GL_NONE) {
    const uint32_t count = std::min(source.count, available);
    return draw.submit(topology, count, count);
  }
  if (inProgramMemory) available = std::min(available, source.bound());
  draw.submit(topology, source.count, available, source.indices);
}

template <class RangeAt>
void executeArrays(GlContext& gl, const ArrayCommand<RangeAt>& command) {
  if (const Refusal refusal = command.check(gl); refusal.error)
    return gl.fail(refusal.error, refusal.argument);
  if (!gl.prepareToDraw() || !gl.arrays[kPosition].enabled) return;
  const auto topology = static_cast<Topology>(command.mode);
  const SlotMask usable = usableSlots(gl, topology);
  for (GLsizei i = 0; i < command.rangeCount; ++i)
    drawRange(gl, topology, usable, command.rangeAt(i));
}

/// Calls `put(slot, value)` for one element of each enabled array, the position last.
template <class Put>
void readElement(const GlContext& gl, uint32_t index, const Put& put) {
  for (int slot = kIndexArray; slot >= 0; --slot) {
    if (!gl.arrays[slot].enabled) continue;
    const ArraySource source(gl.arrays[slot], slot);
    if (source.count == 0) return;
    put(slot == kIndexArray ? kColorIndex : slot, source.valueAt(index));
  }
}

void recordRefusal(GlContext& gl, Refusal refusal) {
  gl.record([=](GlContext& target) { target.fail(refusal.error, refusal.argument); });
}

void compileRange(GlContext& gl, GLenum mode, const ArrayRange& range) {
  ListBuilder& builder = *gl.lists->builder;
  const auto element = [&](uint32_t index) {
    readElement(gl, index, [&](int slot, const Vec4& value) { builder.put(slot, value); });
  };
  builder.beginArrays(static_cast<Topology>(mode));
  if (range.type != GL_NONE) {
    IndexSource(gl, range).forEach(element);
  } else {
    const uint32_t end = std::min(static_cast<uint32_t>(range.first) + range.count,
                                  ArraySource(gl.arrays[kPosition], kPosition).count);
    for (uint32_t index = range.first; index < end; ++index) element(index);
  }
  builder.end();
}

/// GL 1.5, 5.4: a list holds the values that the arrays have when it is compiled.
template <class RangeAt>
void compileArrays(GlContext& gl, const ArrayCommand<RangeAt>& command) {
  if (const Refusal refusal = command.check(gl); refusal.error) return recordRefusal(gl, refusal);
  if (gl.arrays[kPosition].enabled) {
    for (GLsizei i = 0; i < command.rangeCount; ++i)
      compileRange(gl, command.mode, command.rangeAt(i));
  } else {
    gl.lists->builder->add(gl.command, [](GlContext&) {});  // Still an error inside a primitive.
  }
  if (gl.lists->executes)
    gl.executeTable->replay(gl, {gl.command, [&](GlContext&) { executeArrays(gl, command); }});
}

Refusal checkElement(const GlContext& gl, GLint i) {
  return i < 0 ? Refusal{GL_INVALID_VALUE, "i"} : checkUnmapped(gl);
}

}  // namespace

void arrayElement(GlContext& gl, GLint i) {
  if (const Refusal refusal = checkElement(gl, i); refusal.error)
    return gl.fail(refusal.error, refusal.argument);
  readElement(gl, i, [&](int slot, const Vec4& value) { gl.put(slot, value); });
}

void recordArrayElement(GlContext& gl, GLint i) {
  if (const Refusal refusal = checkElement(gl, i); refusal.error) return recordRefusal(gl, refusal);
  readElement(gl, i, [&](int slot, const Vec4& value) { recordAttribute(gl, slot, value); });
}

void drawArrays(GlContext& gl, GLenum mode, GLint first, GLsizei count) {
  multiDrawArrays(gl, mode, &first, &count, 1);
}

void recordDrawArrays(GlContext& gl, GLenum mode, GLint first, GLsizei count) {
  recordMultiDrawArrays(gl, mode, &first, &count, 1);
}

void multiDrawArrays(GlContext& gl, GLenum mode, const GLint* first, const GLsizei* count,
                     GLsizei drawcount) {
  executeArrays(gl, arraysCommand(mode, first, count, drawcount));
}

void recordMultiDrawArrays(GlContext& gl, GLenum mode, const GLint* first, const GLsizei* count,
                           GLsizei drawcount) {
  compileArrays(gl, arraysCommand(mode, first, count, drawcount));
}

void drawElements(GlContext& gl, GLenum mode, GLsizei count, GLenum type, const void* indices) {
  multiDrawElements(gl, mode, &count, type, &indices, 1);
}

void recordDrawElements(GlContext& gl, GLenum mode, GLsizei count, GLenum type,
                        const void* indices) {
  recordMultiDrawElements(gl, mode, &count, type, &indices, 1);
}

// The range is not trusted: programs get it wrong, and other libraries let them.
void drawRangeElements(GlContext& gl, GLenum mode, GLuint start, GLuint end, GLsizei count,
                       GLenum type, const void* indices) {
  if (end < start) return gl.fail(GL_INVALID_VALUE, "end");
  drawElements(gl, mode, count, type, indices);
}

void recordDrawRangeElements(GlContext& gl, GLenum mode, GLuint start, GLuint end, GLsizei count,
                             GLenum type, const void* indices) {
  if (end < start) return recordRefusal(gl, {GL_INVALID_VALUE, "end"});
  recordDrawElements(gl, mode, count, type, indices);
}

void multiDrawElements(GlContext& gl, GLenum mode, const GLsizei* count, GLenum type,
                       const void* const* indices, GLsizei drawcount) {
  executeArrays(gl, elementsCommand(mode, count, type, indices, drawcount));
}

void recordMultiDrawElements(GlContext& gl, GLenum mode, const GLsizei* count, GLenum type,
                             const void* const* indices, GLsizei drawcount) {
  compileArrays(gl, elementsCommand(mode, count, type, indices, drawcount));
}

}  // namespace helio::gl
