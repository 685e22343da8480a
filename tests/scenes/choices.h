// Turns bytes into the decisions that make a scene, the same on every machine and compiler.
#pragma once

#include <array>
#include <climits>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>
#include <vector>

namespace helio::test {

/// Tame scenes are what programs draw. Hostile ones add NaN, infinite and huge values.
enum class Temper : uint8_t { Tame, Hostile };

class Choices {
 public:
  /// Zeros follow the last byte.
  Choices(std::span<const uint8_t> bytes, Temper temper) : bytes_(bytes), temper_(temper) {}
  /// Never ends.
  explicit Choices(uint64_t seed, Temper temper = Temper::Tame)
      : state_(seed), seeded_(true), temper_(temper) {}

  bool ended() const { return !seeded_ && bytes_.empty(); }
  bool hostile() const { return temper_ == Temper::Hostile; }

  /// A source for bulk data, which would otherwise make a fuzzer's inputs long.
  Choices spawn() {
    const int seed = below(65536);
    return Choices(seed, hostile() && oneIn(4) ? Temper::Hostile : Temper::Tame);
  }

  uint8_t byte() {
    if (seeded_) return static_cast<uint8_t>(splitMix() >> 56);
    if (bytes_.empty()) return 0;
    const uint8_t first = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return first;
  }

  int below(int count) {
    const int low = byte();
    return (count > 256 ? low + 256 * byte() : low) % count;
  }
  int between(int least, int most) { return least + below(most - least + 1); }
  bool oneIn(int count) { return below(count) == count - 1; }
  bool flip() { return oneIn(2); }

  /// As `between`, for a size that costs time. A fuzzer's bytes mostly give small ones: it finds
  /// more in many quick scenes, and keeps a large one if that reaches new code.
  int amount(int least, int most) {
    if (seeded_) return between(least, most);
    const int64_t lot = byte() + 1;
    return least + static_cast<int>((most - least + 1) * (lot * lot * lot - 1) >> 24);
  }

  template <class T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[below(static_cast<int>(options.size()))];
  }

  /// As `between`, but a hostile source leaves the range at times.
  int integer(int least, int most) {
    if (hostile() && oneIn(24)) return pick({INT_MIN, -65537, -1, 0, 65537, 1 << 30, INT_MAX});
    return between(least, most);
  }

  float real(float least = 0, float most = 1) {
    using Limits = std::numeric_limits<float>;
    if (hostile() && oneIn(24))
      return pick({Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), Limits::max(),
                   -Limits::max(), Limits::denorm_min(), 0.0F, -0.0F, 1e-20F, 1e20F, -1e10F, 3e9F,
                   7e4F, -1.0F});
    return least + (most - least) * (static_cast<float>(below(65536)) / 65535);
  }

  std::array<float, 4> reals(float least = 0, float most = 1) {
    return {real(least, most), real(least, most), real(least, most), real(least, most)};
  }

  std::vector<uint8_t> noise(size_t count) {
    Choices source = spawn();
    std::vector<uint8_t> bytes(count);
    for (uint8_t& each : bytes) each = source.byte();
    return bytes;
  }

 private:
  uint64_t splitMix() {
    uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    return (z ^ z >> 27) * 0x94D049BB133111EB;
  }

  std::span<const uint8_t> bytes_;
  uint64_t state_ = 0;
  bool seeded_ = false;
  Temper temper_;
};

/// `Call{function, arguments...}` evaluates the arguments left to right; a plain call need not.
struct Call {
  template <class Function, class... Arguments>
  explicit Call(Function function, Arguments... arguments) {
    function(arguments...);
  }
};

}  // namespace helio::test
