#include <helio/resource.h>
#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "core/fork.h"

namespace helio {
namespace {

constexpr size_t kSlackBytes = 64;
constexpr size_t kMappedFrom = size_t{128} << 10;
constexpr size_t kHugePageBytes = size_t{2} << 20;

size_t paddedSize(size_t size) {
  const size_t unit = size < kMappedFrom ? kSlackBytes : kMappedFrom;
  return (size + kSlackBytes + unit - 1) / unit * unit;
}

/// The last few mappings that were freed and are too small for huge pages. Zeroing one costs a
/// twentieth of the page faults of a new one, and programs remake lists and buffers every frame.
class SpareMappings {
 public:
  /// Null if none has that size.
  std::byte* take(size_t size) {
    const std::scoped_lock lock(mutex_);
    for (std::span<std::byte>& spare : spares_)
      if (spare.size() == size) return std::exchange(spare, {}).data();
    return nullptr;
  }

  /// Returns the one that it has displaced, which may be empty.
  std::span<std::byte> keep(std::span<std::byte> mapping) {
    const std::scoped_lock lock(mutex_);
    return std::exchange(spares_[kept_++ % spares_.size()], mapping);
  }

 private:
  ForkSafeMutex mutex_;
  std::array<std::span<std::byte>, 8> spares_;
  size_t kept_ = 0;
};

constinit SpareMappings spareMappings;

void* mapZeroes(size_t size) {
  if (std::byte* spare = spareMappings.take(size)) return std::memset(spare, 0, size);
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  // A tile's rows lie on as many pages, so large pages spare both faults and address lookups.
  madvise(memory, size, MADV_HUGEPAGE);
  return memory;
}

void* allocateZeroes(size_t size) {
  void* memory = std::aligned_alloc(kSlackBytes, size);
  if (memory == nullptr) throw std::bad_alloc();
  return std::memset(memory, 0, size);
}

}  // namespace

Memory::Memory(size_t size) : size_(size) {
  if (size > PTRDIFF_MAX / 2) throw std::bad_alloc();
  const size_t padded = paddedSize(size);
  data_ = static_cast<std::byte*>(size < kMappedFrom ? allocateZeroes(padded) : mapZeroes(padded));
}

Memory::~Memory() {
  if (size_ < kMappedFrom) {
    std::free(data_);
    return;
  }
  std::span mapping(data_, paddedSize(size_));
  if (mapping.size() < kHugePageBytes) mapping = spareMappings.keep(mapping);
  if (!mapping.empty()) munmap(mapping.data(), mapping.size());
}

}  // namespace helio
