// Copying the rows of an image.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __x86_64__
#include <emmintrin.h>
#endif

namespace helio {

/// Past 2 KB glibc copies with `rep movsb`, which on AMD's Zen runs at a fraction of its speed when
/// the two addresses differ by little modulo a page, as those of two large allocations do.
inline void copyRowBytes(void* to, const void* from, size_t bytes) {
  constexpr size_t kPiece = 2048;
  for (size_t at = 0; at < bytes; at += kPiece)
    std::memmove(static_cast<std::byte*>(to) + at, static_cast<const std::byte*>(from) + at,
                 std::min(kPiece, bytes - at));
}

/// Copies rows that do not overlap, and together would not fit the cache. Its stores go straight
/// to memory, which saves reading the lines that they replace. Arm cores do that by themselves.
struct StreamingCopy {
#ifdef __x86_64__
  StreamingCopy() = default;
  StreamingCopy(const StreamingCopy&) = delete;
  StreamingCopy& operator=(const StreamingCopy&) = delete;
  ~StreamingCopy() { _mm_sfence(); }

  void operator()(std::byte* to, const std::byte* from, size_t bytes) const {
    constexpr size_t kLine = 64;
    size_t at = std::min(bytes, -reinterpret_cast<uintptr_t>(to) % kLine);
    std::memcpy(to, from, at);
    for (const size_t end = bytes - (bytes - at) % kLine; at < end; at += sizeof(__m128i))
      _mm_stream_si128(reinterpret_cast<__m128i*>(to + at),
                       _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + at)));
    std::memcpy(to + at, from + at, bytes - at);
  }
#else
  void operator()(std::byte* to, const std::byte* from, size_t bytes) const {
    std::memcpy(to, from, bytes);
  }
#endif
};

}  // namespace helio
