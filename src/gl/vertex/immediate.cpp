// glBegin, glEnd and the vertex functions that are installed between them.
#include "gl/vertex/immediate.h"

#include "core/float_mode.h"
#include "gl/vertex/draw.h"

namespace helio::gl {
namespace {

/// A long primitive is drawn in pieces that fit the cache. They hold whole lines, triangles and
/// quads, and an even number of a strip's triangles.
constexpr uint32_t kPieceVertices = 12 * 256;
/// Attributes are copied four floats at a time, whatever their size.
constexpr size_t kSlackFloats = 4;
constexpr size_t kLargestPieceFloats = kPieceVertices * 4 * kVertexSlots + kSlackFloats;

/// Sets the pointers for `count` vertices of a primitive. If it throws, nothing has changed.
void reserveVertices(Immediate& primitive, uint32_t count, uint32_t capacity, uint32_t stride) {
  const size_t floats = size_t{capacity} * stride;
  if (floats > UINT32_MAX) throw std::bad_alloc();
  if (primitive.storage.size() < floats + kSlackFloats)
    primitive.storage.resize(floats + kSlackFloats);
  primitive.capacity = capacity;
  primitive.stride = stride;
  primitive.next = primitive.storage.data() + size_t{count} * stride;
  primitive.limit = primitive.storage.data() + floats;
}

void abandonPrimitive(GlContext& gl) {
  gl.immediate.drawable = false;
  gl.immediate.next = gl.immediate.storage.data();
  gl.fail(GL_OUT_OF_MEMORY, nullptr);
}

void copyVertex(Immediate& primitive, size_t from, size_t to) {
  float* vertices = primitive.storage.data();
  std::copy_n(vertices + from * primitive.stride, primitive.stride,
              vertices + to * primitive.stride);
}

void drawVertices(GlContext& gl, Topology topology, uint32_t first, uint32_t end) {
  const Immediate& primitive = gl.immediate;
  if (!primitive.drawable) return;
  gl.applyChanges();
  Draw draw(gl, primitive.usable);
  const float* data = primitive.storage.data() + size_t{first} * primitive.stride;
  forEachBit(primitive.format, [&](int slot) {
    draw.add(floatStream(slot, data, primitive.stride * sizeof(float), primitive.room[slot]));
    data += primitive.room[slot];
  });
  draw.submit(topology, end - first, end - first);
}

bool canSplit(const GlContext& gl) {
  const Topology topology = gl.immediate.topology;
  if (!gl.immediate.drawable || isIndependent(topology)) return true;
  if (shapeOf(topology) == Shape::Lines) return lineStartsAreUnseen(gl);
  return topology != Topology::Polygon || polygonEdgesAreUnseen(gl);
}

/// Draws a full piece, and returns how many of its vertices it has kept to start the next.
uint32_t drawPiece(GlContext& gl) {
  Immediate& primitive = gl.immediate;
  const uint32_t count = primitive.capacity;
  // A loop goes out as strips, and its first vertex stays in front for the closing segment.
  const bool loop = primitive.topology == Topology::LineLoop;
  drawVertices(gl, loop ? Topology::LineStrip : primitive.topology, loop && primitive.split, count);
  primitive.split = true;
  if (isIndependent(primitive.topology)) return 0;
  if (primitive.topology == Topology::LineStrip) {
    copyVertex(primitive, count - 1, 0);
    return 1;
  }
  if (isOneOf(primitive.topology, Topology::TriangleStrip, Topology::QuadStrip))
    copyVertex(primitive, count - 2, 0);
  copyVertex(primitive, count - 1, 1);
  return 2;
}

[[gnu::noinline]] void makeRoomForVertices(GlContext& gl) noexcept {
  const FloatMode mode;
  Immediate& primitive = gl.immediate;
  try {
    if (canSplit(gl)) {
      reserveVertices(primitive, drawPiece(gl), primitive.capacity, primitive.stride);
    } else {
      reserveVertices(primitive, primitive.capacity, 2 * primitive.capacity, primitive.stride);
    }
  } catch (const std::exception&) {
    abandonPrimitive(gl);
  }
}

[[gnu::always_inline]] inline void finishVertex(GlContext& gl, float* end) {
  gl.immediate.next = end;
  if (end == gl.immediate.limit) [[unlikely]]
    makeRoomForVertices(gl);
}

void vertexOfAnyFormat(GLfloat x, GLfloat y, GLfloat z, GLfloat w) {
  GlContext& gl = *threadState.context;
  const Vec4 position = {x, y, z, w};
  if (gl.immediate.room[kPosition] < sizeNeeded(kPosition, position)) {
    gl.current[kPosition][3] = 1;  // What the earlier vertices had.
    widenAndSet(gl, kPosition, 4, toFloat4(position));
  }
  gl.current[kPosition] = position;
  float* out = gl.immediate.next;
  forEachBit(gl.immediate.format, [&](int slot) {
    std::memcpy(out, &gl.current[slot], sizeof(Vec4));
    out += gl.immediate.room[slot];
  });
  finishVertex(gl, out);
}

/// The formats that have vertex functions of their own are made of these, at these sizes.
constexpr std::array<std::pair<int, int>, 3> kCommonAttributes = {
    {{kNormal, 3}, {kColor, 4}, {kTexCoord0, 2}}};
constexpr size_t kAnyFormat = 1 << kCommonAttributes.size();

/// Bit i of `kFormat` stands for `kCommonAttributes[i]`.
template <size_t kFormat>
void vertex3f(GLfloat x, GLfloat y, GLfloat z) {
  if constexpr (kFormat == kAnyFormat) return vertexOfAnyFormat(x, y, z, 1);
  GlContext& gl = *threadState.context;
  float* out = gl.immediate.next;
  *out++ = x;
  *out++ = y;
  *out++ = z;
  for (size_t i = 0; i < kCommonAttributes.size(); ++i) {
    if (!(kFormat >> i & 1)) continue;
    std::memcpy(out, &gl.current[kCommonAttributes[i].first], sizeof(Vec4));
    out += kCommonAttributes[i].second;
  }
  finishVertex(gl, out);
}

template <size_t kFormat>
[[gnu::flatten]] void vertex3fv(const GLfloat* v) {
  vertex3f<kFormat>(v[0], v[1], v[2]);
}

template <size_t kFormat>
[[gnu::flatten]] void vertex2f(GLfloat x, GLfloat y) {
  vertex3f<kFormat>(x, y, 0);
}

struct VertexFunctions {
  decltype(DispatchTable::Vertex2f) vertex2f;
  decltype(DispatchTable::Vertex3f) vertex3f;
  decltype(DispatchTable::Vertex3fv) vertex3fv;
};

/// The other glVertex commands convert their arguments and jump through these slots.
void installVertexFunctions(GlContext& gl) {
  static constexpr auto kFunctions = []<size_t... kFormats>(std::index_sequence<kFormats...>) {
    return std::array{
        VertexFunctions{vertex2f<kFormats>, vertex3f<kFormats>, vertex3fv<kFormats>}...};
  }(std::make_index_sequence<kAnyFormat + 1>());
  size_t format = 0;
  uint32_t commonStride = 3;
  for (size_t i = 0; i < kCommonAttributes.size(); ++i) {
    if (!(gl.immediate.format & slotBit(kCommonAttributes[i].first))) continue;
    format |= size_t{1} << i;
    commonStride += kCommonAttributes[i].second;
  }
  if (gl.immediate.stride != commonStride) format = kAnyFormat;
  gl.insideTable.Vertex2f = kFunctions[format].vertex2f;
  gl.insideTable.Vertex3f = kFunctions[format].vertex3f;
  gl.insideTable.Vertex3fv = kFunctions[format].vertex3fv;
  gl.insideTable.Vertex4f = vertexOfAnyFormat;
}

void widenFormat(GlContext& gl, int slot, uint32_t size) {
  Immediate& primitive = gl.immediate;
  const uint32_t count = primitive.count(), oldStride = primitive.stride;
  const uint32_t oldSize = primitive.room[slot], added = size - oldSize;
  reserveVertices(primitive, count, primitive.capacity, oldStride + added);

  uint32_t gap = oldSize;
  forEachBit(primitive.format & (slotBit(slot) - 1),
             [&](int before) { gap += primitive.room[before]; });
  // Earlier vertices had the value that is still current; its extra components are the defaults.
  const float* filling = gl.current[slot].data() + oldSize;
  for (size_t i = count; i-- > 0;) {
    const float* from = primitive.storage.data() + i * oldStride;
    float* to = primitive.storage.data() + i * primitive.stride;
    std::memmove(to + gap + added, from + gap, (oldStride - gap) * sizeof(float));
    std::memmove(to, from, gap * sizeof(float));
    std::copy_n(filling, added, to + gap);
  }
  primitive.room[slot] = size;
  primitive.format |= slotBit(slot);
  installVertexFunctions(gl);
}

/// Programs often give a colour or a material once for all the vertices of a primitive, and it
/// is drawn faster as a constant.
bool staysConstant(const GlContext& gl, int slot, Float4 value) {
  if (slot != kColor && slot < kMaterial0) return false;
  return gl.immediate.next == gl.immediate.storage.data() ||
         sameBits(gl.current[slot], std::bit_cast<Vec4>(value));
}

}  // namespace

void widenAndSet(GlContext& gl, int slot, int size, Float4 value) noexcept {
  try {
    if (!staysConstant(gl, slot, value))
      widenFormat(gl, slot, std::max(size, sizeNeeded(slot, gl.current[slot])));
  } catch (const std::exception&) {
    abandonPrimitive(gl);
  }
  gl.current[slot] = std::bit_cast<Vec4>(value);
}

void begin(GlContext& gl, GLenum mode) {
  if (!isPrimitiveMode(mode)) return gl.fail(GL_INVALID_ENUM, "mode");
  Immediate& primitive = gl.immediate;
  reserveVertices(primitive, 0, kPieceVertices, 3);
  primitive.drawable = gl.prepareToDraw();
  primitive.topology = static_cast<Topology>(mode);
  primitive.split = false;
  primitive.usable = usableSlots(gl, primitive.topology);
  primitive.format = slotBit(kPosition);
  forEachBit(primitive.usable, [&](int slot) { primitive.room[slot] = 0; });
  primitive.room[kPosition] = 3;
  installVertexFunctions(gl);
  gl.executeFrom(gl.insideTable);
}

void end(GlContext& gl) {
  struct Leave {
    Immediate& primitive;
    ~Leave() {
      primitive.room.fill(4);
      if (primitive.storage.size() > kLargestPieceFloats) primitive.storage = std::vector<float>();
    }
  } const leave{gl.immediate};
  gl.executeFrom(kOutsideTable);

  Immediate& primitive = gl.immediate;
  const uint32_t count = primitive.count();
  if (primitive.topology != Topology::LineLoop || !primitive.split)
    return drawVertices(gl, primitive.topology, 0, count);
  copyVertex(primitive, 0, count);
  drawVertices(gl, Topology::LineStrip, 1, count + 1);
}

void rect(GlContext& gl, const Vec4& values) {
  const auto [x1, y1, x2, y2] = values;
  begin(gl, GL_POLYGON);
  for (const auto& [x, y] : {Vec2{x1, y1}, Vec2{x2, y1}, Vec2{x2, y2}, Vec2{x1, y2}})
    gl.executeTable->Vertex3f(x, y, 0);
  end(gl);
}

}  // namespace helio::gl
