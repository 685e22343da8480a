#pragma once

#include <cstdint>

namespace helio::vector {

/// Every bit of `value` stirs the high bits of the result.
inline uint64_t scramble(uint64_t value) {
  value *= 0x9E3779B97F4A7C15;
  return (value ^ value >> 29) * 0xBF58476D1CE4E5B9;
}

}  // namespace helio::vector
