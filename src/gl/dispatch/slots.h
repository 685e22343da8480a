// What the generated dispatch tables are made of.
#pragma once

#include <bit>

#include "core/float_mode.h"
#include "gl/context.h"
#include "gl/lists/display_list.h"

namespace helio::gl {

/// Opens a command that does no floating-point work: notes its name.
struct IntegerCall {
  explicit IntegerCall(Command command) : gl(*threadState.context) { gl.command = command; }

  GlContext& gl;
};

/// Opens every other command but those of vertices, and sets our floating-point mode too.
struct Call : IntegerCall {
  using IntegerCall::IntegerCall;

  FloatMode mode;
};

template <class Result>
Result outOfMemory() {
  threadState.context->fail(GL_OUT_OF_MEMORY, nullptr);
  return Result();
}

void outOfMemoryWhileCompiling() noexcept;

template <class Result, class... Arguments>
Result ignore(Arguments...) {
  return Result();
}

/// Raises the error of a command that the present table does not allow.
void refuseCommand(Command command) noexcept;

template <Command kCommand, class Result, class... Arguments>
Result refuse(Arguments...) {
  refuseCommand(kCommand);
  return Result();
}

/// For the compile table: a command that lists cannot hold is executed.
template <auto kSlot, class Result, class... Arguments>
Result passOn(Arguments... arguments) {
  return (threadState.context->executeTable->*kSlot)(arguments...);
}

template <auto kFunction, class... Arguments>
void recordCall(GlContext& gl, Arguments... arguments) {
  gl.record([=](GlContext& target) { kFunction(target, arguments...); });
}

void replayOutside(GlContext& gl, const ListEntry& entry);
void replayInside(GlContext& gl, const ListEntry& entry);

constexpr size_t numbersOf(GLenum pname) {
  switch (pname) {
    case GL_AMBIENT:
    case GL_AMBIENT_AND_DIFFUSE:
    case GL_DIFFUSE:
    case GL_EMISSION:
    case GL_EYE_PLANE:
    case GL_FOG_COLOR:
    case GL_LIGHT_MODEL_AMBIENT:
    case GL_OBJECT_PLANE:
    case GL_POSITION:
    case GL_SPECULAR:
    case GL_TEXTURE_BORDER_COLOR:
    case GL_TEXTURE_ENV_COLOR: return 4;
    case GL_COLOR_INDEXES:
    case GL_POINT_DISTANCE_ATTENUATION:
    case GL_SPOT_DIRECTION: return 3;
    default: return 1;
  }
}

constexpr bool takesScalar(GLenum pname) { return numbersOf(pname) == 1; }
inline void refuseScalar(GlContext& gl) { gl.fail(GL_INVALID_ENUM, "pname"); }

template <class Number>
Params toParams(GLenum pname, const Number* numbers) {
  Params params{.integers = std::is_integral_v<Number>};
  for (size_t i = 0; i < numbersOf(pname); ++i) params.values[i] = numbers[i];
  return params;
}

template <class Number>
  requires std::is_arithmetic_v<Number>
Params toParams(GLenum /*pname*/, Number number) {
  return {{static_cast<double>(number)}, std::is_integral_v<Number>};
}

template <class Number>
Vec4 toVector(Number x, Number y = 0, Number z = 0, Number w = 1) {
  return {toFloat(x), toFloat(y), toFloat(z), toFloat(w)};
}

template <class Number>
Matrix4 toMatrix(const Number* numbers) {
  Matrix4 matrix;
  for (size_t i = 0; i < 16; ++i) matrix[i] = toFloat(numbers[i]);
  return matrix;
}

using helio::toNormalized;

/// Byte colours are the common ones, and a table spares them a division and the float mode.
inline float toNormalized(GLubyte number) {
  static constexpr auto kTable = [] {
    std::array<float, 256> table{};
    for (size_t i = 0; i < 256; ++i) table[i] = toNormalized<GLubyte>(i);
    return table;
  }();
  return kTable[number];
}

constexpr int texCoordSlot(GLenum target) {
  const GLenum unit = target - GL_TEXTURE0;
  return unit < kMaxTextureUnits ? static_cast<int>(kTexCoord0 + unit) : kNoSlot;
}

/// Where the outside and inside tables send vertices and their attributes.
struct Executing {
  [[gnu::always_inline]] static void put(int slot, int size, Float4 value) {
    threadState.context->put(slot, size, value);
  }
};

/// Where the compile table sends them.
struct Compiling {
  static void put(int slot, int size, Float4 value) noexcept;
};

}  // namespace helio::gl
