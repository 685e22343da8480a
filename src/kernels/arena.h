// Bump allocation for data that dies all at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace helio::kernels {

inline constexpr size_t kLargePageBytes = size_t{2} << 20;

/// Hands out blocks whose sizes are powers of two.
class BlockSource {
 public:
  virtual void* take(size_t bytes) = 0;
  virtual void giveBack(void* block, size_t bytes) noexcept = 0;

 protected:
  ~BlockSource() = default;
};

/// Allocations are aligned to 16 bytes, and vector loads may run 64 bytes past the end of one.
class Arena {
 public:
  explicit Arena(BlockSource& source) : source_(source) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() { reset(); }

  std::byte* allocate(size_t bytes) {
    bytes = rounded(bytes);
    if (bytes > static_cast<size_t>(end_ - next_)) [[unlikely]]
      openBlock(bytes);
    for (size_t ahead = 0; ahead < std::min(bytes, kClaimAhead); ahead += 64)
      claimLine(next_ + kClaimAhead + ahead);
    return std::exchange(next_, next_ + bytes);
  }

  /// Uninitialised room for `count` values.
  template <class T>
  T* allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    return reinterpret_cast<T*>(allocate(count * sizeof(T)));
  }

  template <class T>
  T* copy(const T& value) {
    return new (allocate<T>(1)) T(value);
  }

  template <class T>
  T& make() {
    return *new (allocate<T>(1)) T;
  }

  /// Gives back the latest allocation, which began at `start`.
  void undo(void* start) { next_ = static_cast<std::byte*>(start); }

  size_t usedBytes() const { return closedBytes_ - static_cast<size_t>(end_ - next_); }

  /// Frees every allocation.
  void reset();

 private:
  static constexpr size_t kAlignment = 16;
  static constexpr size_t kClaimAhead = 2048;

  // Reused memory was last read by other cores, and taking it back from them is slow.
  static void claimLine(const std::byte* address) {
#ifdef __x86_64__
    asm volatile("prefetchw (%0)" : : "r"(address));
#else
    __builtin_prefetch(address, 1);
#endif
  }

  static size_t rounded(size_t bytes) { return (bytes + kAlignment - 1) & ~(kAlignment - 1); }

  struct alignas(kAlignment) Block {
    Block* older;
    size_t bytes;
  };

  void openBlock(size_t bytes);

  BlockSource& source_;
  Block* newest_ = nullptr;
  size_t closedBytes_ = 0;
  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
};

}  // namespace helio::kernels
