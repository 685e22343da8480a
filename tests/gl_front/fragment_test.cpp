// Blending, two-sided stencil, clip control and depth clamp, against the specification's formulas.
#include "gl_front/front_test.h"

namespace helio::test {
namespace {

using Fragments = FrontTest;

constexpr Rgba8 kBlendSource = 0x9A30C864, kBlendDestination = 0x50E02896;
constexpr Rgba8 kBlendConstant = 0x33BB7711;

constexpr std::array<GLenum, 15> kAllFactors = {GL_ZERO,
                                                GL_ONE,
                                                GL_SRC_COLOR,
                                                GL_ONE_MINUS_SRC_COLOR,
                                                GL_DST_COLOR,
                                                GL_ONE_MINUS_DST_COLOR,
                                                GL_SRC_ALPHA,
                                                GL_ONE_MINUS_SRC_ALPHA,
                                                GL_DST_ALPHA,
                                                GL_ONE_MINUS_DST_ALPHA,
                                                GL_CONSTANT_COLOR,
                                                GL_ONE_MINUS_CONSTANT_COLOR,
                                                GL_CONSTANT_ALPHA,
                                                GL_ONE_MINUS_CONSTANT_ALPHA,
                                                GL_SRC_ALPHA_SATURATE};

/// GL 1.5, table 4.1. Each factor at an odd index is one minus the factor before it.
float factorValue(size_t index, int channel) {
  const Color s = unpackColor(kBlendSource), d = unpackColor(kBlendDestination);
  const Color c = unpackColor(kBlendConstant);
  const float saturated = channel == 3 ? 1 : std::min(s[3], 1 - d[3]);
  const std::array values = {0.0F, s[channel], d[channel], s[3], d[3], c[channel], c[3], saturated};
  return index % 2 ? 1 - values[index / 2] : values[index / 2];
}

struct BlendCase {
  size_t source, destination;
  GLenum equation = GL_FUNC_ADD;

  float result(int channel) const {
    const float s = unpackColor(kBlendSource)[channel], d = unpackColor(kBlendDestination)[channel];
    const float a = s * factorValue(source, channel), b = d * factorValue(destination, channel);
    switch (equation) {
      case GL_FUNC_SUBTRACT: return a - b;
      case GL_FUNC_REVERSE_SUBTRACT: return b - a;
      case GL_MIN: return std::min(s, d);
      case GL_MAX: return std::max(s, d);
      default: return a + b;
    }
  }
};

testing::AssertionResult blendsRightly(const BlendCase& rgb, const BlendCase& alpha) {
  glDisable(GL_BLEND);
  fillViewport(kBlendDestination);
  glEnable(GL_BLEND);
  const auto [r, g, b, a] = unpackColor(kBlendConstant);
  glBlendColor(r, g, b, a);
  glBlendFuncSeparate(kAllFactors[rgb.source], kAllFactors[rgb.destination],
                      kAllFactors[alpha.source], kAllFactors[alpha.destination]);
  glBlendEquationSeparate(rgb.equation, alpha.equation);
  fillViewport(kBlendSource);
  return colorNear(readPixel(5, 5),
                   packColor({rgb.result(0), rgb.result(1), rgb.result(2), alpha.result(3)}));
}

TEST_F(Fragments, EveryPairOfBlendFactors) {
  for (size_t source = 0; source < 15; ++source) {
    for (size_t destination = 0; destination < 14; ++destination) {
      const BlendCase blend = {source, destination}, other = {14 - source, 13 - destination};
      EXPECT_TRUE(blendsRightly(blend, blend)) << source << ", " << destination;
      EXPECT_TRUE(blendsRightly(blend, other)) << source << ", " << destination;
    }
  }
}

TEST_F(Fragments, EveryPairOfBlendEquations) {
  const std::array<GLenum, 5> equations = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT,
                                           GL_MIN, GL_MAX};
  for (const GLenum rgb : equations)
    for (const GLenum alpha : equations)
      EXPECT_TRUE(blendsRightly({6, 7, rgb}, {10, 1, alpha})) << rgb << ", " << alpha;
}

TEST_F(Fragments, ALogicOpTakesThePlaceOfBlending) {
  glEnable(GL_BLEND);
  glBlendFunc(GL_ZERO, GL_ZERO);
  glEnable(GL_COLOR_LOGIC_OP);
  fillViewport(kBlendDestination);
  glLogicOp(GL_AND_REVERSE);
  fillViewport(kBlendSource);
  EXPECT_EQ(readPixel(5, 5), kBlendSource & ~kBlendDestination);
}

TEST_F(Fragments, TwoSidedStencilTellsFacesApart) {
  glEnable(GL_STENCIL_TEST);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  glActiveStencilFaceEXT(GL_BACK);
  glStencilOp(GL_KEEP, GL_KEEP, GL_DECR_WRAP);
  glStencilMask(0x3F);
  const auto frontAndBack = [] {
    glClear(GL_STENCIL_BUFFER_BIT);
    glRectf(-1, -1, 0, 1);
    glRectf(1, -1, 0, 1);
    return std::pair{readStencil(5, 5), readStencil(60, 5)};
  };
  EXPECT_EQ(frontAndBack(), std::pair(1, 1));
  glEnable(GL_STENCIL_TEST_TWO_SIDE_EXT);
  EXPECT_EQ(frontAndBack(), std::pair(1, 0x3F));
  glFrontFace(GL_CW);
  EXPECT_EQ(frontAndBack(), std::pair(0x3F, 1));

  glClear(GL_STENCIL_BUFFER_BIT);
  glBegin(GL_POINTS);
  glVertex2f(0.01F, 0.01F);
  glEnd();
  EXPECT_EQ(readStencil(32, 32), 1) << "points are front-facing";
}

TEST_F(Fragments, AnUpperLeftOriginMirrorsThePictureAndKeepsFacing) {
  glEnable(GL_CULL_FACE);
  glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  glRectf(-1, 0, 1, 1);
  glRectf(1, -1, -1, 0);
  EXPECT_EQ(readPixel(5, 5), kOpaqueWhite);
  EXPECT_EQ(readPixel(5, 60), 0U);
}

TEST_F(Fragments, ClipControlAndDepthClampSetTheRangeOfDepth) {
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_ALWAYS);
  glDepthRange(0.25, 0.75);
  const auto depthAt = [](float z) {
    glClear(GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    glTranslatef(0, 0, z);
    fillViewport(kRed);
    return readDepth(5, 5);
  };
  EXPECT_NEAR(depthAt(-0.5F), 0.375, 1e-6);
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  EXPECT_NEAR(depthAt(0.5F), 0.5, 1e-6);
  EXPECT_EQ(depthAt(-0.5F), 1) << "clipped";
  glEnable(GL_DEPTH_CLAMP);
  EXPECT_NEAR(depthAt(-0.5F), 0.25, 1e-6);
  EXPECT_NEAR(depthAt(40), 0.75, 1e-6);
}

// With the alpha test on, pixels are shaded as dots; without it they go straight to spans.
TEST_F(Fragments, DepthClampHoldsForPixelsAndBitmapsOnEitherPath) {
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_ALWAYS);
  glDepthRange(0.25, 0.75);
  glEnable(GL_DEPTH_CLAMP);
  glAlphaFunc(GL_GREATER, 0);
  for (const auto alphaTest : {glDisable, glEnable}) {
    alphaTest(GL_ALPHA_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glFinish();
    const GLubyte firstBit = 0x80;
    glBitmap(1, 1, 0, 0, 0, 0, &firstBit);  // The first raster position has depth 0.
    EXPECT_EQ(readDepth(0, 0), 0.25F);
    const float far = 0.9F;
    glDrawPixels(1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &far);
    EXPECT_EQ(readDepth(0, 0), 0.75F);
  }
}

TEST_F(Fragments, HugeViewportsAndScissorBoxesAreSafe) {
  glEnable(GL_SCISSOR_TEST);
  glScissor(INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX);
  fillViewport(kRed);
  glScissor(-5, -5, INT32_MAX, INT32_MAX);
  for (const GLint start : {INT32_MIN, INT32_MAX}) {
    glViewport(start, start, INT32_MAX, INT32_MAX);
    fillViewport(kRed);
  }
  EXPECT_TRUE(isBlank(picture()));
  glViewport(0, 0, INT32_MAX, INT32_MAX);
  EXPECT_EQ(getFloats(GL_VIEWPORT)[2], getFloats(GL_MAX_VIEWPORT_DIMS)[0]);
  fillViewport(kGreen);
  EXPECT_THAT(picture(), testing::Each(kGreen));
}

}  // namespace
}  // namespace helio::test
