// Any thread may fork between its own calls, whatever the others are doing.
#include <thread>

#include "core/thread_pool.h"
#include "trust/process.h"

// What the other threads held is out of a child's reach, and no leak.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __lsan_is_turned_off() { return static_cast<int>(helio::test::isChild); }

namespace helio::test {
namespace {

class Forking : public testing::Test {
 protected:
  static constexpr int kSide = 256;

  void SetUp() override {
    if (kThreadSanitized) GTEST_SKIP() << "ThreadSanitizer lets no such child start a thread";
    setThreadCount(4);
  }
  void TearDown() override { setThreadCount(0); }

  template <class Work>
  static std::jthread keepDoing(const Offscreen& offscreen, Work work) {
    return std::jthread([&offscreen, work](const std::stop_token& stop) {
      offscreen.makeCurrent();
      while (!stop.stop_requested()) work();
    });
  }
};

TEST_F(Forking, TheChildDrawsWithNewOwnAndIdleContextsAndBindsBusyOnes) {
  const Offscreen first(kSide, kSide);
  const Offscreen second(kSide, kSide);
  for (int seed = 0; seed < scaled(4); ++seed) {
    const uint64_t expected = playGlScene(Choices(seed)).hash();
    GlScene idle{Choices(seed)};
    advance(idle, kSceneSteps / 2);
    GlScene own{Choices(seed)};
    advance(own, kSceneSteps / 2);
    const auto draw = [] { EXPECT_TRUE(drawsProperly(kSide, kSide)); };
    const std::array busy = {keepDoing(first, draw), keepDoing(second, draw)};
    const auto finishes = [&](GlScene& scene) {
      advance(scene, kSceneSteps / 2);
      return scene.finish().hash() == expected;
    };
    inChild([&] {
      EXPECT_TRUE(finishes(own)) << seed;
      idle.makeCurrent();
      EXPECT_TRUE(finishes(idle)) << seed;
      EXPECT_EQ(playGlScene(Choices(seed)).hash(), expected) << seed;
      for (const Offscreen* other : {&first, &second}) {
        other->makeCurrent();
        EXPECT_EQ(gl::currentContext(), other->context.get());
      }
    });
    inChild([] { std::exit(0); });
    EXPECT_TRUE(finishes(own)) << seed;
  }
}

// The locks of a share group, and those that making a context takes, are busy at each fork.
TEST_F(Forking, SeveralThreadsForkWhileOthersChangeSharedObjectsAndMakeContexts) {
  const Offscreen owner(1, 1);
  const gl::ContextOptions sharing = {.share = owner.context.get()};
  const auto churn = [&] {
    const Offscreen offscreen(kSide, 64, sharing);
    const GLuint list = glGenLists(1);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glNewList(list, GL_COMPILE);
    drawStripes(100);
    glEndList();
    for (int times = 0; times < 3; ++times) glCallList(list);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, 8, 8, 0);
    glDeleteLists(list, 1);
    glDeleteTextures(1, &texture);
    EXPECT_EQ(readPixel(9, 9), kOpaqueWhite);
  };
  std::array<std::jthread, 3> threads;
  for (std::jthread& thread : threads)
    thread = std::jthread([&] {
      for (int round = 0; round < scaled(8); ++round) {
        churn();
        inChild(churn);
      }
    });
}

// A thread that reads a shared texture first completes our drawing to it.
TEST_F(Forking, WorkThatAnotherThreadIsCompletingIsNotLost) {
  const Offscreen sharer(1, 1);
  const Offscreen own(kSide, kSide, {.share = sharer.context.get()});
  glBindTexture(GL_TEXTURE_2D, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, kSide, kSide, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 1, 0);
  for (int round = 0; round < scaled(8); ++round) {
    const Rgba8 color = kOpaqueBlack + round + 1;
    glColor4ubv(reinterpret_cast<const GLubyte*>(&color));
    drawStripes(10000);
    glFlush();
    std::atomic<bool> started = false;
    const std::jthread other([&] {
      std::vector<Rgba8> texels(kSide * kSide);
      sharer.makeCurrent();
      glBindTexture(GL_TEXTURE_2D, 1);
      started = true;
      glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    });
    while (!started) std::this_thread::sleep_for(std::chrono::microseconds(100));
    inChild([&] {
      EXPECT_TRUE(readPixels(0, 0, kSide, kSide) == std::vector<Rgba8>(kSide * kSide, color));
    });
  }
}

}  // namespace
}  // namespace helio::test
