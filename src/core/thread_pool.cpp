#include "core/thread_pool.h"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <new>

#include "core/float_mode.h"
#include "core/fork.h"

namespace helio {
namespace {

// The phases of a frame follow each other within microseconds, and waking a thread takes tens.
constexpr std::chrono::microseconds kSpinTime(100);
constexpr size_t kWorkerStackBytes = size_t{1} << 20;

// Not a yield: on a busy machine that would give the core away for a whole time slice.
void relax() {
#ifdef __x86_64__
  _mm_pause();
#else
  asm volatile("yield");
#endif
}

template <class Condition>
bool spinUntil(const Condition& holds) {
  const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    relax();
  }
  return true;
}

struct Job {
  size_t count;
  void (*task)(const void*, size_t);
  const void* closure;
  std::atomic<size_t> next = 0;
  std::atomic<int> helpers = 0;
  std::atomic<bool> outOfMemory = false;
  Job* older = nullptr;

  void work() noexcept {
    for (size_t i = 0; (i = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
      try {
        task(closure, i);
      } catch (const std::bad_alloc&) {
        outOfMemory = true;
      }
    }
  }
};

class Pool {
 public:
  const unsigned generation = forkGeneration();
  std::atomic<int> threads = threadChoice().count;

  void run(Job& job) {
    offer(job);
    job.work();
    withdraw(job);
  }

 private:
  void offer(Job& job) {
    const std::scoped_lock lock(mutex_);
    job.older = newest_;
    newest_ = &job;
    ++offers_;
    const int wanted = static_cast<int>(std::min<size_t>(job.count, threads)) - 1;
    while (workers_ < wanted && startWorker()) ++workers_;
    for (int i = 0; i < std::min(wanted, sleepers_); ++i) offered_.notify_one();
  }

  void withdraw(Job& job) {
    std::unique_lock lock(mutex_);
    Job** link = &newest_;
    while (*link != &job) link = &(*link)->older;
    *link = job.older;
    lock.unlock();
    const auto alone = [&] { return job.helpers == 0; };
    if (spinUntil(alone)) return;
    lock.lock();
    helped_.wait(lock, alone);
  }

  // Workers block signals, so that the program's handlers run on its own threads. Faults are left
  // out: a blocked one ends the process, with no handler run.
  bool startWorker() {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS})
      sigdelset(&all, fault);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kWorkerStackBytes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread{};
    const auto serve = [](void* pool) -> void* { static_cast<Pool*>(pool)->serve(); };
    const bool started = pthread_create(&thread, &attributes, serve, this) == 0;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return started;
  }

  Job* findJob() const {
    Job* job = newest_;
    while (job != nullptr && (job->next >= job->count || job->helpers + 1 >= threads))
      job = job->older;
    return job;
  }

  [[noreturn]] void serve() {
    pthread_setname_np(pthread_self(), "heliograph");
    const FloatMode mode;
    std::unique_lock lock(mutex_);
    for (;;) {
      if (Job* job = findJob()) {
        ++job->helpers;
        lock.unlock();
        job->work();
        lock.lock();
        if (--job->helpers == 0) helped_.notify_all();
        continue;
      }
      const auto more = [this, seen = offers_.load()] { return offers_ != seen; };
      lock.unlock();
      spinUntil(more);
      lock.lock();
      ++sleepers_;
      offered_.wait(lock, more);
      --sleepers_;
    }
  }

  std::mutex mutex_;
  std::condition_variable offered_, helped_;
  Job* newest_ = nullptr;
  std::atomic<unsigned> offers_ = 0;
  int workers_ = 0, sleepers_ = 0;
};

// A forked child has none of the workers, so it leaves the parent's pool alone and makes its own.
Pool& sharedPool() {
  static constinit ForkSafeMutex creating;
  static constinit std::atomic<Pool*> shared = nullptr;
  const auto isOurs = [](const Pool* pool) {
    return pool != nullptr && pool->generation == forkGeneration();
  };
  if (Pool* pool = shared; isOurs(pool)) return *pool;
  const std::scoped_lock lock(creating);
  if (!isOurs(shared)) shared = new Pool;
  return *shared;
}

}  // namespace

void resizePool() { sharedPool().threads = threadChoice().count; }

int poolThreads() { return sharedPool().threads; }

void runTasks(size_t count, void (*task)(const void*, size_t), const void* closure) {
  const FloatMode mode;
  Job job{count, task, closure};
  if (count > 1 && poolThreads() > 1) {
    sharedPool().run(job);
  } else {
    job.work();
  }
  if (job.outOfMemory) throw std::bad_alloc();
}

}  // namespace helio
