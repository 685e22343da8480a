// Page faults cost more than the copy that causes them.
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <span>

namespace helio::gl {

/// Asks for the pages of new memory all at once, since all of it is about to be written.
inline void commitPages(std::span<std::byte> memory) {
  constexpr size_t kWorthAsking = size_t{128} << 10;
  constexpr int kPopulateWrite = 23;  // MADV_POPULATE_WRITE, which glibc 2.28 does not name.
  if (memory.size() >= kWorthAsking) madvise(memory.data(), memory.size(), kPopulateWrite);
}

}  // namespace helio::gl
