// Arithmetic, memory, streams, text layout and fork-safe locks.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <random>
#include <thread>

#include "core/exact_math.h"
#include "core/fork.h"
#include "core/matrix.h"
#include "core/row_copy.h"
#include "core/streams.h"
#include "core/text_layout.h"

namespace helio::test {
namespace {

TEST(Streams, SignedNormalsSpanTheWholeRangeAndPositionsAreNotScaled) {
  const std::array<int8_t, 4> bytes = {0, -128, 127, 0};
  Stream stream = {.data = reinterpret_cast<const std::byte*>(&bytes[1]), .type = Scalar::Int8};
  EXPECT_EQ(readVertex(stream, 0), (Vec4{-128, 127, 0, 1}));
  stream.slot = kNormal;
  EXPECT_EQ(readVertex(stream, 0), (Vec4{-1, 1, 1.0F / 255, 1}));
}

TEST(Memory, IsZeroEvenWhenItHasBeenUsedBefore) {
  for (const size_t size : {100, 200'000, 200'000, 190'000, 3'000'000}) {
    const Memory memory(size);
    EXPECT_EQ(std::count(memory.data(), memory.data() + size, std::byte{}), size);
    std::fill_n(memory.data(), size, std::byte{1});
  }
}

TEST(StreamingCopy, CopiesJustTheRowAtAnyAlignment) {
  std::array<std::byte, 400> from{};
  for (size_t i = 0; i < from.size(); ++i) from[i] = static_cast<std::byte>(i % 251 + 1);
  for (size_t start = 0; start < 70; ++start) {
    for (const size_t size : {0, 3, 64, 130, 300}) {
      std::array<std::byte, 400> to{}, expected{};
      StreamingCopy()(&to[start], &from[1], size);
      std::copy_n(&from[1], size, &expected[start]);
      ASSERT_EQ(to, expected) << start << ' ' << size;
    }
  }
}

TEST(ExactMath, AgreesWithTheCLibrary) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> any(-20, 20);
  for (int i = 0; i < 5000; ++i) {
    const double x = any(random);
    const double y = any(random);
    ASSERT_NEAR(exact::sin(x), std::sin(x), 2e-14) << x;
    ASSERT_NEAR(exact::cos(x), std::cos(x), 2e-14) << x;
    ASSERT_NEAR(exact::exp2(x) / std::exp2(x), 1, 2e-14) << x;
    ASSERT_NEAR(exact::log2(x * x), std::log2(x * x), 2e-14) << x;
    ASSERT_NEAR(exact::pow(std::abs(x), y) / std::pow(std::abs(x), y), 1, 1e-12) << x << ' ' << y;
  }
}

TEST(ExactMath, IsExactWhereTheAnswerIsSimple) {
  for (const int quarters : {-7, -4, -1, 0, 1, 2, 3, 4, 1'000'001}) {
    const exact::SinCos result = exact::sinCosDegrees(90.0 * quarters);
    EXPECT_EQ(result.sin, (std::array{0, 1, 0, -1}[quarters & 3]));
    EXPECT_EQ(result.cos, (std::array{1, 0, -1, 0}[quarters & 3]));
  }
  EXPECT_EQ(exact::exp2(-10), 1.0 / 1024);
  EXPECT_EQ(exact::log2(1024), 10);
  EXPECT_EQ(exact::pow(0, 0), 1);
  EXPECT_EQ(exact::pow(0, 2), 0);
  EXPECT_EQ(exact::exp2(1e300), INFINITY);
  EXPECT_TRUE(std::isnan(exact::sin(INFINITY)));
  EXPECT_LE(std::abs(exact::sin(1e300)), 1);
}

TEST(Matrix, RightAnglesAreExact) {
  EXPECT_EQ(transformPoint(rotation(90, 0, 0, 5), {1, 2, 3, 1}), (Vec4{-2, 1, 3, 1}));
  EXPECT_EQ(rotation(30, 0, 0, 0), kIdentity);
  EXPECT_EQ(rotation(37, 1, 0, 0)[0], 1);
}

TEST(Matrix, InversesUndoAndShortcutsAgree) {
  const Matrix4 m = multiply(frustum(-1, 2, -3, 4, 1, 9), rotation(40, 1, 2, 3));
  EXPECT_THAT(multiply(*invert(m), m), testing::Pointwise(testing::FloatNear(1e-5F), kIdentity));
  EXPECT_EQ(translated(m, 1, 2, 3), multiply(m, translation(1, 2, 3)));
  EXPECT_EQ(scaled(m, 1, 2, 3), multiply(m, scaling(1, 2, 3)));
  EXPECT_EQ(transformPlane({1, 2, 3, 4}, m), transformPoint(transpose(m), {1, 2, 3, 4}));
  EXPECT_FALSE(invert(scaling(1, 0, 1)));
  EXPECT_FALSE(invert(scaling(1, NAN, 1)));
}

TEST(Matrix, ProjectionsMapTheirVolumeToTheCube) {
  EXPECT_EQ(transformPoint(ortho(0, 4, 0, 2, 1, 3), {4, 0, -1, 1}), (Vec4{1, -1, -1, 1}));
  EXPECT_EQ(transformPoint(frustum(-1, 1, -2, 2, 1, 3), {3, -6, -3, 1}), (Vec4{3, -3, 3, 3}));
}

/// 'I' is a vertical bar in a body half as wide as it is high, and 'W' a blank twice as wide.
Glyphs barFont() {
  Glyphs font = {.byCode = std::vector<Glyph>(128), .top = 1.25F, .bottom = -0.25F};
  font.byCode['I'] = {{{{0.25F, 0}, {0.25F, 1}}}, 0.5F};
  font.byCode['W'] = {{}, 1};
  return font;
}

TEST(TextLayout, ExtentFollowsPathSpacingAndAlignment) {
  const auto expectExtent = [](TextLayout layout, Vec2 lower, Vec2 upper, Vec2 next) {
    layout.height = 8;
    const TextExtent extent = textExtent(barFont(), layout, "I\xFFW");
    EXPECT_THAT(extent, testing::FieldsAre(lower, upper, next));
  };
  expectExtent({}, {0, -2}, {12, 10}, {12, 0});
  expectExtent({.spacing = 0.5F, .expansion = 2}, {0, -2}, {28, 10}, {32, 0});
  expectExtent({.path = TextPath::Left}, {-12, -2}, {0, 10}, {-12, 0});
  expectExtent({.path = TextPath::Up}, {-4, -2}, {4, 22}, {0, 24});
  expectExtent({.path = TextPath::Down}, {-4, -24}, {4, 0}, {0, -24});
  expectExtent({.horizontal = AlignHorizontal::Center, .vertical = AlignVertical::Half}, {-6, -6},
               {6, 6}, {12, 0});
  expectExtent({.horizontal = AlignHorizontal::Right, .vertical = AlignVertical::Cap}, {-12, -10},
               {0, 2}, {12, 0});
}

TEST(TextLayout, StrokesTurnWithTheUpVectorAndSlant) {
  const TextStrokes turned = layOutText(barFont(), {.height = 8, .up = {-3, 0}}, "WI");
  EXPECT_THAT(turned.points, testing::ElementsAre(Vec2{0, 10}, Vec2{-8, 10}));
  EXPECT_THAT(turned.ends, testing::ElementsAre(2));
  const TextStrokes slanted = layOutText(barFont(), {.height = 8, .slant = exact::kPi / 4}, "I");
  EXPECT_NEAR(slanted.points[1][0], 10, 1e-5);
}

TEST(ForkSafeMutex, AChildFindsNestedLocksFreeAndTheirDataWhole) {
  static constinit std::array<ForkSafeMutex, 3> mutexes;
  // Listed in one order, and nested in neither that nor its reverse.
  for (ForkSafeMutex& mutex : mutexes) const std::lock_guard listed(mutex);
  std::atomic<bool> done = false;
  std::atomic<int> entries = 0;
  const auto enter = [&](const auto& action) {
    const std::lock_guard first(mutexes[1]);
    const std::lock_guard second(mutexes[0]);
    const std::lock_guard third(mutexes[2]);
    action();
  };
  std::thread busy([&] {
    while (!done) {
      enter([&] { ++entries, std::this_thread::yield(), ++entries; });
      std::this_thread::sleep_for(std::chrono::microseconds(20));
    }
  });
  const unsigned generation = forkGeneration();
  for (int i = 0; i < 30; ++i) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      enter([&] { _exit(entries % 2 == 0 && forkGeneration() == generation + 1 ? 0 : 1); });
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  }
  done = true;
  busy.join();
}

}  // namespace
}  // namespace helio::test
