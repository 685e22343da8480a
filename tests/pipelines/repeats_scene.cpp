// Multi-pass rendering: rounds of the same meshes in the same places, each in a state of its own.
#include "pipelines/stage.h"

namespace helio::test {
namespace {

class RepeatsScene : Stage {
 public:
  explicit RepeatsScene(const Choices& choices) : Stage(choices) {
    const bool multisampled = in_.oneIn(3);
    const int width = in_.between(30, multisampled ? 70 : 140);
    canvas_ = newCanvas(width, in_.between(30, 70), multisampled);
    for (const GLenum unit : {GL_TEXTURE1, GL_TEXTURE0}) {
      glActiveTexture(unit);
      defineNoiseTexture(unit);
    }
  }

  Transcript playFrames(int steps) {
    for (int i = 0; i < 3; ++i) {
      const Form form = in_.pick({Form::Terrain, Form::Ball, Form::Flakes, Form::Slivers});
      meshes_.emplace_back(in_, form, in_.pick({100, 255, 256, 400}));
    }
    meshes_.emplace_back(in_, Form::Sheets, 40);
    for (int i = 0; i < steps / 12; ++i) frame();
    return finish();
  }

  Transcript playFullLogs() {
    canvas_ = newCanvas(64, 64, false);
    meshes_.emplace_back(in_, Form::Flakes, 256);
    meshes_.emplace_back(in_, Form::Sheets, 1500);
    meshes_.emplace_back(in_, Form::Flakes, 10000);
    // This one's hits fit in a log, but not in one list.
    meshes_.emplace_back(in_, Form::Sheets, 500);
    chooseCamera(2);
    // The second round is in the opposite order, so that each model is a run of its own.
    std::vector<Model> models(36);
    for (Model& model : models) model = newModel(0);
    twoRounds(models);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glMatrixMode(GL_MODELVIEW);
    for (const int mesh : {1, 2, 3}) {
      // Flattened, so that its fragments tie and all are hits.
      const Model filling = {&meshes_[mesh], {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
      twoRounds({newModel(0), filling, newModel(0)});
    }
    return finish();
  }

  // A clipped triangle with the last texture unit takes the most room for the least work.
  Transcript playWaves() {
    meshes_.emplace_back(in_, Form::Fringe, 1000);
    glActiveTexture(GL_TEXTURE7);
    defineNoiseTexture(GL_TEXTURE7);
    glEnable(GL_TEXTURE_2D);
    glClipPlane(GL_CLIP_PLANE0, std::array<double, 4>{1, 0, 0, 0}.data());
    glEnable(GL_CLIP_PLANE0);
    glClearDepth(1);
    glDepthFunc(GL_LEQUAL);
    // Never cleared, so that nothing has yet taught the context to store more than is asked for.
    canvas_ = {.width = 40, .height = 130};
    canvas_.addColor();
    canvas_.addDepth();
    // The pass closes with nothing asked of it, and its depth is cleared before its colour is read.
    drawFringes(20, 20);
    read(canvas_, GL_STENCIL_BUFFER_BIT);
    canvas_.drawHere();
    glClear(GL_DEPTH_BUFFER_BIT);
    read(canvas_, GL_COLOR_BUFFER_BIT);
    // Rounds and depth go from wave to wave, though only colour is asked for.
    drawFringes(70, 10);
    readAll();
    return finish();
  }

 private:
  using Form = RetainedMesh::Form;

  struct Model {
    const RetainedMesh* mesh;
    std::array<float, 16> matrix;
  };

  Model newModel(int mesh) {
    placeModel(0.5F, 1.3F);
    Model model = {&meshes_[mesh], {}};
    glGetFloatv(GL_MODELVIEW_MATRIX, model.matrix.data());
    return model;
  }

  static void draw(const Model& model) {
    glLoadMatrixf(model.matrix.data());
    model.mesh->draw();
  }

  void frame() {
    transcript_.steps.push_back("frame");
    canvas_.drawHere();
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    reversed_ = in_.oneIn(3);
    chooseClearValues();
    if (reversed_) glClearDepth(0);
    if (!in_.oneIn(8)) glClear(kAllPlanes);
    chooseCamera(in_.pick({2.0F, 2.0F, 3.8F}));
    if (in_.oneIn(3)) choosePlacement();
    rounds();
    glPopAttrib();
    const int first = in_.pick({0, 0, 1, 2});
    for (int i = 0, count = in_.between(1, 3); i < count; ++i)
      read(canvas_, kPlaneBits[(first + i) % 3]);
  }

  void rounds() {
    std::vector<Model> models;
    for (int count = in_.between(1, 3); count > 0; --count)
      models.push_back(!models.empty() && in_.oneIn(8) ? models[0] : newModel(in_.below(3)));
    const bool many = in_.oneIn(10);
    if (!many && in_.flip()) models.push_back(newModel(3));
    const int count = many ? in_.between(16, 20) : in_.between(2, 5);
    for (int round = 0; round < count; ++round) {
      glPushAttrib(GL_ALL_ATTRIB_BITS);
      chooseShading(round);
      if (in_.oneIn(round == 0 ? 6 : 3)) chooseOddTest();
      if (in_.oneIn(8)) choosePlacement();
      const auto drawAll = [&] {
        for (const Model& model : models) {
          if (in_.oneIn(4)) glLightfv(GL_LIGHT0, GL_DIFFUSE, in_.reals().data());
          if (in_.oneIn(32)) chooseOddTest();
          if (!in_.oneIn(32)) draw(model);
        }
      };
      in_.oneIn(24) ? countSamples(drawAll) : drawAll();
      glPopAttrib();
      if (in_.flip()) interrupt();
    }
  }

  void readAll() {
    for (const GLbitfield plane : kPlaneBits) read(canvas_, plane);
  }

  void twoRounds(std::vector<Model> models) {
    canvas_.drawHere();
    glClear(kAllPlanes);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glDepthFunc(GL_LEQUAL);
    for (const Model& model : models) draw(model);
    std::reverse(models.begin(), models.end());
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (const Model& model : models) draw(model);
    glPopAttrib();
    readAll();
  }

  void drawFringes(int draws, int places) {
    canvas_.drawHere();
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_BLEND);
    for (int i = 0; i < draws; ++i) {
      const auto place = static_cast<float>(i % places);
      glLoadIdentity();
      glRotatef(place * 17, 1, 0, 0);
      glScalef(2, 0.7F, 0.7F);
      if (i >= places) chooseBlending();
      meshes_[0].draw();
    }
  }

  void chooseShading(int round) {
    glDepthFunc(round != 0 && in_.oneIn(3) ? GL_EQUAL : reversed_ ? GL_GEQUAL : GL_LEQUAL);
    glDepthMask(round == 0 || in_.flip());
    if (round != 0 && in_.oneIn(6)) {
      glDepthFunc(in_.pick({GL_LESS, GL_LEQUAL, GL_GEQUAL, GL_GREATER}));
      glDepthMask(GL_FALSE);
    }
    if (in_.oneIn(4) == (round == 0)) chooseBlending();
    enableIf(GL_LIGHTING, in_.flip());
    glLightfv(GL_LIGHT0, GL_POSITION, in_.reals(-1, 1).data());
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, in_.below(2));
    // Added light, of which whole groups of triangles get none.
    if (round != 0 && in_.oneIn(4)) {
      glEnable(GL_BLEND);
      glBlendFunc(GL_ONE, GL_ONE);
      glLightModelfv(GL_LIGHT_MODEL_AMBIENT, std::array<float, 4>{}.data());
    }
    if (in_.oneIn(8)) glShadeModel(GL_FLAT);
    for (const GLenum unit : {GL_TEXTURE1, GL_TEXTURE0}) {
      glActiveTexture(unit);
      enableIf(GL_TEXTURE_2D, in_.oneIn(3));
    }
    enableIf(GL_ALPHA_TEST, in_.oneIn(round == 0 ? 12 : 4));
    glAlphaFunc(GL_GREATER, in_.real(0, 0.6F));
  }

  // State that bears on whether a round may take its hits from another.
  void chooseOddTest() {
    switch (canvas_.multisampled && in_.oneIn(3) ? 4 : in_.below(8)) {
      case 0: return glDisable(GL_DEPTH_TEST);
      case 1: return glDepthMask(GL_FALSE);
      case 2: return chooseStencilTest();
      case 3: return chooseColorMask();
      case 4:
        glSampleCoverage(0.5F, in_.flip());
        return glEnable(in_.pick({GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_COVERAGE}));
      default: return glDepthFunc(anyComparison());
    }
  }

  // State that bears on where triangles land.
  void choosePlacement() {
    if (canvas_.multisampled && in_.flip()) return glDisable(GL_MULTISAMPLE);
    switch (in_.below(6)) {
      case 0: return chooseScissor(canvas_);
      case 1: return chooseCulling();
      case 2:
        Call{glDepthRange, in_.real(0, 0.4F), in_.real(0.6F, 1)};
        return enableIf(GL_DEPTH_CLAMP, in_.flip());
      case 3:
        Call{glPolygonOffset, in_.real(-2, 2), in_.real(-9, 9)};
        return glEnable(GL_POLYGON_OFFSET_FILL);
      default: glLoadIdentity(); return chooseClipPlane();
    }
  }

  void interrupt() {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    if (in_.oneIn(4)) {
      if (in_.flip()) chooseScissor(canvas_);
      glClearDepth(in_.real());
      glClear(kPlaneBits[in_.pick({0, 1, 1, 1, 2})]);
    } else {
      chooseShading(0);
      enableIf(GL_ALPHA_TEST, in_.flip());
      if (in_.oneIn(4)) glDepthFunc(in_.pick({GL_ALWAYS, GL_NOTEQUAL, GL_LESS, GL_GREATER}));
      draw(newModel(in_.below(4)));
    }
    glPopAttrib();
  }

  Canvas canvas_;
  std::vector<RetainedMesh> meshes_;
  bool reversed_ = false;
};

}  // namespace

Transcript playRepeatedDraws(const Choices& choices, int steps) {
  return RepeatsScene(choices).playFrames(steps);
}

Transcript playFullLogs(const Choices& choices, int /*steps*/) {
  return RepeatsScene(choices).playFullLogs();
}

Transcript playWaves(const Choices& choices, int /*steps*/) {
  return RepeatsScene(choices).playWaves();
}

}  // namespace helio::test
