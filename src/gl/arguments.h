// The forms in which a family of commands takes its numbers, and gives them back.
#pragma once

#include <GL/gl.h>
#include <helio/values.h>

#include <cmath>
#include <functional>
#include <span>
#include <type_traits>

#include "core/streams.h"

namespace helio::gl {

class GlContext;

/// Something to do to a context later: a command in a list, or the restoring of saved state.
using Action = std::function<void(GlContext&)>;

template <class Name, class... Names>
constexpr bool isOneOf(Name name, Names... names) {
  return (... || (name == static_cast<Name>(names)));
}

/// The index of `name`, or the size if it is not there.
inline size_t placeIn(std::span<const GLenum> names, GLenum name) {
  return std::find(names.begin(), names.end(), name) - names.begin();
}

inline bool isAmong(std::span<const GLenum> names, GLenum name) {
  return placeIn(names, name) < names.size();
}

constexpr bool isComparison(GLenum func) { return func >= GL_NEVER && func <= GL_ALWAYS; }
constexpr Compare comparisonOf(GLenum func) { return static_cast<Compare>(func - GL_NEVER); }

/// Clamps to 0..1; NaN becomes 0.
constexpr double saturatedDepth(double depth) { return depth > 0 ? std::min(depth, 1.0) : 0; }

constexpr Color saturated(const Color& color) {
  return {saturate(color[0]), saturate(color[1]), saturate(color[2]), saturate(color[3])};
}

/// To the nearest integer in the type's range; NaN becomes 0.
int64_t roundWithin(double value, int64_t lowest, int64_t highest);

inline GLint roundToInt(double value) {
  return static_cast<GLint>(roundWithin(value, INT32_MIN, INT32_MAX));
}

template <class Number>
constexpr float toFloat(Number number) {
  return static_cast<float>(number);
}

/// The arguments of glLightf, glLightiv and their like. A scalar form has been refused already if
/// its `pname` takes a vector, and exactly as many numbers as `pname` takes have been read.
struct Params {
  std::array<double, 4> values{};
  bool integers = false;

  float real() const { return static_cast<float>(values[0]); }
  /// NaN becomes 0.
  float realOrZero() const { return std::isnan(values[0]) ? 0 : real(); }
  GLint integer() const { return roundToInt(values[0]); }
  GLenum enumerant() const { return static_cast<GLenum>(integer()); }
  bool boolean() const { return values[0] != 0; }
  Vec3 vec3() const { return {toFloat(values[0]), toFloat(values[1]), toFloat(values[2])}; }
  Vec4 vec4() const {
    return {toFloat(values[0]), toFloat(values[1]), toFloat(values[2]), toFloat(values[3])};
  }
  /// Integers are normalised; nothing is clamped.
  Color color() const;
};

/// The answer to a query, which becomes the type asked for by the rules of GL 1.5, 6.1.2.
/// An empty one stores nothing: return it after an error.
class Value {
 public:
  Value() = default;
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Value(Number number) : Value(std::array{number}) {}
  template <class Number, size_t kCount>
  Value(const std::array<Number, kCount>& numbers)
      : count_(kCount), kind_(std::is_same_v<Number, GLuint> ? Kind::Bits : Kind::Number) {
    static_assert(kCount <= 16);
    std::copy(numbers.begin(), numbers.end(), numbers_.begin());
  }

  explicit operator bool() const { return count_ > 0; }

  /// Marks colours, normals and depths: as integers, their -1..1 spans the whole range.
  friend Value normalized(Value value) {
    value.kind_ = Kind::Normalized;
    return value;
  }

  void store(GLboolean* out) const;
  void store(GLint* out) const;
  void store(GLuint* out) const;
  void store(GLint64* out) const;
  void store(GLfloat* out) const;
  void store(GLdouble* out) const;

 private:
  enum class Kind : uint8_t {
    Number,
    Normalized,
    Bits,  ///< Names and masks, which wrap round in a `GLint`.
  };

  int64_t integerAt(size_t i, int64_t lowest, int64_t highest) const;

  std::array<double, 16> numbers_{};
  uint8_t count_ = 0;
  Kind kind_ = Kind::Number;
};

Value normalized(Value value);

}  // namespace helio::gl
