// Immediate mode, vertex arrays and evaluators.
#include <cmath>
#include <random>

#include "gl_front/front_test.h"

namespace helio::test {
namespace {

using Vertices = FrontTest;

struct ColoredVertex {
  Rgba8 color;
  Vec2 position;
};

/// A spiral, which is convex enough for any mode.
std::vector<ColoredVertex> spiral(int count) {
  std::mt19937 random(count);
  std::vector<ColoredVertex> vertices;
  for (int i = 0; i < count; ++i) {
    const float angle = 0.37F * i, radius = 0.95F - 0.9F * i / count;
    vertices.push_back({Rgba8(random()), {radius * std::cos(angle), radius * std::sin(angle)}});
  }
  return vertices;
}

void emitVertices(GLenum mode, const std::vector<ColoredVertex>& vertices) {
  glBegin(mode);
  for (const auto& [color, position] : vertices) {
    setColor(color);
    glVertex2fv(position.data());
  }
  glEnd();
}

GLuint fillBuffer(GLenum target, const void* data, size_t size) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(size), data, GL_STATIC_DRAW);
  return buffer;
}

TEST_F(Vertices, LongPrimitivesHaveNoSeams) {
  const auto vertices = spiral(6400);
  glInterleavedArrays(GL_C4UB_V2F, 0, vertices.data());
  glLineStipple(1, 0x0F3F);
  // With XOR, any primitive that is lost, repeated or wrongly coloured shows.
  glEnable(GL_COLOR_LOGIC_OP);
  glLogicOp(GL_XOR);
  glShadeModel(GL_FLAT);
  for (const bool outlined : {false, true}) {
    if (outlined) glEnable(GL_LINE_STIPPLE), glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    for (GLenum mode = GL_POINTS; mode <= GL_POLYGON; ++mode) {
      const auto expected = pictureOf([&] { glDrawArrays(mode, 0, std::ssize(vertices)); });
      EXPECT_FALSE(isBlank(expected));
      EXPECT_TRUE(pictureOf([&] { emitVertices(mode, vertices); }) == expected)
          << "mode " << mode << ", outlined " << outlined;
      const GLuint list = compileList([&] { emitVertices(mode, vertices); });
      EXPECT_TRUE(pictureOf([&] { glCallList(list); }) == expected) << "list of mode " << mode;
    }
  }
}

TEST_F(Vertices, LongPrimitivesGoOutInBoundedPieces) {
  DrawSpy spy;
  emitVertices(GL_TRIANGLE_STRIP, spiral(50000));
  uint32_t triangles = 0;
  for (const DrawSpy::Seen& draw : spy.draws) {
    EXPECT_LT(draw.count, 5000U);
    triangles += draw.count - 2;
  }
  EXPECT_EQ(triangles, 50000U - 2);
}

TEST_F(Vertices, AnAttributeThatComesLateLeavesEarlierVerticesAlone) {
  std::array<float, 39> seen{};
  glFeedbackBuffer(seen.size(), GL_4D_COLOR_TEXTURE, seen.data());
  glRenderMode(GL_FEEDBACK);
  glColor3f(1, 0, 0);
  glTexCoord2f(5, 6);
  glBegin(GL_POINTS);
  glVertex2f(0, 0);
  glTexCoord1f(7);
  glColor3f(0, 1, 0);
  glVertex3f(0.5F, 0, 0);
  glTexCoord4f(1, 2, 3, 4);
  glVertex4f(0, 1, 0, 2);
  glEnd();
  EXPECT_EQ(glRenderMode(GL_RENDER), 39);
  constexpr float kPoint = GL_POINT_TOKEN;
  EXPECT_EQ(seen, (std::array<float, 39>{kPoint, 32, 32, 0.5, 1, 1, 0, 0, 1, 5, 6, 0, 1,  //
                                         kPoint, 48, 32, 0.5, 1, 0, 1, 0, 1, 7, 0, 0, 1,  //
                                         kPoint, 32, 48, 0.5, 2, 0, 1, 0, 1, 1, 2, 3, 4}));
}

TEST_F(Vertices, MaterialsChangeWithinAPrimitive) {
  glEnable(GL_LIGHTING);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, kBlack.data());
  glPointSize(4);
  glBegin(GL_POINTS);
  for (const auto& [color, x] : {std::pair{kRed, -0.5F}, {kGreen, 0.5F}}) {
    glMaterialfv(GL_FRONT, GL_EMISSION, unpackColor(color).data());
    glVertex2f(x, 0);
  }
  glEnd();
  EXPECT_EQ(readPixel(16, 32), kRed);
  EXPECT_EQ(readPixel(48, 32), kGreen);
  glRectf(-1, -1, 1, 1);
  EXPECT_EQ(readPixel(16, 32), kGreen);
}

TEST_F(Vertices, OnlyUsableAttributesTravel) {
  DrawSpy spy;
  glRectf(0, 0, 1, 1);
  glEnable(GL_LIGHTING);
  glRectf(0, 0, 1, 1);
  ASSERT_EQ(spy.draws.size(), 2U);
  for (const auto& [draw, slot] : {std::pair{spy.draws[0], kColor}, {spy.draws[1], kNormal}}) {
    ASSERT_EQ(draw.streams.size(), 2U);
    EXPECT_EQ(draw.streams[1].slot, slot);
    EXPECT_EQ(draw.streams[1].stride, 0U);
  }
}

TEST_F(Vertices, EveryWayToDrawArraysAgrees) {
  const auto vertices = spiral(12);
  const std::array<GLushort, 6> indices = {3, 4, 5, 6, 7, 8};
  const auto expected =
      pictureOf([&] { emitVertices(GL_TRIANGLES, {vertices.begin() + 3, vertices.begin() + 9}); });
  ASSERT_FALSE(isBlank(expected));
  const std::array<GLint, 2> firsts = {3, 6}, counts = {3, 3};
  const std::array<const void*, 2> starts = {&indices[0], &indices[3]};
  const std::vector<std::function<void()>> ways = {
      [&] { glDrawArrays(GL_TRIANGLES, 3, 7); },
      [&] { glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT, indices.data()); },
      [&] { glDrawRangeElements(GL_TRIANGLES, 0, 1, 6, GL_UNSIGNED_SHORT, indices.data()); },
      [&] { glMultiDrawArrays(GL_TRIANGLES, firsts.data(), counts.data(), 2); },
      [&] {
        glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_SHORT, starts.data(), 2);
      },
      [&] { glBegin(GL_TRIANGLES), std::ranges::for_each(indices, glArrayElement), glEnd(); }};
  for (const bool buffered : {false, true}) {
    if (buffered) fillBuffer(GL_ARRAY_BUFFER, vertices.data(), 12 * sizeof(ColoredVertex));
    glInterleavedArrays(GL_C4UB_V2F, 0, buffered ? nullptr : vertices.data());
    for (size_t way = 0; way < ways.size(); ++way) {
      EXPECT_TRUE(pictureOf(ways[way]) == expected) << way;
      EXPECT_TRUE(pictureOf([&] { glCallList(compileList(ways[way])); }) == expected) << way;
    }
  }
}

TEST_F(Vertices, DrawsNeverReachPastABuffer) {
  const std::array<float, 21> numbers{};
  const std::array<GLuint, 3> indices = {0, UINT32_MAX, 2};
  const GLuint buffer = fillBuffer(GL_ARRAY_BUFFER, numbers.data(), sizeof numbers);
  fillBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.data(), sizeof indices);
  glEnableClientState(GL_VERTEX_ARRAY);
  glVertexPointer(2, GL_FLOAT, 0, nullptr);
  const auto drawAll = [] {
    glDrawArrays(GL_POINTS, 4, INT32_MAX);
    glDrawElements(GL_POINTS, INT32_MAX, GL_UNSIGNED_INT, nullptr);
    glDrawArrays(GL_POINTS, INT32_MAX, INT32_MAX);
    glDrawElements(GL_POINTS, 3, GL_UNSIGNED_INT, reinterpret_cast<void*>(-4));
  };
  glCallList(compileList(drawAll));
  DrawSpy spy;
  drawAll();
  ASSERT_EQ(spy.draws.size(), 2U);
  EXPECT_EQ(spy.draws[0].count, 6U);
  EXPECT_EQ(spy.draws[1].count, 3U);
  EXPECT_EQ(spy.draws[1].vertexCount, 10U);

  glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY);
  EXPECT_GL_ERROR(glDrawArrays(GL_POINTS, 0, 1), GL_INVALID_OPERATION);
  glVertexPointer(2, GL_FLOAT, 0, reinterpret_cast<void*>(8));
  glDeleteBuffers(1, &buffer);
  drawAll();
  EXPECT_EQ(spy.draws.size(), 2U);
}

TEST_F(Vertices, ArrayObjectsAndTheClientStackKeepArrays) {
  GLuint object = 0;
  glGenVertexArrays(1, nullptr);
  glDeleteVertexArrays(1, nullptr);
  glGenVertexArrays(1, &object);
  EXPECT_FALSE(glIsVertexArray(object));
  glBindVertexArray(object);
  glClientActiveTexture(GL_TEXTURE2);
  glTexCoordPointer(3, GL_SHORT, 10, &object);
  glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  glTexCoordPointer(1, GL_INT, 0, nullptr);
  glBindVertexArray(0);
  EXPECT_EQ(getInteger(GL_TEXTURE_COORD_ARRAY_SIZE), 4);
  glClientActiveTexture(GL_TEXTURE0);
  glPopClientAttrib();
  void* pointer = nullptr;
  glGetPointerv(GL_TEXTURE_COORD_ARRAY_POINTER, &pointer);
  EXPECT_EQ(pointer, &object);
  EXPECT_EQ(getInteger(GL_TEXTURE_COORD_ARRAY_SIZE), 3);

  glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
  glDeleteVertexArrays(1, &object);
  glPopClientAttrib();
  EXPECT_EQ(getInteger(GL_VERTEX_ARRAY_BINDING), 0);
}

TEST_F(Vertices, ACurveIsTheBezierOfItsPoints) {
  const std::array<double, 9> points = {-1, -1, 0, 0, 1, 0, 1, -1, 0};
  glCallList(compileList([&] { glMap1d(GL_MAP1_VERTEX_3, 2, 6, 3, 3, points.data()); }));
  glMap1f(GL_MAP1_COLOR_4, 2, 6, 4, 1, Color{0, 0, 1, 1}.data());
  glEnable(GL_MAP1_VERTEX_3);
  glEnable(GL_MAP1_COLOR_4);
  glMapGrid1f(4, 2, 6);
  std::array<float, 16> seen{};
  glFeedbackBuffer(seen.size(), GL_3D_COLOR, seen.data());
  glRenderMode(GL_FEEDBACK);
  glEvalMesh1(GL_POINT, 1, 2);
  EXPECT_EQ(glRenderMode(GL_RENDER), 16);
  EXPECT_EQ(seen, (std::array<float, 16>{GL_POINT_TOKEN, 16, 24, 0.5, 0, 0, 1, 1,  //
                                         GL_POINT_TOKEN, 32, 32, 0.5, 0, 0, 1, 1}));
  EXPECT_EQ(getFloats(GL_CURRENT_COLOR), kWhite);
  std::array<double, 9> read{};
  glGetMapdv(GL_MAP1_VERTEX_3, GL_COEFF, read.data());
  EXPECT_EQ(read, points);
}

TEST_F(Vertices, ARationalSurfaceGetsItsNormals) {
  // The plane z = -0.75 x, whose normal is (0.6, 0, 0.8), with uneven weights.
  const std::array<float, 16> points = {-1, -1, 0.75F,  1, -2, 2, 1.5F,   2,
                                        3,  -3, -2.25F, 3, 1,  1, -0.75F, 1};
  glMap2f(GL_MAP2_VERTEX_4, 0, 1, 8, 2, 0, 1, 4, 2, points.data());
  for (const GLenum cap : {GL_MAP2_VERTEX_4, GL_AUTO_NORMAL, GL_LIGHTING, GL_LIGHT0}) glEnable(cap);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, kBlack.data());
  glMaterialfv(GL_FRONT, GL_DIFFUSE, kWhite.data());
  glMapGrid2f(3, 0, 1, 5, 0, 1);
  glEvalMesh2(GL_FILL, 0, 3, 0, 5);
  for (const Rgba8 pixel : picture()) ASSERT_TRUE(colorNear(pixel, 0xFFCCCCCC));
}

}  // namespace
}  // namespace helio::test
