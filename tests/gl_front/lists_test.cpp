// Display lists.
#include <dlfcn.h>
#include <sys/resource.h>

#include <fstream>
#include <random>
#include <thread>

#include "gl_front/front_test.h"

namespace helio::test {
namespace {

using Lists = FrontTest;

/// Blocks of every kind, with attributes set anywhere and now and then another command.
void emitRandomBlocks(unsigned seed) {
  std::mt19937 random(seed);
  const auto any = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
  const auto sometimes = [&](unsigned oneIn) { return random() % oneIn == 0; };
  const auto attributes = [&] {
    if (sometimes(3)) setColor(random());
    if (sometimes(3)) glNormal3fv(Vec3{any(), any(), any()}.data());
    if (sometimes(9)) glEdgeFlag(sometimes(2));
    if (sometimes(60)) glMaterialfv(GL_FRONT, GL_EMISSION, unpackColor(random()).data());
  };
  const GLenum lowestMode = seed % 3 ? GL_TRIANGLES : GL_POINTS;
  for (int block = 0; block < 12; ++block) {
    attributes();
    if (sometimes(8)) glLineWidth(1 + random() % 3);
    glBegin(lowestMode + random() % (GL_POLYGON + 1 - lowestMode));
    for (unsigned count = random() % 9; count > 0; --count) {
      attributes();
      glVertex4fv(Vec4{any(), any(), any(), sometimes(20) ? 1.5F : 1}.data());
    }
    glEnd();
  }
  attributes();
}

void setRandomState(unsigned seed) {
  std::mt19937 random(~seed);
  for (const GLenum cap :
       {GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_CULL_FACE, GL_DEPTH_TEST, GL_LINE_STIPPLE})
    random() % 2 ? glEnable(cap) : glDisable(cap);
  glLineStipple(1, 0x1C7F);
  glShadeModel(random() % 2 ? GL_FLAT : GL_SMOOTH);
  glPolygonMode(GL_FRONT, random() % 3 ? GL_FILL : GL_LINE);
  setColor(random());
}

TEST_F(Lists, DrawWhatImmediateModeDraws) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    std::vector<Color> finalColors;
    const auto drawnBy = [&](const std::function<void()>& draw) {
      return pictureOf([&] {
        setRandomState(seed);
        draw();
        finalColors.push_back(getFloats(GL_CURRENT_COLOR));
      });
    };
    const auto emit = [&] { emitRandomBlocks(seed); };
    GLuint list = 0;
    const auto expected = drawnBy(emit);
    ASSERT_FALSE(isBlank(expected));
    ASSERT_TRUE(drawnBy([&] { list = compileList(emit, GL_COMPILE_AND_EXECUTE); }) == expected);
    const auto called = drawnBy([&] { glCallList(list); });
    // A colour that is constant in a block is interpolated in a batch.
    for (size_t i = 0; i < called.size(); ++i) ASSERT_TRUE(colorNear(called[i], expected[i])) << i;
    EXPECT_THAT(finalColors, testing::Each(finalColors[0]));
  }
}

TEST_F(Lists, ManyBlocksAreOneRetainedDraw) {
  const GLuint list = compileList([] {
    for (const GLenum mode : {GL_QUAD_STRIP, GL_QUAD_STRIP, GL_QUADS, GL_TRIANGLE_FAN}) {
      glNormal3f(0, 0, 1);
      glBegin(mode);
      for (int i = 0; i < 4; ++i) glVertex2i(i, i * i);
      glEnd();
    }
  });
  glEnable(GL_LIGHTING);
  DrawSpy spy;
  glCallList(list);
  ASSERT_EQ(spy.draws.size(), 1U);
  EXPECT_EQ(spy.draws[0].count, 4U * 6);
  EXPECT_NE(spy.draws[0].stream(kPosition)->buffer, nullptr);
  EXPECT_EQ(spy.draws[0].stream(kNormal)->stride, 0U);
}

TEST_F(Lists, ALongBlockKeepsAttributesWhereverItIsCut) {
  for (const int firstColored : {0, 383, 384, 385, 768}) {
    const auto draw = [=] {
      glBegin(GL_POINTS);
      for (int i = 0; i < 1024; ++i) {
        if (i >= firstColored) setColor(0xFF000000 + 4099 * i);
        const int column = i % 32, row = i / 32;
        glVertex2f((column + 0.5F) / 16 - 1, (row + 0.5F) / 16 - 1);
      }
      glEnd();
    };
    const GLuint list = compileList(draw);
    EXPECT_EQ(pictureOf([=] { glCallList(list); }), pictureOf(draw)) << firstColored;
  }
}

TEST_F(Lists, APrimitiveMaySpanLists) {
  const auto corners = [] {
    glVertex2f(-1, -1);
    glVertex2f(1, -1);
  };
  const GLuint opening = compileList([&] { glBegin(GL_TRIANGLES), corners(); });
  const GLuint middle = compileList([] { setColor(kRed), glVertex2f(0, 1); });
  const GLuint closing = compileList(glEnd);
  const auto expected = pictureOf(
      [&] { glBegin(GL_TRIANGLES), corners(), setColor(kRed), glVertex2f(0, 1), glEnd(); });
  EXPECT_FALSE(isBlank(expected));
  EXPECT_EQ(pictureOf([&] { glCallList(opening), glCallList(middle), glCallList(closing); }),
            expected);
}

TEST_F(Lists, ErrorsWaitUntilTheListIsCalled) {
  const GLuint bad = compileList([] { glDrawArrays(GL_POINTS, 0, -1); });
  const GLuint enabling = compileList([] { glEnable(GL_FOG); });
  EXPECT_EQ(glGetError(), 0U);
  EXPECT_GL_ERROR(glCallList(bad), GL_INVALID_VALUE);
  EXPECT_GL_ERROR((glBegin(GL_POINTS), glCallList(enabling), glEnd()), GL_INVALID_OPERATION);
  EXPECT_FALSE(glIsEnabled(GL_FOG));
}

TEST_F(Lists, HoldCopiesOfArraysAndPointerArguments) {
  std::array<float, 8> corners = {-1, -1, 1, -1, 1, 1, -1, 1};
  Color color = {0, 1, 0, 1};
  const GLuint list = compileList([&] {
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(2, GL_FLOAT, 0, corners.data());
    glFogfv(GL_FOG_COLOR, color.data());
    glDrawArrays(GL_QUADS, 0, 4);
  });
  EXPECT_TRUE(glIsEnabled(GL_VERTEX_ARRAY));
  corners = {};
  color = {};
  glCallList(list);
  EXPECT_EQ(readPixel(1, 1), kOpaqueWhite);
  EXPECT_EQ(getFloats(GL_FOG_COLOR), (Color{0, 1, 0, 1}));
}

TEST_F(Lists, CallListsDecodesNamesAndAddsTheBaseWhenCalled) {
  glNewList(0x010203 + 5, GL_COMPILE);
  glTranslatef(1, 0, 0);
  glEndList();
  const std::array<GLubyte, 6> names = {1, 2, 3, 1, 2, 3};
  const GLuint caller = compileList([&] { glCallLists(2, GL_3_BYTES, names.data()); });
  glListBase(5);
  glCallList(caller);
  glListBase(0x010203 + 7);
  glCallLists(1, GL_BYTE, std::array<GLbyte, 1>{-2}.data());
  EXPECT_EQ(getFloats<16>(GL_MODELVIEW_MATRIX)[12], 3);
}

TEST_F(Lists, OneThatCallsItselfStopsAtTheNestingLimit) {
  glNewList(1, GL_COMPILE);
  glTranslatef(1, 0, 0);
  glCallList(1);
  glEndList();
  glCallList(1);
  EXPECT_EQ(getFloats<16>(GL_MODELVIEW_MATRIX)[12], getInteger(GL_MAX_LIST_NESTING));
}

TEST_F(Lists, ExponentialCallsAreCutShort) {
  const auto callTwice = [](GLuint list, GLuint callee) {
    glNewList(list, GL_COMPILE);
    glCallList(callee);
    glCallList(callee);
    glEndList();
  };
  callTwice(100, 100);
  EXPECT_GL_ERROR(glCallList(100), GL_OUT_OF_MEMORY);
  for (GLuint list = 1; list < 60; ++list) callTwice(list, list + 1);
  EXPECT_GL_ERROR(glCallList(1), GL_OUT_OF_MEMORY);
  EXPECT_GL_ERROR(glCallList(50), GL_NO_ERROR);
}

/// Exits with 0 if a primitive and a list that outgrow memory both fail cleanly.
[[noreturn]] void outgrowMemory() {
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlimit limit = {pages * getpagesize() + (32 << 20), RLIM_INFINITY};
  setrlimit(RLIMIT_AS, &limit);
  const auto hugeOutline = [] {
    glBegin(GL_POLYGON);
    for (int i = 0; i < 1 << 23; ++i) glVertex2f(0, 0);
    glEnd();
  };
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  hugeOutline();
  bool clean = glGetError() == GL_OUT_OF_MEMORY;
  const GLuint list = compileList([] { glLineWidth(3); });
  glNewList(list, GL_COMPILE);
  hugeOutline();
  glEndList();
  clean &= glGetError() == GL_OUT_OF_MEMORY;
  glCallList(list);
  _exit(clean && getInteger(GL_LINE_WIDTH) == 3 && glGetError() == GL_NO_ERROR ? 0 : 1);
}

TEST_F(Lists, RunningOutOfMemoryKeepsTheOldListAndTheContext) {
  if (dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace"))
    GTEST_SKIP() << "a sanitizer's allocator ends the process instead of failing";
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(outgrowMemory(), testing::ExitedWithCode(0), "");
}

TEST_F(Lists, ThreadsOfAShareGroupCompileCallAndDeleteAtOnce) {
  const GLuint common = compileList([] { glTranslatef(1, 0, 0); });
  const auto work = [&](float own) {
    const Offscreen sharing(4, 4, {.share = offscreen.context.get()});
    for (int round = 0; round < 500; ++round) {
      const GLuint list = compileList([&] { glCallList(common), glTranslatef(0, own, 0); });
      glCallList(list);
      glDeleteLists(list, 1);
    }
    const auto matrix = getFloats<16>(GL_MODELVIEW_MATRIX);
    EXPECT_EQ(std::pair(matrix[12], matrix[13]), std::pair(500.0F, 500 * own));
  };
  const std::array threads = {std::jthread(work, 1), std::jthread(work, 2), std::jthread(work, 3)};
}

TEST_F(Lists, HugeRangesOfNamesCostNothing) {
  const GLuint first = glGenLists(INT32_MAX), second = glGenLists(INT32_MAX);
  EXPECT_EQ(second, first + INT32_MAX);
  EXPECT_EQ(glGenLists(2), 0U);
  glDeleteLists(1000, 2);
  EXPECT_TRUE(glIsList(999) && glIsList(1002));
  EXPECT_FALSE(glIsList(1000) || glIsList(1001));
  EXPECT_EQ(glGenLists(2), 1000U);
  glDeleteLists(second, INT32_MAX);
  glDeleteLists(UINT32_MAX, INT32_MAX);
  EXPECT_FALSE(glIsList(second + 12345));
  EXPECT_TRUE(glIsList(first));
}

TEST_F(Lists, ASharingContextSeesThemReplacedAndDeleted) {
  const Offscreen sharing(4, 4, {.visual = kFullVisual, .share = offscreen.context.get()});
  const auto widthAfter = [&](const std::function<void()>& change) {
    offscreen.makeCurrent();
    change();
    sharing.makeCurrent();
    glLineWidth(1);
    glCallList(3);
    return getInteger(GL_LINE_WIDTH);
  };
  EXPECT_EQ(widthAfter([] { glNewList(3, GL_COMPILE), glLineWidth(2), glEndList(); }), 2);
  EXPECT_EQ(widthAfter([] { glNewList(3, GL_COMPILE), glLineWidth(5), glEndList(); }), 5);
  EXPECT_EQ(widthAfter([] { glDeleteLists(3, 1); }), 1);
  offscreen.makeCurrent();
}

}  // namespace
}  // namespace helio::test
