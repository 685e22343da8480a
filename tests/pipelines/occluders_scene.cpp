// Shadow maps of retained meshes, looked up from surfaces that pass through them and lie on them.
#include "pipelines/stage.h"

namespace helio::test {
namespace {

class OccludersScene : Stage {
 public:
  explicit OccludersScene(const Choices& choices) : Stage(choices) {
    const int side = in_.oneIn(8) ? 140 : in_.between(24, 56);
    picture_ = newCanvas(side, side, false);
  }

  Transcript playUnfit() {
    // Edge values would overflow in the leaves that hold the spikes.
    newMap(4096, 32);
    glViewport(0, -3000, 4096, 4096);
    castInPlace({in_, Form::Spikes, 17000}, 1);
    // Triangles so large are better binned.
    newMap(4096, 32);
    castInPlace({in_, Form::Terrain, 130}, 1);
    // Nearly every leaf lies over every texel.
    newMap(8, 8);
    glViewport(-4, -4, 16, 16);
    castInPlace({in_, Form::Sheets, 8000}, 12);
    return finish();
  }

  Transcript playFrames(int steps) {
    const auto side = [&] { return in_.oneIn(3) ? in_.between(257, 560) : in_.between(16, 140); };
    const int width = side();
    newMap(width, side());
    for (int i = 0; i < 3; ++i) {
      using enum Form;
      const Form form = in_.pick({Floor, Terrain, Terrain, Ball, Flakes, Slivers, Slivers, Sheets});
      meshes_.emplace_back(in_, form,
                           form == Sheets || form == Floor ? in_.pick({1, 2, 40, 70})
                                                           : in_.pick({65, 130, 512, 513, 1500}));
    }
    for (int i = 0; i < steps / 8; ++i) {
      transcript_.steps.push_back("frame");
      castShadows();
      for (int views = in_.pick({1, 1, 2}); views > 0; --views) lookUpShadows();
      if (in_.oneIn(12)) read(map_, GL_DEPTH_BUFFER_BIT);
      if (in_.oneIn(12)) meshes_[0].moveAVertex(in_);
    }
    return finish();
  }

 private:
  using Form = RetainedMesh::Form;
  using Matrix = std::array<float, 16>;

  struct Caster {
    const RetainedMesh* mesh;
    Matrix matrix;
  };

  void newMap(int width, int height) {
    map_ = {.width = width, .height = height, .hasStencil = false};
    map_.addDepth();
    map_.drawHere();
  }

  void castInPlace(const RetainedMesh& mesh, int times) {
    glClearDepth(1);
    glClear(GL_DEPTH_BUFFER_BIT);
    for (const GLenum mode : {GL_PROJECTION, GL_MODELVIEW}) {
      glMatrixMode(mode);
      glLoadIdentity();
    }
    glGetFloatv(GL_PROJECTION_MATRIX, light_.data());
    glScalef(1, 1, 0.5F);
    for (int i = 0; i < times; ++i) mesh.draw();
    for (int views = 0; views < 3; ++views) lookUpShadows();
  }

  void castShadows() {
    map_.drawHere();
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    reversed_ = in_.oneIn(3);
    glClearDepth(in_.oneIn(8) ? in_.real() : reversed_ ? 0 : 1);
    if (!in_.oneIn(16)) glClear(GL_DEPTH_BUFFER_BIT);
    chooseCamera(in_.pick({0.1F, 1.0F, 1.0F, 3.5F}));
    glGetFloatv(GL_PROJECTION_MATRIX, light_.data());
    casters_.clear();
    for (int count = in_.oneIn(12) ? in_.pick({0, 12}) : in_.between(1, 3); count > 0; --count) {
      glPushAttrib(GL_ALL_ATTRIB_BITS);
      chooseCasting();
      Caster caster = {&meshes_[in_.below(static_cast<int>(meshes_.size()))], {}};
      placeModel(0.2F, caster.mesh == &meshes_[0] ? 1.5F : 1);
      if (in_.oneIn(16)) glScalef(in_.pick({1e-4F, 3.0F}), 1, 1);
      glGetFloatv(GL_MODELVIEW_MATRIX, caster.matrix.data());
      casters_.emplace_back(caster).mesh->draw();
      glPopAttrib();
    }
    glPopAttrib();
  }

  void chooseCasting() {
    glDepthFunc(in_.oneIn(32) ? anyComparison() : towardsLight());
    if (in_.oneIn(3)) chooseCulling();
    if (in_.oneIn(12)) chooseScissor(map_);
    if (in_.oneIn(16)) chooseClipPlane();
    if (in_.oneIn(8)) {
      Call{glDepthRange, in_.flip() ? 0 : in_.real(), in_.real()};
      enableIf(GL_DEPTH_CLAMP, in_.flip());
    }
    if (in_.oneIn(12)) glViewport(-9, 7, map_.width, map_.height * 2);
    if (in_.oneIn(24)) glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    const auto away = [&](float size) { return in_.oneIn(6) != reversed_ ? -size : size; };
    enableIf(GL_POLYGON_OFFSET_FILL, in_.flip());
    Call{glPolygonOffset, away(in_.pick({0.0F, 1.0F, 8.0F})), away(in_.pick({0.0F, 4.0F, 1e6F}))};
  }

  GLenum towardsLight() {
    return reversed_ ? in_.pick({GL_GREATER, GL_GEQUAL}) : in_.pick({GL_LESS, GL_LEQUAL});
  }

  void chooseSampling() {
    const auto set = [](GLenum name, GLenum value) {
      glTexParameteri(GL_TEXTURE_2D, name, static_cast<GLint>(value));
    };
    glBindTexture(GL_TEXTURE_2D, map_.depth);
    glEnable(GL_TEXTURE_2D);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    const GLenum filter = in_.pick({GL_NEAREST, GL_LINEAR});
    const GLenum wrap = in_.pick({GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_REPEAT});
    for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) set(name, filter);
    for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) set(name, wrap);
    set(GL_TEXTURE_COMPARE_MODE, in_.oneIn(10) ? GL_NONE : GL_COMPARE_R_TO_TEXTURE);
    set(GL_TEXTURE_COMPARE_FUNC, in_.oneIn(10) ? anyComparison() : towardsLight());
    glLoadIdentity();
    for (GLenum axis = 0; axis < 4; ++axis) {
      std::array<float, 4> plane{};
      plane[axis] = 1;
      glEnable(GL_TEXTURE_GEN_S + axis);
      glTexGeni(GL_S + axis, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR);
      glTexGenfv(GL_S + axis, GL_EYE_PLANE, plane.data());
    }
    glMatrixMode(GL_TEXTURE);
    glLoadIdentity();
    glTranslatef(0.5F, 0.5F, 0.5F);
    glScalef(0.5F, 0.5F, 0.5F);
    glMultMatrixf(light_.data());
    glMatrixMode(GL_MODELVIEW);
  }

  void lookUpShadows() {
    picture_.drawHere();
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glClear(kAllPlanes);
    chooseSampling();
    chooseCamera(1);
    // A caster that receives its own shadow makes the closest comparisons.
    for (const Caster& caster : std::span(casters_).first(std::min<size_t>(casters_.size(), 2))) {
      glLoadMatrixf(caster.matrix.data());
      caster.mesh->draw();
    }
    glLoadIdentity();
    glTranslatef(0, 0, in_.real(-1, 1));
    glRotatef(in_.real(-40, 40), 1, 1, 0);
    glRectf(-2, -2, 2, 2);
    glPopAttrib();
    read(picture_, GL_COLOR_BUFFER_BIT);
  }

  Canvas map_, picture_;
  std::vector<RetainedMesh> meshes_;
  std::vector<Caster> casters_;
  Matrix light_{};
  bool reversed_ = false;
};

}  // namespace

Transcript playOccluders(const Choices& choices, int steps) {
  return OccludersScene(choices).playFrames(steps);
}

Transcript playUnfitOccluders(const Choices& choices, int /*steps*/) {
  return OccludersScene(choices).playUnfit();
}

}  // namespace helio::test
