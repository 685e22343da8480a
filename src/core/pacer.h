// Spaces frames by the clock, since X tells the sender of an image of no retrace.
#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace helio {

class Pacer {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::nanoseconds kRetrace{1'000'000'000 / 60};

  /// Sleeps until `interval` after the last frame. A late frame earns the next no credit.
  void wait(Clock::duration interval) {
    last_ = std::max(last_ + interval, Clock::now());
    std::this_thread::sleep_until(last_);
  }

 private:
  Clock::time_point last_;
};

}  // namespace helio
