#include "gl/formats/scalars.h"

#include <bit>
#include <cstring>
#include <limits>
#include <type_traits>

#include "core/streams.h"

namespace helio::gl {
namespace {

template <class T>
void storeAt(std::byte* memory, size_t index, T value) {
  std::memcpy(memory + index * sizeof(T), &value, sizeof(T));
}

/// Calls `visit` with a value of the type that holds a component, or a whole packed pixel.
template <class Visit>
void withScalar(const ComponentType& type, const Visit& visit) {
  switch (type.name) {
    case GL_FLOAT: return visit(float{});
    case GL_BYTE: return visit(int8_t{});
    case GL_SHORT: return visit(int16_t{});
    case GL_INT: return visit(int32_t{});
    default: break;
  }
  if (type.bytes == 1) return visit(uint8_t{});
  if (type.bytes == 2) return visit(uint16_t{});
  visit(uint32_t{});
}

/// Wide enough to hold every value of `T` exactly.
template <class T>
using RealFor = std::conditional_t<sizeof(T) == 4, double, float>;

template <class T>
constexpr RealFor<T> kScalarRange = std::numeric_limits<std::make_unsigned_t<T>>::max();

/// `fraction * range`, rounded as `packColor` does.
uint32_t roundedShare(float fraction, float range) {
  return (static_cast<int32_t>(saturate(fraction) * (2 * range)) + 1) / 2;
}

/// Adding 2^52 leaves the nearest integer in the low bits, and unlike a conversion it vectorises.
uint32_t roundedShare(float fraction, double range) {
  return static_cast<uint32_t>(std::bit_cast<uint64_t>(saturate(fraction) * range + 0x1p52));
}

template <class T>
T quantised(float value) {
  if constexpr (std::is_floating_point_v<T>) {
    return saturate(value);
  } else if constexpr (std::is_signed_v<T>) {
    return static_cast<T>(saturate(value) * (kScalarRange<T> / 2));  // Rounds (range * f - 1) / 2.
  } else {
    return static_cast<T>(roundedShare(value, kScalarRange<T>));
  }
}

/// Calls `visit(component, components, shift, mask)` for each field of a packed colour.
template <class Visit>
void forEachField(const ComponentType& type, const Visit& visit) {
  const size_t components = type.bits[3] ? 4 : 3;
  for (size_t i = 0; i < components; ++i)
    visit(i, components, type.shiftOf(i), (1 << type.bits[i]) - 1);
}

template <class Word>
void decodeFields(const ComponentType& type, const std::byte* source, std::span<float> values) {
  forEachField(type, [&](size_t field, size_t fields, int shift, int mask) {
    for (size_t i = 0, count = values.size() / fields; i < count; ++i) {
      const auto bits = static_cast<int>(loadAt<Word>(source, i) >> shift & mask);
      values[i * fields + field] = static_cast<float>(bits) / static_cast<float>(mask);
    }
  });
}

template <class Word>
void encodeFields(const ComponentType& type, std::span<const float> values, std::byte* words) {
  forEachField(type, [&](size_t field, size_t fields, int shift, int mask) {
    for (size_t i = 0, count = values.size() / fields; i < count; ++i) {
      const uint32_t bits = roundedShare(values[i * fields + field], static_cast<float>(mask));
      storeAt<Word>(words, i, (field ? loadAt<Word>(words, i) : 0) | bits << shift);
    }
  });
}

constexpr double kDepth24Range = 0xFFFFFF;

}  // namespace

void decodeValues(const ComponentType& type, const std::byte* source, std::span<float> values) {
  const size_t count = values.size();
  if (type.name == GL_UNSIGNED_INT_24_8) {
    for (size_t i = 0; i < count; ++i)
      values[i] = static_cast<float>((loadAt<uint32_t>(source, i) >> 8) / kDepth24Range);
  } else if (type.name == GL_FLOAT_32_UNSIGNED_INT_24_8_REV) {
    for (size_t i = 0; i < count; ++i) values[i] = loadAt<float>(source, 2 * i);
  } else {
    withScalar(type, [&]<class T>(T) {
      if constexpr (std::is_unsigned_v<T>)
        if (type.packed()) return decodeFields<T>(type, source, values);
      for (size_t i = 0; i < count; ++i) values[i] = toNormalized(loadAt<T>(source, i));
    });
  }
}

void encodeValues(const ComponentType& type, std::span<const float> values,
                  std::byte* destination) {
  const size_t count = values.size();
  if (type.name == GL_UNSIGNED_INT_24_8) {
    for (size_t i = 0; i < count; ++i)
      storeAt(destination, i, roundedShare(values[i], kDepth24Range) << 8);
  } else if (type.name == GL_FLOAT_32_UNSIGNED_INT_24_8_REV) {
    for (size_t i = 0; i < count; ++i) storeAt(destination, i, Vec2{saturate(values[i]), 0});
  } else {
    withScalar(type, [=, &type]<class T>(T) {
      if constexpr (std::is_unsigned_v<T>)
        if (type.packed()) return encodeFields<T>(type, values, destination);
      const float* const source = values.data();
      std::byte* const memory = destination;
      for (size_t i = 0, n = count; i < n; ++i) storeAt(memory, i, quantised<T>(source[i]));
    });
  }
}

void decodeIndices(const ComponentType& type, const std::byte* source, std::span<double> indices) {
  withScalar(type, [&]<class T>(T) {
    for (size_t i = 0; i < indices.size(); ++i)
      indices[i] = type.packed() ? loadAt<uint8_t>(source, i * type.bytes + type.stencilByte())
                                 : static_cast<double>(loadAt<T>(source, i));
  });
}

void encodeIndices(const ComponentType& type, std::span<const uint32_t> indices,
                   std::byte* destination) {
  withScalar(type, [&]<class T>(T) {
    for (size_t i = 0; i < indices.size(); ++i) {
      if (type.packed())
        storeAt(destination, i * type.bytes + type.stencilByte(), static_cast<uint8_t>(indices[i]));
      else if constexpr (std::is_floating_point_v<T>)
        storeAt(destination, i, static_cast<T>(indices[i]));
      else
        storeAt(destination, i, static_cast<T>(indices[i] & std::numeric_limits<T>::max()));
    }
  });
}

}  // namespace helio::gl
