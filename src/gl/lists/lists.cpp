// Compiling, calling and naming display lists (GL 1.5, 5.4).
#include <cmath>

#include "gl/dispatch/slots.h"
#include "gl/lists/list_state.h"
#include "gl/objects/objects.h"

namespace helio::gl {
namespace {

// The limit on nesting alone would let a list that calls itself twice run 2^64 times. So a list
// is cut short once the lists under it have been called, or nested too deep, this many times.
constexpr uint32_t kMaxNestedCalls = 1 << 24;
constexpr uint32_t kMaxNestingRefusals = 1 << 12;

void runList(GlContext& gl, const DisplayList& list) {
  struct Nest {
    int& depth;
    ~Nest() { --depth; }
  } const nest{++gl.lists->depth};
  for (const ListEntry& entry : list.entries) gl.executeTable->replay(gl, entry);
}

bool mayNest(GlContext& gl) {
  ListState& lists = *gl.lists;
  if (lists.callsLeft == 0) return false;
  const bool fits = lists.depth < kMaxListNesting;
  if (--lists.callsLeft == 0 || (!fits && --lists.refusalsLeft == 0)) {
    lists.callsLeft = 0;
    gl.fail(GL_OUT_OF_MEMORY, "a list makes too many calls, and is cut short");
  }
  return fits;
}

bool isListNameType(GLenum type) { return type >= GL_BYTE && type <= GL_4_BYTES; }

GLuint listNameAt(GLenum type, const void* names, size_t i) {
  switch (type) {
    case GL_BYTE: return static_cast<const GLbyte*>(names)[i];
    case GL_UNSIGNED_BYTE: return static_cast<const GLubyte*>(names)[i];
    case GL_SHORT: return static_cast<const GLshort*>(names)[i];
    case GL_UNSIGNED_SHORT: return static_cast<const GLushort*>(names)[i];
    case GL_INT:
    case GL_UNSIGNED_INT: return static_cast<const GLuint*>(names)[i];
    case GL_FLOAT:
      return roundWithin(std::trunc(static_cast<const GLfloat*>(names)[i]), INT32_MIN, UINT32_MAX);
    default: break;
  }
  const size_t size = type - GL_2_BYTES + 2;
  GLuint name = 0;
  for (const GLubyte byte : std::span(static_cast<const GLubyte*>(names) + i * size, size))
    name = name << 8 | byte;
  return name;
}

}  // namespace

void GlContext::record(Action action) {
  if (!lists->executes) return lists->builder->add(command, std::move(action));
  const ListEntry entry{command, std::move(action)};
  lists->builder->add(command, entry.action);
  executeTable->replay(*this, entry);
}

void recordAttribute(GlContext& gl, int slot, const Vec4& value) {
  // Failing again at every vertex would take minutes.
  if (!gl.lists->incomplete) gl.lists->builder->put(slot, value);
  if (gl.lists->executes) gl.put(slot, value);
}

[[gnu::flatten]] void Compiling::put(int slot, int /*size*/, Float4 value) noexcept {
  try {
    recordAttribute(*threadState.context, slot, std::bit_cast<Vec4>(value));
  } catch (const std::exception&) {
    outOfMemoryWhileCompiling();
  }
}

void outOfMemoryWhileCompiling() noexcept {
  threadState.context->lists->incomplete = true;
  outOfMemory<void>();
}

void recordBegin(GlContext& gl, GLenum mode) {
  gl.lists->builder->begin(mode);
  if (gl.lists->executes) gl.executeTable->Begin(mode);
}

// In this order, running out of memory does not leave the context inside the primitive.
void recordEnd(GlContext& gl) {
  if (gl.lists->executes) gl.executeTable->End();
  gl.lists->builder->end();
}

void newList(GlContext& gl, GLuint list, GLenum mode) {
  if (list == 0) return gl.fail(GL_INVALID_VALUE, "list");
  if (mode != GL_COMPILE && mode != GL_COMPILE_AND_EXECUTE) return gl.fail(GL_INVALID_ENUM, "mode");
  ListState& lists = *gl.lists;
  lists.builder = std::make_unique<ListBuilder>();
  lists.compiling = list;
  lists.executes = mode == GL_COMPILE_AND_EXECUTE;
  lists.incomplete = false;
  gl.enter(kCompileTable);
}

// If memory has run out, the name keeps the list that it had.
void endList(GlContext& gl) {
  ListState& lists = *gl.lists;
  if (!lists.builder) return gl.fail(GL_INVALID_OPERATION, "called without glNewList");
  const std::unique_ptr<ListBuilder> builder = std::move(lists.builder);
  const GLuint name = std::exchange(lists.compiling, 0);
  gl.enter(*gl.executeTable);
  if (lists.incomplete) return gl.fail(GL_OUT_OF_MEMORY, nullptr);
  auto list = std::make_shared<DisplayList>();
  list->name = name;
  list->entries = builder->finish();
  if (const auto old = gl.shared->lists.find(name)) list->label = old->label;
  gl.shared->lists.replace(name, std::move(list));
}

void callList(GlContext& gl, GLuint list) {
  ListState& lists = *gl.lists;
  if (lists.depth == 0) {
    lists.cache.refresh();
    lists.callsLeft = kMaxNestedCalls;
    lists.refusalsLeft = kMaxNestingRefusals;
  } else if (!mayNest(gl)) {
    return;
  }
  if (const DisplayList* found = lists.cache.find(list).get()) runList(gl, *found);
}

void callLists(GlContext& gl, GLsizei n, GLenum type, const void* lists) {
  if (n < 0) return gl.fail(GL_INVALID_VALUE, "n");
  if (!isListNameType(type)) return gl.fail(GL_INVALID_ENUM, "type");
  const GLuint base = gl.lists->base;
  for (GLsizei i = 0; lists && i < n; ++i) callList(gl, base + listNameAt(type, lists, i));
}

void recordCallLists(GlContext& gl, GLsizei n, GLenum type, const void* lists) {
  if (n <= 0 || !isListNameType(type) || !lists) return recordCall<callLists>(gl, n, type, nullptr);
  std::vector<GLuint> names(n);
  for (GLsizei i = 0; i < n; ++i) names[i] = listNameAt(type, lists, i);
  gl.record([n, names = std::move(names)](GlContext& target) {
    callLists(target, n, GL_UNSIGNED_INT, names.data());
  });
}

void listBase(GlContext& gl, GLuint base) { gl.lists->base = base; }

// A name with no object stands for an empty list.
GLuint genLists(GlContext& gl, GLsizei range) {
  if (range < 0) return gl.fail(GL_INVALID_VALUE, "range", 0);
  return gl.shared->lists.reserve(range);
}

void deleteLists(GlContext& gl, GLuint list, GLsizei range) {
  if (range < 0) return gl.fail(GL_INVALID_VALUE, "range");
  gl.shared->lists.erase(list, range);
  if (gl.lists->depth == 0) gl.lists->cache.refresh();
}

GLboolean isList(GlContext& gl, GLuint list) { return gl.shared->lists.inUse(list); }

}  // namespace helio::gl
