// Figures captured from OpenGL, against the picture that the program itself reads back.
#include <cmath>
#include <filesystem>
#include <functional>
#include <random>

#include "support/gl_test.h"
#include "viewers.h"

namespace helio::test {
namespace {

constexpr int kWidth = 200, kHeight = 150;

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  float operator()(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8) / (1 << 24);
  }
  void color(float alpha = 1) {
    glColor4fv(Color{(*this)(0, 1), (*this)(0, 1), (*this)(0, 1), alpha}.data());
  }

  /// Primitives of `corners` vertices each, which cut through each other and the view volume.
  void scatter(GLenum mode, int count, int corners, bool smooth = false, float alpha = 1) {
    glBegin(mode);
    for (int i = 0; i < count; ++i) {
      const Vec3 middle = {(*this)(-1, 1), (*this)(-1, 1), (*this)(-0.6F, 0.6F)};
      for (int corner = 0; corner < corners; ++corner) {
        if (smooth || corner == 0) color(alpha);
        Vec3 at = middle;
        for (float& coordinate : at) coordinate += (*this)(-0.6F, 0.6F);
        glVertex3fv(at.data());
      }
    }
    glEnd();
  }

 private:
  std::mt19937 engine_;
};

void usePerspective() {
  glMatrixMode(GL_PROJECTION);
  glFrustum(-0.5, 0.5, -0.4, 0.4, 1, 5);
  glMatrixMode(GL_MODELVIEW);
  glTranslatef(0, 0, -2);
}

void useBlending() {
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void rectangleAt(float z, float x0, float y0, float x1, float y1) {
  glPushMatrix();
  glTranslatef(0, 0, z);
  glRectf(x0, y0, x1, y1);
  glPopMatrix();
}

/// It is 300 by 200, and cleared.
GLuint drawToNewFramebuffer() {
  GLuint framebuffer = 0;
  std::array<GLuint, 2> buffers{};
  glGenFramebuffers(1, &framebuffer);
  glGenRenderbuffers(2, buffers.data());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  for (const int i : {0, 1}) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
    glRenderbufferStorage(GL_RENDERBUFFER, i == 0 ? GL_RGBA8 : GL_DEPTH_COMPONENT24, 300, 200);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER,
                              i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              buffers[i]);
  }
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  return framebuffer;
}

/// A wavy sheet over the whole view. `paint` is called before each vertex, with its x and y.
void drawSheet(int cells, const std::function<void(float, float)>& paint) {
  for (int row = 0; row < cells; ++row) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int i = 0; i < 2 * cells + 2; ++i) {
      const int column = i / 2;
      const float u = 3.0F * column / cells - 1.5F;
      const float v = 3.0F * (row + i % 2) / cells - 1.5F;
      paint(u, v);
      glVertex3f(u + 0.13F * v, v + 0.1F * std::sin(3 * u),
                 0.3F * std::sin(4 * u) * std::cos(3 * v));
    }
    glEnd();
  }
}

class GlFigure : public FigureTest {
 protected:
  /// A context whose first frame goes to the file.
  std::unique_ptr<Offscreen> openContext(int samples = 1) {
    static int frames = 0;  // They are counted over the whole process.
    setenv("HELIO_CAPTURE", file.c_str(), 1);
    setenv("HELIO_FRAME", std::to_string(++frames).c_str(), 1);
    auto offscreen = std::make_unique<Offscreen>(
        kWidth, kHeight,
        gl::ContextOptions{.visual = {.depth = true, .stencil = true, .samples = samples}});
    unsetenv("HELIO_CAPTURE");
    return offscreen;
  }

  /// Draws on white, with the depth test on. Returns what the program sees.
  Pixels capture(const std::function<void()>& draw, int samples = 1) {
    const auto offscreen = openContext(samples);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    draw();
    const std::vector<Rgba8> rows = readPixels(0, 0, kWidth, kHeight);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    Pixels picture = {kWidth, kHeight};
    for (auto end = rows.end(); end != rows.begin(); end -= kWidth)
      picture.values.insert(picture.values.end(), end - kWidth, end);
    return picture;
  }

  void expectVectors(const std::function<void()>& draw, int samples = 1) {
    EXPECT_TRUE(looksLike(file, capture(draw, samples)));
    EXPECT_FALSE(embedsImage(file));
  }

  void expectRandomScenes(unsigned count, const std::function<void(Dice&)>& draw) {
    for (unsigned seed = 0; seed < count && !HasFailure(); ++seed) {
      SCOPED_TRACE("seed " + std::to_string(seed));
      Dice dice(seed);
      expectVectors([&] {
        if (seed % 2 == 1) usePerspective();
        draw(dice);
      });
    }
  }

  /// `draw` is declined. It has vectors behind it, through it and in front, drawn before and after.
  void expectEmbedded(const std::function<void(Dice&)>& draw) {
    Dice dice(7);
    const Pixels picture = capture([&] {
      dice.scatter(GL_TRIANGLES, 10, 3);
      glPushAttrib(GL_ALL_ATTRIB_BITS);
      draw(dice);
      glPopAttrib();
      dice.scatter(GL_TRIANGLES, 10, 3);
    });
    EXPECT_TRUE(looksLike(file, picture));
    EXPECT_TRUE(embedsImage(file));
    if (GetParam() == "svg") {
      EXPECT_GT(occurrences(file, "fill:rgb"), 5);
    }
  }
};

TEST_P(GlFigure, RandomTrianglesThatIntersect) {
  expectRandomScenes(2, [](Dice& dice) { dice.scatter(GL_TRIANGLES, 80, 3); });
}

TEST_P(GlFigure, RandomSmoothTrianglesInFog) {
  expectRandomScenes(2, [](Dice& dice) {
    glEnable(GL_FOG);
    glFogf(GL_FOG_DENSITY, 0.3F);
    dice.scatter(GL_TRIANGLES, 8, 3, true);
  });
}

TEST_P(GlFigure, RandomLinesAndPointsAmongTriangles) {
  expectRandomScenes(2, [](Dice& dice) {
    glLineWidth(2);
    glPointSize(4);
    for (int round = 0; round < 2; ++round) {
      dice.scatter(GL_LINES, 12, 2, round == 1);
      dice.scatter(GL_POINTS, 30, 1);
      dice.scatter(GL_TRIANGLES, 12, 3);
    }
  });
}

TEST_P(GlFigure, RandomDepthAndBlendState) {
  expectRandomScenes(4, [](Dice& dice) {
    useBlending();
    for (int round = 0; round < 12; ++round) {
      (dice(0, 1) < 0.85F ? glEnable : glDisable)(GL_DEPTH_TEST);
      glDepthMask(dice(0, 1) < 0.7F);
      const bool paints = dice(0, 1) < 0.85F;
      glColorMask(paints, paints, paints, paints);
      if (dice(0, 1) < 0.1F) glClear(GL_DEPTH_BUFFER_BIT);
      dice.scatter(GL_TRIANGLES, 4, 3, false, dice(0, 1) < 0.4F ? 0.5F : 1);
      if (paints) dice.scatter(GL_LINES, 1, 2);
    }
  });
}

TEST_P(GlFigure, ACycleOfOverlapsWithReversedDepthAndSamples) {
  const auto draw = [] {
    glClearDepth(0);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDepthFunc(GL_GEQUAL);
    for (int i = 0; i < 3; ++i) {
      glRotatef(120, 0, 0, 1);
      glColor3f(i == 0, i == 1, i == 2);
      glBegin(GL_TRIANGLES);
      glVertex3f(-0.9F, -0.7F, -0.5F);
      glVertex3f(-0.9F, 0, -0.5F);
      glVertex3f(1.4F, -0.3F, 0.5F);
      glEnd();
    }
  };
  expectVectors(draw, 4);
}

TEST_P(GlFigure, StripsStopAtTheViewportAndTheScissorBox) {
  expectVectors([] {
    glViewport(20, 30, 110, 90);
    drawSheet(5, [](float u, float v) { glColor3f(0.5F + u / 4, 0.2F, 0.5F + v / 4); });
    glViewport(100, 0, 100, 100);
    glEnable(GL_SCISSOR_TEST);
    glScissor(110, 10, 70, 60);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLineWidth(3);
    glLineStipple(3, 0x0F0F);
    glEnable(GL_LINE_STIPPLE);
    Dice(1).scatter(GL_LINE_STRIP, 6, 1);
  });
}

TEST_P(GlFigure, LinesOnASurfaceAreWholeAndThoseBehindItAreGone) {
  capture([] {
    glRotatef(40, 1, 1, 0);
    glLineWidth(3);
    glColor3f(0, 1, 0);
    glRectf(-3, -3, 3, 3);
    glRotatef(-45, 0, 0, 1);
    glBegin(GL_LINES);
    for (const float z : {0.0F, 0.02F}) {
      glColor3f(z == 0, 0, z != 0);
      glVertex3f(-0.9F, -0.5F + 10 * z, z);
      glVertex3f(0.9F, 0.5F + 10 * z, z);
    }
    glEnd();
  });
  const Pixels shown = view(file, 2);
  const auto count = [&](Rgba8 color) {
    return std::count(shown.values.begin(), shown.values.end(), color);
  };
  EXPECT_GT(count(kRed), 1200);  // The line is 320 by 6 pixels here.
  EXPECT_EQ(count(kBlue), 0);
  if (GetParam() == "svg") {
    EXPECT_EQ(occurrences(file, "stroke-width:3;"), 1);
  }
}

TEST_P(GlFigure, BroadLinesAndPointsAreHalfBuriedInTheirSurface) {
  expectVectors([] {
    glLineWidth(5);
    glPointSize(10);
    for (const GLenum mode : {GL_POINT, GL_LINE, GL_FILL}) {
      glPolygonMode(GL_FRONT_AND_BACK, mode);
      drawSheet(6, [&](float, float) { glColor3f(mode == GL_POINT, mode == GL_LINE, 0); });
    }
  });
}

TEST_P(GlFigure, AFineSurfaceThatFoldsOverItselfIsAMeshOnlyIfItsShadingIsSteep) {
  for (const float waves : {0.3F, 5.0F}) {
    expectVectors([&] {
      glScalef(1, 1, 0.5F);
      glRotatef(60, 1, 0.3F, 0);
      glScalef(0.7F, 0.7F, 1);
      drawSheet(64, [&](float u, float v) {
        glColor3f(0.5F + 0.4F * std::sin(waves * u), 0.2F, 0.5F + v / 8);
      });
    });
    if (GetParam() != "svg") {
      EXPECT_EQ(occurrences(file, "/ShadingType 7") != 0, waves > 1) << waves;
    }
  }
}

TEST_P(GlFigure, NothingShowsBetweenNeighbours) {
  for (const GLenum shading : {GL_FLAT, GL_SMOOTH}) {
    Dice dice(3);
    capture([&] {
      glShadeModel(shading);
      drawSheet(16, [&](float, float) { glColor3f(dice(0.2F, 0.5F), dice(0.2F, 0.3F), 0); });
    });
    for (const int zoom : {1, 5}) {
      const std::vector<Rgba8> shown = view(file, zoom).values;
      // The white page would add blue, and a hole would take away alpha.
      const auto leaks = [](Rgba8 pixel) { return (pixel >> 16 & 255) > 8 || pixel >> 24 < 247; };
      EXPECT_EQ(std::count_if(shown.begin(), shown.end(), leaks), 0) << "zoom " << zoom;
    }
  }
}

TEST_P(GlFigure, HiddenPrimitivesAndInnerEdgesTakeNoRoom) {
  capture([] {
    glColor3f(1, 0, 0);
    glRectf(-1, -1, 1, 1);
  });
  const size_t plain = contentsOf(file).size();
  capture([] {
    glPushMatrix();
    glTranslatef(0, 0, 0.7F);
    glScalef(1, 1, 0.2F);
    Dice(0).scatter(GL_TRIANGLES, 500, 3, true);
    Dice(1).scatter(GL_LINES, 100, 2);
    glPopMatrix();
    drawSheet(60, [](float, float) { glColor3f(1, 0, 0); });
  });
  EXPECT_LT(contentsOf(file).size(), plain + 100);
}

TEST_P(GlFigure, FollowsAFramebufferObjectThroughABlit) {
  expectVectors([] {
    const GLuint framebuffer = drawToNewFramebuffer();
    Dice(5).scatter(GL_TRIANGLES, 30, 3);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(10, 10, 170, 130, 30, 140, 190, 20, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    Dice(6).scatter(GL_TRIANGLES, 3, 3);
  });
}

TEST_P(GlFigure, ASwapOfAWindowThatWasNeverDrawnToIsNoFrame) {
  const auto offscreen = openContext();
  glBindFramebuffer(GL_READ_FRAMEBUFFER, drawToNewFramebuffer());
  glRectf(-1, -1, 1, 1);
  gl::endFrame(*offscreen->drawable);
  readPixels(10, 10, 40, 30);
  EXPECT_TRUE(looksLike(file, {40, 30, std::vector(1200, kOpaqueWhite)}));
}

TEST_P(GlFigure, StacksOfFacetsAtOneDepth) {
  expectVectors([] {
    Dice dice(4);
    useBlending();
    glDepthFunc(GL_LEQUAL);
    for (int i = 0; i < 300; ++i) {
      dice.color(i < 40 ? 0.1F : 1);
      i < 40 ? rectangleAt(0, -0.9F, -0.9F, 0.5F, 0.5F)
             : rectangleAt(0.5F, -0.5F, -0.5F, 0.9F, 0.9F);
    }
  });
}

TEST_P(GlFigure, ATranslucentSmoothSurfaceHasNoSeams) {
  expectVectors([] {
    useBlending();
    drawSheet(12, [](float u, float v) {
      glColor4f(0.3F + 0.3F * std::sin(9 * u + 5 * v), 0.1F, 0, 0.8F);
    });
  });
}

TEST_P(GlFigure, EmbedsTextures) {
  expectEmbedded([](Dice&) {
    const std::array texels = {kRed, kGreen, kBlue, kOpaqueWhite};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glEnable(GL_TEXTURE_2D);
    glColor3f(1, 1, 1);
    drawSheet(4, glTexCoord2f);
  });
}

TEST_P(GlFigure, EmbedsWhatTheStencilTestLetsThrough) {
  expectEmbedded([](Dice& dice) {
    glEnable(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    rectangleAt(0.5F, -0.6F, -0.6F, 0.6F, 0.6F);
    glStencilFunc(GL_EQUAL, 1, 255);
    dice.scatter(GL_TRIANGLES, 30, 3);
  });
}

TEST_P(GlFigure, EmbedsBitmapsAndLogicOperations) {
  expectEmbedded([](Dice&) {
    const std::vector<GLubyte> bits(size_t{8} * 64, 0xF0);
    glRasterPos3f(-0.8F, -0.5F, -0.1F);
    glBitmap(64, 64, 0, 0, 0, 0, bits.data());
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(GL_INVERT);
    rectangleAt(0, 0, -0.7F, 0.8F, 0.7F);
  });
}

TEST_P(GlFigure, SurvivesNumbersThatAreNot) {
  expectVectors([] {
    Dice dice(2);
    dice.scatter(GL_TRIANGLES, 5, 3);
    for (const GLenum mode : {GL_TRIANGLES, GL_LINE_LOOP, GL_POINTS}) {
      for (const float wild : {NAN, INFINITY, 1e38F, 1e-42F}) {
        glBegin(mode);
        glColor3f(wild, 0, 0);
        for (int i = 0; i < 3; ++i) glVertex3f(wild, wild * i, 0);
        glEnd();
      }
    }
  });
}

TEST_P(GlFigure, AFileThatCannotBeWrittenLeavesTheProgramItsPicture) {
  file = folder + "/absent/figure." + GetParam();
  testing::internal::CaptureStderr();
  EXPECT_EQ(capture([] {}).at(0, 0), kOpaqueWhite);
  EXPECT_NE(testing::internal::GetCapturedStderr().find("cannot write"), std::string::npos);
  EXPECT_TRUE(std::filesystem::is_empty(folder));
}

INSTANTIATE_TEST_SUITE_P(, GlFigure, kEveryFormat, formatName);

}  // namespace
}  // namespace helio::test
