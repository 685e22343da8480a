// An object for each thread, which unlike a `thread_local` one outlives `exit`: its handlers may
// still call us.
#pragma once

#include <pthread.h>

#include <memory>

namespace helio {

/// The calling thread's `T`, made on first use and destroyed when the thread ends. Throws
/// `std::bad_alloc`.
template <class T>
T& perThread() {
  static const pthread_key_t kKey = [] {
    pthread_key_t key{};
    pthread_key_create(&key, [](void* object) { delete static_cast<T*>(object); });
    return key;
  }();
  if (void* known = pthread_getspecific(kKey)) return *static_cast<T*>(known);
  auto made = std::make_unique<T>();
  if (pthread_setspecific(kKey, made.get()) != 0) throw std::bad_alloc();
  return *made.release();
}

}  // namespace helio
