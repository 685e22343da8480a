// Child processes, and what Linux says about this one.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

#include "scenes/gl_scene.h"

namespace helio::test {

#ifdef __has_feature
inline constexpr bool kThreadSanitized = __has_feature(thread_sanitizer);
inline constexpr bool kSanitized = __has_feature(address_sanitizer) || kThreadSanitized;
#else
inline constexpr bool kThreadSanitized = false, kSanitized = false;
#endif

inline bool isChild = false;

/// Runs `body`, which may use `EXPECT_*`, in a forked child. One that hangs is ended.
template <class Body>
void inChild(const Body& body) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    isChild = true;
    alarm(300);
    body();
    std::fflush(nullptr);
    _exit(testing::Test::HasFailure() ? 1 : 0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0) << "in the child";
}

/// A number from /proc/self/status. Sizes are in KiB.
inline long processStatus(const std::string& name) {
  std::ifstream status("/proc/self/status");
  long value = -1;
  for (std::string word; status >> word;)
    if (word == name + ":") status >> value;
  return value;
}

/// Takes steps of a scene whose context is current.
inline void advance(GlScene& scene, int steps) {
  for (int i = 0; i < steps; ++i) scene.step();
}

/// Enough small triangles, over all of the viewport, that the workers get a share.
inline void drawStripes(int count = 3000) {
  glBegin(GL_QUAD_STRIP);
  for (int i = 0; i <= count; ++i) {
    const float x = 2 * static_cast<float>(i) / static_cast<float>(count) - 1;
    glVertex2f(x, -1);
    glVertex2f(x, 1);
  }
  glEnd();
}

/// Whether the viewport of a context with default state can be filled with a new colour.
inline bool drawsProperly(int width, int height) {
  glClear(GL_COLOR_BUFFER_BIT);
  glColor3f(0, 1, 0);
  drawStripes();
  return readPixels(0, 0, width, height) ==
         std::vector<Rgba8>(static_cast<size_t>(width) * height, kGreen);
}

}  // namespace helio::test
