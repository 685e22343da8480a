// Memory is bounded however much is drawn, flat over time, and may run out.
#include <malloc.h>
#include <sys/resource.h>
#include <xgl/xgl.h>

#include "core/thread_pool.h"
#include "scenes/xgl_scene.h"
#include "trust/process.h"

namespace helio::test {
namespace {

class MemoryUse : public testing::Test {
 protected:
  static constexpr int kSide = 512;

  void SetUp() override {
    if (kSanitized) GTEST_SKIP() << "the sanitizers hold on to freed memory";
  }

  template <class Work>
  static void expectWithinBudget(const Work& work) {
    inChild([&] {
      const Offscreen offscreen(kSide, kSide);
      const long before = processStatus("VmRSS");
      work();
      glFinish();
      EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
      EXPECT_LT(processStatus("VmHWM") - before, 256'000'000 / 1024);
    });
  }

  template <class Cycle>
  static void expectFlat(int cycles, const Cycle& cycle) {
    for (int i = 0; i < cycles / 4; ++i) cycle(i);
    const auto inUse = [] {
      const struct mallinfo2 heap = mallinfo2();
      return static_cast<long>(heap.uordblks + heap.hblkhd) / 1024;
    };
    const long heap = inUse();
    const long resident = processStatus("VmRSS");
    for (int i = 0; i < cycles; ++i) cycle(i);
    EXPECT_LT(inUse() - heap, 64);
    EXPECT_LT(processStatus("VmRSS") - resident, 4096);
  }

  /// A thousand triangles of a pixel or two, all over the viewport.
  static std::vector<float> specks() {
    Choices in(0);
    std::vector<float> corners;
    while (corners.size() < 6000) {
      const auto [x, y, width, height] = in.reals(-1, 1);
      corners.insert(corners.end(), {x, y, x + width / 100, y, x, y + height / 100});
    }
    return corners;
  }

  static void limitAddressSpace(long spareKiB) {
    const rlimit limit = {static_cast<rlim_t>(processStatus("VmSize") + spareKiB) * 1024,
                          RLIM_INFINITY};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &limit), 0);
  }

  static GLuint newTexture(GLenum format, int side) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), side, side, 0, format,
                 GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
    return name;
  }
};

TEST_F(MemoryUse, TrianglesWithNoFlushStayWithinTheBudget) {
  const std::vector<float> corners = specks();
  const auto drawArrays = [] { glDrawArrays(GL_TRIANGLES, 0, 3000); };
  const auto drawImmediately = [&] {
    glBegin(GL_TRIANGLES);
    for (size_t i = 0; i < corners.size(); i += 2) glVertex2fv(&corners[i]);
    glEnd();
  };
  enum Way : uint8_t { kClientArray, kImmediate, kList, kStreamedBuffer };
  for (const Way way : {kClientArray, kImmediate, kList, kStreamedBuffer})
    expectWithinBudget([&] {
      glEnableClientState(GL_VERTEX_ARRAY);
      glVertexPointer(2, GL_FLOAT, 0, corners.data());
      glNewList(1, GL_COMPILE);
      drawArrays();
      glEndList();
      glBindBuffer(GL_ARRAY_BUFFER, 1);
      for (int thousands = scaled(way == kClientArray ? 50000 : 5000); thousands > 0; --thousands) {
        if (way == kStreamedBuffer) {
          glBufferData(GL_ARRAY_BUFFER, 24000, corners.data(), GL_STREAM_DRAW);
          glVertexPointer(2, GL_FLOAT, 0, nullptr);
        }
        way == kImmediate ? drawImmediately() : way == kList ? glCallList(1) : drawArrays();
      }
    });
}

// Each pass draws to a new texture and samples the last, which the program then deletes.
TEST_F(MemoryUse, AnEndlessChainOfPassesStaysWithinTheBudget) {
  const std::vector<float> corners = specks();
  for (const GLenum format : {GL_RGBA, GL_DEPTH_COMPONENT})
    expectWithinBudget([&] {
      glEnableClientState(GL_VERTEX_ARRAY);
      glVertexPointer(2, GL_FLOAT, 0, corners.data());
      glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
      glEnable(GL_TEXTURE_2D);
      glEnable(GL_DEPTH_TEST);
      GLuint last = 0;
      for (int pass = 0; pass < scaled(400); ++pass) {
        const GLuint next = newTexture(format, kSide);
        glFramebufferTexture2D(GL_FRAMEBUFFER,
                               format == GL_RGBA ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                               GL_TEXTURE_2D, next, 0);
        glBindTexture(GL_TEXTURE_2D, last);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLES, 0, 3000);
        glDeleteTextures(1, &last);
        last = next;
      }
    });
}

// Each target's pass is taken up again and again, so all are open at once.
TEST_F(MemoryUse, ManyOpenPassesShareTheBudget) {
  const std::vector<std::byte> data(size_t{4} << 20);
  expectWithinBudget([&] {
    glEnableClientState(GL_VERTEX_ARRAY);
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    for (GLuint i = 0; i < 120; ++i) {
      glBindFramebufferEXT(GL_FRAMEBUFFER, 1 + i % 5);
      if (i < 5)
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               newTexture(GL_RGBA, 64), 0);
      glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(data.size()), data.data(),
                   GL_STREAM_DRAW);
      glVertexPointer(2, GL_FLOAT, 0, nullptr);
      glDrawArrays(GL_TRIANGLES, 0, 3);
    }
  });
}

TEST_F(MemoryUse, IsFlatOverContexts) {
  expectFlat(scaled(1000), [](int i) { playGlScene(Choices(i % 5), 16); });
  expectFlat(scaled(100), [](int i) { playXglScene(Choices(i % 5), 16); });
}

TEST_F(MemoryUse, IsFlatOverFrames) {
  const Offscreen offscreen(8, 8);
  glNewList(1, GL_COMPILE);
  drawStripes(8);
  glEndList();
  const GLuint shadowMap = newTexture(GL_DEPTH_COMPONENT, 64);
  glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadowMap, 0);
  glEnable(GL_DEPTH_TEST);
  expectFlat(scaled(100000), [](int frame) {
    glRotatef(1, 0, 0, 1);
    for (const GLuint framebuffer : {1, 0}) {
      glBindFramebufferEXT(GL_FRAMEBUFFER, framebuffer);
      (framebuffer == 0 ? glEnable : glDisable)(GL_TEXTURE_2D);
      glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
      glCallList(1);
    }
    readPixel(frame % 8, 0);
  });
}

TEST_F(MemoryUse, RunningOutIsAnErrorAndTheContextGoesOn) {
  for (const long spareKiB : {0, 300, 2000, 9000, 30000})
    inChild([&] {
      SCOPED_TRACE(spareKiB);
      setThreadCount(8);
      const Offscreen offscreen(kSide, kSide);
      limitAddressSpace(spareKiB);
      glBindBuffer(GL_ARRAY_BUFFER, 1);
      glBufferData(GL_ARRAY_BUFFER, 1 << 30, nullptr, GL_STATIC_DRAW);
      EXPECT_EQ(glGetError(), GLenum{GL_OUT_OF_MEMORY});
      newTexture(GL_RGBA, 16384);
      EXPECT_EQ(glGetError(), GLenum{GL_OUT_OF_MEMORY});
      drawStripes(200000);
      Rgba8 pixel = 0;
      glReadPixels(kSide - 1, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
      const GLenum error = glGetError();
      EXPECT_TRUE(error == GL_OUT_OF_MEMORY || (error == GL_NO_ERROR && pixel == kOpaqueWhite));
      limitAddressSpace(1 << 20);
      EXPECT_TRUE(drawsProperly(kSide, kSide));
      EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    });
}

/// An XGL context on a memory raster, which counts its resource errors.
struct XglCanvas {
  static inline int resourceErrors = 0;

  static Xgl_sgn32 noteError(Xgl_sys_state system) {
    Xgl_error_info error{};
    xgl_object_get(system, XGL_SYS_ST_ERROR_INFO, &error);
    EXPECT_EQ(error.category, XGL_ERROR_RESOURCE);
    ++resourceErrors;
    return 0;
  }

  Xgl_mem_ras newRaster(int side) const {
    return xgl_object_create(system, XGL_MEM_RAS, nullptr, XGL_DEV_COLOR_TYPE, XGL_COLOR_RGB,
                             XGL_RAS_WIDTH, side, XGL_RAS_HEIGHT, side, 0);
  }

  void drawTriangles(std::vector<Xgl_pt_f3d>& corners) const {
    Xgl_pt_list list = {
        XGL_PT_F3D, nullptr, static_cast<Xgl_usgn32>(corners.size()), 0, {.f3d = corners.data()}};
    xgl_triangle_list(context, nullptr, &list, XGL_TLIST_FLAG_TRI_RESTART);
  }

  Xgl_sys_state system = xgl_open(XGL_SYS_ST_ERROR_NOTIFICATION_FUNCTION, noteError, 0);
  Xgl_ctx context =
      xgl_object_create(system, XGL_3D_CTX, nullptr, XGL_CTX_DEVICE, newRaster(512), 0);
};

TEST_F(MemoryUse, XglTrianglesWithNoFlushStayWithinTheBudget) {
  std::vector<Xgl_pt_f3d> corners;
  for (int i = 0; i < 1000; ++i) {
    const auto at = static_cast<float>(i) / 2;
    corners.insert(corners.end(), {{at, at, 0}, {at + 2, at, 0}, {at, at + 2, 0}});
  }
  expectWithinBudget([&] {
    const XglCanvas canvas;
    xgl_object_set(canvas.context, XGL_CTX_DEFERRAL_MODE, XGL_DEFER_ASTI, 0);
    for (int thousands = scaled(5000); thousands > 0; --thousands) canvas.drawTriangles(corners);
    xgl_close(canvas.system);
    EXPECT_EQ(XglCanvas::resourceErrors, 0);
  });
}

TEST_F(MemoryUse, RunningOutIsXglsResourceErrorAndTheContextGoesOn) {
  inChild([] {
    const XglCanvas canvas;
    std::vector<Xgl_pt_f3d> corners = {{0, 0, 0}, {99, 0, 0}, {0, 99, 0}};
    Xgl_color color = {.rgb = {0, 0, 1}};
    xgl_object_set(canvas.context, XGL_CTX_SURF_FRONT_COLOR, &color, 0);
    limitAddressSpace(30000);
    void* pixels = nullptr;
    if (Xgl_mem_ras huge = canvas.newRaster(16384))
      xgl_object_get(huge, XGL_MEM_RAS_IMAGE_BUFFER_ADDR, &pixels);
    EXPECT_EQ(pixels, nullptr);
    EXPECT_EQ(XglCanvas::resourceErrors, 1);
    canvas.drawTriangles(corners);
    Xgl_pt_i2d inside = {9, 9};
    color = {};
    xgl_context_get_pixel(canvas.context, &inside, &color);
    EXPECT_EQ(color.rgb.b, 1);
    EXPECT_EQ(XglCanvas::resourceErrors, 1);
  });
}

TEST_F(MemoryUse, WorkersThatCannotStartAreDoneWithout) {
  inChild([] {
    setThreadCount(1);
    const Offscreen offscreen(kSide, kSide);
    EXPECT_TRUE(drawsProperly(kSide, kSide));
    // Threads that the parent had left their stacks here, so some workers do start.
    setThreadCount(64);
    glColor3f(1, 0, 0);
    glRectf(-1, -1, 1, 1);
    limitAddressSpace(0);
    parallelFor(64, [](size_t) {});
    EXPECT_LT(processStatus("Threads"), 64);
    limitAddressSpace(1 << 20);
    EXPECT_EQ(readPixel(1, 1), kRed);
  });
}

}  // namespace
}  // namespace helio::test
