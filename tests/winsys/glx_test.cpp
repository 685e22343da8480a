#include <thread>

#include "winsys/x11_fixture.h"

// After the fixture, which puts Xlib in its place.
#include <GL/glx.h>

namespace helio::test {
namespace {

template <class Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(glXGetProcAddress(reinterpret_cast<const GLubyte*>(name)));
}

class Glx : public X11Test {
 protected:
  void TearDown() override {
    glXMakeCurrent(display, None, nullptr);
    if (context) glXDestroyContext(display, context);
    X11Test::TearDown();
  }

  std::vector<GLXFBConfig> choose(std::vector<int> wanted) const {
    wanted.push_back(None);
    int count = 0;
    GLXFBConfig* found = glXChooseFBConfig(display, 0, wanted.data(), &count);
    std::vector<GLXFBConfig> configs(found, found + count);
    XFree(found);
    return configs;
  }

  int attributeOf(GLXFBConfig config, int name) const {
    int value = -1;
    EXPECT_EQ(glXGetFBConfigAttrib(display, config, name, &value), Success);
    return value;
  }

  void bind(GLXDrawable drawable, GLXContext made) {
    ASSERT_TRUE(glXMakeCurrent(display, drawable, made));
    ASSERT_TRUE(rendererIsOurs());
    if (context) glXDestroyContext(display, context);
    context = made;
  }

  void bind(GLXDrawable drawable, GLXFBConfig config) {
    bind(drawable, glXCreateNewContext(display, config, GLX_RGBA_TYPE, nullptr, True));
  }

  /// In the way of GLX 1.2.
  Window bindWindow(std::vector<int> wanted, int width, int height) {
    wanted.insert(wanted.end(), {GLX_RGBA, None});
    XVisualInfo* visual = glXChooseVisual(display, 0, wanted.data());
    const Window window = newWindow(visual->visual, width, height);
    bind(window, glXCreateContext(display, visual, nullptr, True));
    XFree(visual);
    return window;
  }

  int glxError(int offset) const {
    int firstError = 0, firstEvent = 0;
    glXQueryExtension(display, &firstError, &firstEvent);
    return firstError + offset;
  }

  GLXContext context = nullptr;
};

TEST_F(Glx, ShowsTheBackBufferOnlyAtTheSwap) {
  const Window window = bindWindow({GLX_DOUBLEBUFFER}, 33, 17);
  for (const uint32_t color : {kPureRed, kPureBlue, kPureGreen}) {
    clearTo(color);
    glXSwapBuffers(display, window);
    EXPECT_EQ(shown(window, 32, 16), color);
  }
  drawCorner();
  glFinish();
  EXPECT_EQ(shown(window, 0, 0), kPureGreen);
  glReadBuffer(GL_FRONT);
  EXPECT_EQ(glPixel(0, 0), kPureGreen);
  glXSwapBuffers(display, window);
  EXPECT_TRUE(showsCorner(window, 33, 17));
}

TEST_F(Glx, KeepsTheBackBufferAcrossASwap) {
  for (const int samples : {0, 4}) {
    const Window window = bindWindow({GLX_DOUBLEBUFFER, GLX_SAMPLES, samples}, 16, 16);
    for (const uint32_t color : {kPureRed, kPureGreen}) {
      clearTo(color);
      glXSwapBuffers(display, window);
    }
    glXSwapBuffers(display, window);
    EXPECT_EQ(shown(window, 8, 8), kPureGreen);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 4, 16);
    clearTo(kPureBlue);
    glXSwapBuffers(display, window);
    EXPECT_EQ(shown(window, 0, 8), kPureBlue);
    EXPECT_EQ(shown(window, 8, 8), kPureGreen);
    EXPECT_EQ(glPixel(0, 8), kPureBlue);
  }
}

TEST_F(Glx, ShowsFrontBufferDrawingAtAFlush) {
  for (const std::vector<int>& wanted : {std::vector<int>{}, {GLX_DOUBLEBUFFER}}) {
    const Window window = bindWindow(wanted, 16, 16);
    EXPECT_EQ(glInteger(GL_DOUBLEBUFFER), !wanted.empty());
    glDrawBuffer(GL_FRONT);
    drawCorner();
    glFlush();
    EXPECT_TRUE(showsCorner(window, 16, 16));
  }
}

TEST_F(Glx, ShowsAWindowThatGrowsPastOneRequest) {
  const Window window = bindWindow({GLX_DOUBLEBUFFER}, 16, 16);
  glXSwapBuffers(display, window);
  XResizeWindow(display, window, 2501, 1900);
  glViewport(0, 0, 2501, 1900);
  drawCorner();
  glXSwapBuffers(display, window);
  EXPECT_TRUE(showsCorner(window, 2501, 1900));
}

TEST_F(Glx, ShowsAResizeToAProgramThatNeverSetsTheViewport) {
  const Window window = bindWindow({GLX_DOUBLEBUFFER}, 16, 16);
  XResizeWindow(display, window, 40, 40);
  for (int frame = 0; frame < 3; ++frame) {
    clearTo(kPureGreen);
    glXSwapBuffers(display, window);
  }
  EXPECT_EQ(shown(window, 39, 39), kPureGreen);
}

TEST_F(Glx, ShowsAMultisampledWindowResolved) {
  const Window window = bindWindow({GLX_DOUBLEBUFFER, GLX_SAMPLES, 4}, 15, 16);
  EXPECT_EQ(glInteger(GL_SAMPLES), 4);
  drawCorner();
  glXSwapBuffers(display, window);
  EXPECT_TRUE(showsCorner(window, 15, 16));
  EXPECT_NEAR(shown(window, 7, 15) >> 16, 128, 6) << "the edge halves this pixel";
}

TEST_F(Glx, ShowsAPixmapThatXDrawsToAsWell) {
  const Pixmap pixmap = newPixmap(11, 8);
  GLXFBConfig config = choose({GLX_DRAWABLE_TYPE, GLX_PIXMAP_BIT}).at(0);
  bind(glXCreatePixmap(display, config, pixmap, nullptr), config);
  drawCorner();
  glXWaitGL();
  EXPECT_TRUE(showsCorner(pixmap, 11, 8));

  XSetForeground(display, DefaultGC(display, 0), DefaultVisual(display, 0)->green_mask);
  XFillRectangle(display, pixmap, DefaultGC(display, 0), 0, 0, 1, 1);
  glXWaitX();
  EXPECT_EQ(glPixel(0, 7), kPureGreen);
  EXPECT_EQ(glPixel(0, 0), kPureRed);
}

TEST_F(Glx, EachConfigGivesTheBuffersThatItAndItsVisualPromise) {
  const std::vector<GLXFBConfig> configs = choose({});
  EXPECT_EQ(configs.size(), 48U);
  for (GLXFBConfig config : configs) {
    const std::array size = {GLX_PBUFFER_WIDTH, 4, GLX_PBUFFER_HEIGHT, 4, 0};
    bind(glXCreatePbuffer(display, config, size.data()), config);
    XVisualInfo* visual = glXGetVisualFromFBConfig(display, config);
    for (const auto& [glName, glxName] : {std::pair(GL_ALPHA_BITS, GLX_ALPHA_SIZE),
                                          {GL_DEPTH_BITS, GLX_DEPTH_SIZE},
                                          {GL_STENCIL_BITS, GLX_STENCIL_SIZE},
                                          {GL_ACCUM_RED_BITS, GLX_ACCUM_RED_SIZE},
                                          {GL_DOUBLEBUFFER, GLX_DOUBLEBUFFER},
                                          {GL_SAMPLES, GLX_SAMPLES}}) {
      int ofVisual = -1;
      glXGetConfig(display, visual, glxName, &ofVisual);
      EXPECT_EQ(glInteger(glName), attributeOf(config, glxName));
      EXPECT_EQ(ofVisual, attributeOf(config, glxName));
    }
    XFree(visual);
    drawCorner();
    EXPECT_EQ(glPixel(0, 0), kPureRed);
  }
}

TEST_F(Glx, ChoosesNothingThatItLacks) {
  for (const std::vector<int>& wanted : {std::vector{GLX_STEREO, True},
                                         {GLX_RENDER_TYPE, GLX_COLOR_INDEX_BIT},
                                         {GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, True},
                                         {GLX_DEPTH_SIZE, 32}})
    EXPECT_THAT(choose(wanted), testing::IsEmpty());
  EXPECT_EQ(choose({GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, False, GLX_DEPTH_SIZE, -1}).size(), 48U);
}

TEST_F(Glx, RefusesHigherVersionsWithTheErrorsThatToolkitsExpect) {
  const auto errorFor = [&](std::vector<int> attributes) {
    attributes.push_back(None);
    EXPECT_EQ(extension<PFNGLXCREATECONTEXTATTRIBSARBPROC>("glXCreateContextAttribsARB")(
                  display, choose({}).at(0), nullptr, True, attributes.data()),
              nullptr);
    return takeError();
  };
  EXPECT_EQ(errorFor({GLX_CONTEXT_MAJOR_VERSION_ARB, 2}), glxError(9));
  EXPECT_EQ(errorFor({GLX_CONTEXT_MINOR_VERSION_ARB, 6}), BadMatch);
  EXPECT_EQ(errorFor({GLX_CONTEXT_PROFILE_MASK_ARB, GLX_CONTEXT_ES2_PROFILE_BIT_EXT}),
            glxError(13));
  EXPECT_EQ(errorFor({GLX_WIDTH, 1}), BadValue);
}

TEST_F(Glx, ABadCallRaisesItsErrorAndChangesNothing) {
  const Window window = bindWindow({GLX_DOUBLEBUFFER}, 8, 8);
  EXPECT_FALSE(glXMakeCurrent(display, window + 1000, context));
  EXPECT_EQ(takeError(), glxError(2));
  const std::array huge = {GLX_PBUFFER_WIDTH, 1 << 30, GLX_PBUFFER_HEIGHT, 1 << 30, 0};
  EXPECT_EQ(glXCreatePbuffer(display, choose({}).at(0), huge.data()), 0U);
  EXPECT_EQ(takeError(), BadAlloc);
  glXDestroyPbuffer(display, window);
  EXPECT_EQ(takeError(), glxError(10));
  std::thread([&] { EXPECT_FALSE(glXMakeCurrent(display, window, context)); }).join();
  EXPECT_EQ(takeError(), BadAccess);
  drawCorner();
  glXSwapBuffers(display, window);
  EXPECT_TRUE(showsCorner(window, 8, 8));
}

TEST_F(Glx, AnXWindowHasOneGlxWindowAtATime) {
  const GLXFBConfig config = choose({}).at(0);
  const Window window = bindWindow({}, 8, 8);
  const GLXWindow first = glXCreateWindow(display, config, window, nullptr);
  EXPECT_EQ(takeError(), Success);
  EXPECT_EQ(glXCreateWindow(display, config, window, nullptr), 0U);
  EXPECT_EQ(takeError(), BadAlloc);
  glXDestroyWindow(display, first);
  EXPECT_NE(glXCreateWindow(display, config, window, nullptr), 0U);
}

TEST_F(Glx, AGlxWindowDiesWithItsXWindow) {
  const Window window = newWindow(DefaultVisual(display, 0), 8, 8);
  const GLXWindow made = glXCreateWindow(display, choose({}).at(0), window, nullptr);
  XDestroyWindow(display, window);
  glXDestroyWindow(display, made);
  EXPECT_NE(takeError(), Success);
}

TEST_F(Glx, OutlivesItsWindow) {
  const Window window = bindWindow({GLX_DOUBLEBUFFER}, 8, 8);
  glXSwapBuffers(display, window);
  XDestroyWindow(display, window);
  glXSwapBuffers(display, window);
  glViewport(0, 0, 8, 8);
  drawCorner();
  EXPECT_EQ(glPixel(0, 0), kPureRed);
}

TEST_F(Glx, KeepsTheSwapInterval) {
  const Window window = bindWindow({GLX_DOUBLEBUFFER}, 8, 8);
  const auto interval = extension<PFNGLXGETSWAPINTERVALMESAPROC>("glXGetSwapIntervalMESA");
  EXPECT_EQ(interval(), 0);
  extension<PFNGLXSWAPINTERVALEXTPROC>("glXSwapIntervalEXT")(display, window, 2);
  EXPECT_EQ(interval(), 2);
  EXPECT_EQ(extension<PFNGLXSWAPINTERVALSGIPROC>("glXSwapIntervalSGI")(0), GLX_BAD_VALUE);
  unsigned queried = 0;
  glXQueryDrawable(display, window, GLX_SWAP_INTERVAL_EXT, &queried);
  EXPECT_EQ(queried, 2U);
}

TEST_F(Glx, AnXFontDrawsAsXDrawsIt) {
  constexpr int kWidth = 30, kHeight = 16, kBaseline = 12;
  const Pixmap expected = newPixmap(kWidth, kHeight);
  GC gc = XCreateGC(display, expected, 0, nullptr);
  const Font font = XLoadFont(display, "fixed");
  XSetFont(display, gc, font);
  XFillRectangle(display, expected, gc, 0, 0, kWidth, kHeight);
  XSetForeground(display, gc, WhitePixel(display, 0));
  XDrawString(display, expected, gc, 2, kBaseline, "Qg f", 4);
  XFreeGC(display, gc);

  bindWindow({}, kWidth, kHeight);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 99);
  glXUseXFont(font, 32, 96, 1032);
  EXPECT_EQ(glInteger(GL_UNPACK_ROW_LENGTH), 99);
  clearTo(0);
  glWindowPos2i(2, kHeight - kBaseline - 1);  // GLX puts the origin in the row below the baseline.
  glListBase(1000);
  glCallLists(4, GL_UNSIGNED_BYTE, "Qg f");
  int lit = 0;
  for (int y = 0; y < kHeight; ++y)
    for (int x = 0; x < kWidth; ++x) {
      ASSERT_EQ(glPixel(x, kHeight - 1 - y), shown(expected, x, y)) << x << ", " << y;
      lit += shown(expected, x, y) != 0;
    }
  EXPECT_GT(lit, 20);
}

TEST_F(Glx, CopiesStateToAContextThatIsNotCurrent) {
  const Window window = bindWindow({}, 8, 8);
  glLineWidth(3);
  GLXContext other = glXCreateNewContext(display, choose({}).at(0), GLX_RGBA_TYPE, nullptr, True);
  glXCopyContext(display, other, context, GL_LINE_BIT);
  EXPECT_EQ(takeError(), BadAccess);
  glXCopyContext(display, context, other, GL_LINE_BIT);
  bind(window, other);
  EXPECT_EQ(glInteger(GL_LINE_WIDTH), 3);
}

}  // namespace
}  // namespace helio::test
