#include "pipelines/stage.h"

#include <cmath>
#include <numeric>

namespace helio::test {
namespace {

using Form = RetainedMesh::Form;
using Place = std::array<float, 3>;

struct StageVertex {
  Place place;
  std::array<uint8_t, 4> color;
};

constexpr GLuint kDrawFramebuffer = 1, kReadFramebuffer = 2;

Place onGrid(Choices& in, Form form, float u, float v) {
  if (form == Form::Floor) return {2 * u - 1, 2 * v - 1, 0};
  if (form == Form::Terrain) return {2 * u - 1, 2 * v - 1, u * v + in.real(-0.5F, -0.4F)};
  const float ring = std::sin(3.1416F * v) * 0.9F;
  return {ring * std::cos(6.2832F * u), ring * std::sin(6.2832F * u), std::cos(3.1416F * v) * 0.9F};
}

std::array<Place, 3> looseTriangle(Choices& in, Form form) {
  const float size = form == Form::Spikes ? 0.002F : 0.08F;
  const auto near = [&](const Place& at, float reach) -> Place {
    return {at[0] + in.real(-reach, reach), at[1] + in.real(-reach, reach),
            at[2] + in.real(-reach, reach)};
  };
  const Place center = near({}, 0.9F);
  std::array corners = {near(center, size), near(center, size), near(center, size)};
  if (form == Form::Sheets) {
    const float z = in.pick({-0.25F, 0.0F, 0.5F});
    for (Place& corner : corners) (corner = near(center, 0.5F))[2] = z;
  } else if (form == Form::Slivers) {
    corners[1] = near(center, 0.5F);
    corners[2] = near(corners[1], in.pick({1e-4F, 1e-3F, 1e-2F}));
    corners[2][2] += in.real(-0.2F, 0.2F);
  } else if (form == Form::Spikes && in.oneIn(2000)) {
    corners = {near({-0.9F, -0.9F, 0}, 0.05F), near({0.9F, -0.9F, 0.5F}, 0.05F),
               near({center[0], 0.9F, center[2]}, 0.05F)};
  } else if (form == Form::Fringe) {
    for (size_t i = 0; i < 3; ++i) corners[i][0] = in.real(0.01F, 0.06F) * (i == 0 ? -1.0F : 1.0F);
  }
  return corners;
}

GLuint newImage(const Canvas& canvas, GLenum internal, GLenum format, GLenum type) {
  GLuint name = 0;
  if (canvas.multisampled) {
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, internal, canvas.width, canvas.height);
    return name;
  }
  glGenTextures(1, &name);
  glPushAttrib(GL_TEXTURE_BIT);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(internal), canvas.width, canvas.height, 0,
               format, type, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glPopAttrib();
  return name;
}

}  // namespace

RetainedMesh::RetainedMesh(Choices& in, Form form, int triangles) {
  Choices bulk = in.spawn();
  std::vector<StageVertex> vertices;
  std::vector<uint32_t> indices;
  const auto add = [&](const Place& place) {
    vertices.push_back({place, {bulk.byte(), bulk.byte(), bulk.byte(), bulk.byte()}});
  };
  if (form <= Form::Ball) {
    const auto cells = static_cast<uint32_t>(std::ceil(std::sqrt(triangles / 2.0)));
    const auto share = [&](uint32_t i) {
      return static_cast<float>(i) / static_cast<float>(cells);
    };
    for (uint32_t at = 0, row = cells + 1; at < row * row; ++at) {
      add(onGrid(bulk, form, share(at % row), share(at / row)));
      if (at % row < cells && at / row < cells)
        indices.insert(indices.end(), {at, at + 1, at + row, at + row, at + 1, at + row + 1});
    }
  } else {
    std::array<Place, 3> corners{};
    for (int i = 0; i < triangles; ++i) {
      if (!bulk.oneIn(16)) corners = looseTriangle(bulk, form);
      for (const Place& corner : corners) add(corner);
    }
    indices.resize(vertices.size());
    std::iota(indices.begin(), indices.end(), 0);
  }
  vertices_ = static_cast<int>(vertices.size());
  indices_ = static_cast<int>(indices.size());
  glGenBuffers(2, buffers_.data());
  const auto fill = [](GLenum target, GLuint name, const auto& data) {
    glBindBuffer(target, name);
    glBufferData(target, std::ssize(std::as_bytes(std::span(data))), data.data(), GL_STATIC_DRAW);
  };
  fill(GL_ARRAY_BUFFER, buffers_[0], vertices);
  fill(GL_ELEMENT_ARRAY_BUFFER, buffers_[1], indices);
  glPushAttrib(GL_POLYGON_BIT);
  glEnable(GL_CULL_FACE);
  glCullFace(GL_FRONT_AND_BACK);
  draw();
  glPopAttrib();
}

void RetainedMesh::draw() const {
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1]);
  glVertexPointer(3, GL_FLOAT, sizeof(StageVertex), nullptr);
  glNormalPointer(GL_FLOAT, sizeof(StageVertex), nullptr);
  glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(StageVertex),
                 std::bit_cast<const void*>(offsetof(StageVertex, color)));
  glDrawElements(GL_TRIANGLES, indices_, GL_UNSIGNED_INT, nullptr);
}

void RetainedMesh::moveAVertex(Choices& in) const {
  const auto place = in.reals(-1, 1);
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
  glBufferSubData(GL_ARRAY_BUFFER, in.below(vertices_) * GLintptr{sizeof(StageVertex)},
                  sizeof(Place), place.data());
}

void Canvas::addColor() { color = newImage(*this, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE); }

void Canvas::addDepth() {
  depth = newImage(*this, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8);
}

void Canvas::bind(GLenum binding) const {
  const bool draws = binding == GL_DRAW_FRAMEBUFFER;
  glBindFramebuffer(binding, draws ? kDrawFramebuffer : kReadFramebuffer);
  const auto attach = [&](GLenum point, GLuint name) {
    multisampled ? glFramebufferRenderbuffer(binding, point, GL_RENDERBUFFER, name)
                 : glFramebufferTexture2D(binding, point, GL_TEXTURE_2D, name, 0);
  };
  attach(GL_COLOR_ATTACHMENT0, color);
  attach(GL_DEPTH_ATTACHMENT, depth);
  attach(GL_STENCIL_ATTACHMENT, hasStencil ? depth : 0);
  (draws ? glDrawBuffer : glReadBuffer)(color != 0 ? GL_COLOR_ATTACHMENT0 : GL_NONE);
}

void Canvas::drawHere() const {
  bind(GL_DRAW_FRAMEBUFFER);
  glViewport(0, 0, width, height);
}

Stage::Stage(const Choices& choices) : in_(choices) { prepareContext(); }

void Stage::prepareContext() {
  std::array<GLuint, 2> framebuffers{};
  glGenFramebuffers(2, framebuffers.data());
  for (const GLenum array : {GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_COLOR_ARRAY})
    glEnableClientState(array);
  for (const GLenum on : {GL_DEPTH_TEST, GL_COLOR_MATERIAL, GL_LIGHT0}) glEnable(on);
  for (const GLenum unit : {GL_TEXTURE1, GL_TEXTURE0}) {
    glActiveTexture(unit);
    for (GLenum axis = 0; axis < 2; ++axis) {
      glEnable(GL_TEXTURE_GEN_S + axis);
      glTexGeni(GL_S + axis, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
    }
  }
}

Canvas Stage::newCanvas(int width, int height, bool multisampled) {
  Canvas canvas = {width, height, multisampled};
  canvas.addColor();
  canvas.addDepth();
  canvas.drawHere();
  chooseClearValues();
  glClear(kAllPlanes);
  return canvas;
}

void Stage::read(const Canvas& canvas, GLbitfield plane) {
  const bool color = plane == GL_COLOR_BUFFER_BIT;
  const bool depth = plane == GL_DEPTH_BUFFER_BIT;
  if ((color ? canvas.color : canvas.depth) == 0 || !(color || depth || canvas.hasStencil)) return;
  canvas.bind(GL_READ_FRAMEBUFFER);
  const int width = canvas.width;
  const int height = canvas.height;
  Canvas resolved = {width, height};
  if (canvas.multisampled) {
    color ? resolved.addColor() : resolved.addDepth();
    resolved.bind(GL_DRAW_FRAMEBUFFER);
    glPushAttrib(GL_SCISSOR_BIT);
    glDisable(GL_SCISSOR_TEST);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, plane, GL_NEAREST);
    glPopAttrib();
    resolved.bind(GL_READ_FRAMEBUFFER);
  }
  std::vector<uint32_t> values(static_cast<size_t>(width) * height);
  const auto readAs = [&](const char* what, GLenum format, GLenum type) {
    glReadPixels(0, 0, width, height, format, type, values.data());
    transcript_.readings.push_back({what, width, std::move(values)});
  };
  if (color) {
    readAs("colour", GL_RGBA, GL_UNSIGNED_BYTE);
  } else if (depth) {
    readAs("depth", GL_DEPTH_COMPONENT, GL_FLOAT);
  } else {
    readAs("stencil", GL_STENCIL_INDEX, GL_UNSIGNED_INT);
  }
  glDeleteTextures(1, color ? &resolved.color : &resolved.depth);
}

void Stage::readCounts() {
  for (; queries_ > 0; --queries_) {
    GLuint count = 0;
    glGetQueryObjectuiv(queries_, GL_QUERY_RESULT, &count);
    transcript_.note("samples", count);
  }
}

Transcript Stage::finish() {
  readCounts();
  const GLenum error = glGetError();
  EXPECT_TRUE(error == GL_NO_ERROR || in_.hostile()) << std::hex << error;
  return std::move(transcript_);
}

void Stage::chooseCamera(float nearest) {
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  if (in_.flip()) {
    glOrtho(-1.2, 1.2, -1.2, 1.2, nearest, 7);
  } else {
    glFrustum(-0.3 * nearest, 0.3 * nearest, -0.3 * nearest, 0.3 * nearest, nearest, 7);
  }
  glTranslatef(0, 0, -4);
  glMatrixMode(GL_MODELVIEW);
}

void Stage::placeModel(float smallest, float largest) {
  glLoadIdentity();
  Call{glTranslatef, in_.real(-0.7F, 0.7F), in_.real(-0.7F, 0.7F), in_.real(-0.7F, 0.7F)};
  if (!in_.oneIn(4)) Call{glRotatef, in_.real(0, 360), in_.real(-1, 1), in_.real(-1, 1), 0.5F};
  const float size = in_.real(smallest, largest);
  glScalef(in_.oneIn(8) ? -size : size, size, size);
}

void Stage::chooseScissor(const Canvas& canvas) {
  glEnable(GL_SCISSOR_TEST);
  // Two boxes that come again, so that a clear and a draw may have the same.
  if (in_.flip()) return glScissor(in_.pick({0, 5}), 3, canvas.width * 3 / 4, canvas.height / 2);
  Call{glScissor, in_.between(-4, canvas.width / 2), in_.between(-4, canvas.height / 2),
       in_.between(0, canvas.width), in_.between(0, canvas.height)};
}

void Stage::chooseClipPlane() {
  const auto [a, b, c, d] = in_.reals(-1, 1);
  glClipPlane(GL_CLIP_PLANE0, std::array<double, 4>{a, b, c, d / 4}.data());
  glEnable(GL_CLIP_PLANE0);
}

void Stage::chooseClearValues() {
  Call{glClearColor, in_.real(), in_.real(), in_.real(), in_.real()};
  glClearDepth(in_.flip() ? 1 : in_.real(0.5F, 1));
  glClearStencil(in_.below(4));
}

void Stage::chooseCulling() {
  glEnable(GL_CULL_FACE);
  glCullFace(in_.pick({GL_FRONT, GL_BACK}));
}

void Stage::chooseStencilTest() {
  const auto operation = [&] {
    return in_.pick({GL_KEEP, GL_KEEP, GL_INCR, GL_INVERT, GL_REPLACE});
  };
  glEnable(GL_STENCIL_TEST);
  Call{glStencilFunc, in_.flip() ? GL_ALWAYS : anyComparison(), in_.below(4), 3U};
  Call{glStencilOp, operation(), operation(), operation()};
}

void Stage::chooseBlending() {
  glEnable(GL_BLEND);
  Call{glBlendFunc, in_.pick({GL_ONE, GL_SRC_ALPHA, GL_DST_COLOR, GL_ONE_MINUS_DST_ALPHA}),
       in_.pick({GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA})};
}

void Stage::chooseColorMask() {
  const bool any = in_.flip();
  Call{glColorMask, any && in_.flip(), any && in_.flip(), any, any && in_.flip()};
}

void Stage::defineNoiseTexture(GLuint name) {
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               in_.noise(256).data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

}  // namespace helio::test
