// The one pool of worker threads that every context shares.
#pragma once

#include <helio/values.h>

namespace helio {

struct ThreadChoice {
  int count = 1;  ///< The calling thread included.
  const char* reason = "";
};

HELIO_API ThreadChoice threadChoice();
/// What the CPU affinity and the cgroup's quota allow. `root` is where /proc and /sys are.
HELIO_API ThreadChoice allowedThreads(int affinity, const char* root = "");
/// Overrides the choice from now on; 0 restores it.
HELIO_API void setThreadCount(int count);
/// Makes the pool look at `threadChoice` again.
void resizePool();
/// How many threads may share a job, the caller included.
int poolThreads();

/// Calls `task(closure, i)` for each i below `count`, on this thread and any idle workers, in our
/// floating-point mode. Rethrows `std::bad_alloc` once all have ended.
HELIO_API void runTasks(size_t count, void (*task)(const void*, size_t), const void* closure);

template <class Task>
void parallelFor(size_t count, const Task& task) {
  runTasks(
      count, [](const void* closure, size_t i) { (*static_cast<const Task*>(closure))(i); }, &task);
}

}  // namespace helio
