// How many threads the machine allows us.
#include <sched.h>

#include <atomic>
#include <cstdlib>
#include <fstream>
#include <string>

#include "core/thread_pool.h"

namespace helio {
namespace {

constexpr int kMostThreads = 256;

std::atomic<int> requestedThreads = 0;

// Whole cores that `quota` microseconds of every `period` amount to, rounded up.
int coresOfQuota(long quota, long period) {
  if (quota <= 0 || period <= 0) return kMostThreads;
  return static_cast<int>(std::min<long>((quota - 1) / period + 1, kMostThreads));
}

// Version 2 of the control groups has one file for the quota, and version 1 has two.
int coresOfGroup(const std::string& mount, const std::string& path) {
  long quota = 0;
  long period = 0;
  if (std::ifstream(mount + path + "/cpu.max") >> quota >> period)
    return coresOfQuota(quota, period);
  std::ifstream(mount + "/cpu" + path + "/cpu.cfs_quota_us") >> quota;
  std::ifstream(mount + "/cpu" + path + "/cpu.cfs_period_us") >> period;
  return coresOfQuota(quota, period);
}

// The tightest quota of this process's control group and its ancestors.
int coresOfCgroup(const std::string& root) {
  const std::string mount = root + "/sys/fs/cgroup";
  int cores = coresOfGroup(mount, "");
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos)
      continue;
    for (; path.starts_with('/'); path.resize(path.rfind('/')))
      cores = std::min(cores, coresOfGroup(mount, path));
  }
  return cores;
}

}  // namespace

ThreadChoice allowedThreads(int affinity, const char* root) {
  const int cores = std::min(affinity, kMostThreads);
  const int quota = coresOfCgroup(root);
  if (quota < cores) return {quota, "the cgroup's CPU quota"};
  return {cores, "the CPU affinity"};
}

ThreadChoice threadChoice() {
  if (const int count = requestedThreads.load(); count > 0) return {count, "set by the program"};
  if (const char* text = std::getenv("HELIO_THREADS")) {
    const long count = std::strtol(text, nullptr, 10);
    if (count > 0) return {static_cast<int>(std::min<long>(count, kMostThreads)), "HELIO_THREADS"};
  }
  cpu_set_t allowed;
  const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  return allowedThreads(known ? CPU_COUNT(&allowed) : kMostThreads);
}

void setThreadCount(int count) {
  requestedThreads = std::clamp(count, 0, kMostThreads);
  resizePool();
}

}  // namespace helio
