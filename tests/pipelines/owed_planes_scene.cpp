// Two contexts draw frames into canvases that share images, and read only some planes, some late.
#include "pipelines/stage.h"

namespace helio::test {
namespace {

class OwedPlanesScene : Stage {
 public:
  explicit OwedPlanesScene(const Choices& choices) : Stage(choices) {
    prepareContext();
    const int width = in_.between(20, 140);
    const int height = in_.between(20, 90);
    for (const bool multisampled : {false, true}) {
      const Canvas first = newCanvas(width, height, multisampled);
      Canvas second = newCanvas(width, height, multisampled);
      canvases_.insert(canvases_.end(), {first, second});
      second.depth = first.depth;
      canvases_.push_back(second);
      (in_.flip() ? second.color : second.depth) = 0;
      second.hasStencil = in_.flip();
      canvases_.push_back(second);
    }
    canvases_.push_back(newCanvas(width + 30, height + 9, false));
    // One image is larger than the other, and so is only partly drawn to.
    Canvas uneven = canvases_[0];
    const auto image = in_.pick({&Canvas::color, &Canvas::depth, &Canvas::depth});
    uneven.*image = canvases_.back().*image;
    canvases_.push_back(uneven);
    defineNoiseTexture(kNoise);
    for (int i = 0; i < 2; ++i) meshes_.push_back(newMesh());
  }

  Transcript play(int steps) {
    using Scene = OwedPlanesScene;
    static constexpr auto kSteps = std::to_array<Step<Scene>>({{"frame", &Scene::frame, 10},
                                                               {"clear", &Scene::clear, 4},
                                                               {"draw", &Scene::draw, 4},
                                                               {"read", &Scene::readOne, 7},
                                                               {"blit", &Scene::blit, 5},
                                                               {"move", &Scene::changeCanvas, 5},
                                                               {"context", &Scene::swapContexts, 1},
                                                               {"change", &Scene::changeInputs, 2},
                                                               {"count", &Scene::countOnly, 1},
                                                               {"pixels", &Scene::copyPixels, 1}});
    for (int i = 0; i < steps; ++i) takeAStep(*this, kSteps, in_, transcript_);
    for (const Canvas& each : canvases_)
      for (const GLbitfield plane : kPlaneBits) read(each, plane);
    return finish();
  }

 private:
  static constexpr GLuint kNoise = 1000;

  const Canvas& canvas() const { return canvases_[current_]; }
  const Canvas& anyCanvas() { return canvases_[in_.below(static_cast<int>(canvases_.size()))]; }
  GLbitfield anyPlane() { return kPlaneBits[in_.pick({0, 0, 1, 1, 2})]; }
  RetainedMesh newMesh() { return {in_, RetainedMesh::Form::Sheets, in_.between(3, 40)}; }

  void changeCanvas() { current_ = &anyCanvas() - canvases_.data(); }

  void swapContexts() {
    readCounts();
    ((inSecond_ = !inSecond_) ? second_ : window_).makeCurrent();
  }

  void frame() {
    glPushAttrib(GL_ENABLE_BIT);
    enableIf(GL_MULTISAMPLE, !in_.oneIn(3));
    if (in_.oneIn(4)) chooseScissor(canvas());
    clear();
    if (in_.oneIn(6)) {
      drawPixels();
    } else {
      for (int draws = in_.below(3); draws >= 0; --draws) draw();
    }
    glPopAttrib();
    if (!in_.oneIn(4)) in_.flip() ? readOne() : blit();
  }

  void clear() {
    canvas().drawHere();
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    chooseClearValues();
    if (in_.oneIn(8)) chooseScissor(canvas());
    if (in_.oneIn(8)) chooseColorMask();
    if (in_.oneIn(8)) glStencilMask(in_.pick({0, 1, 254}));
    glClear(in_.oneIn(4) ? anyPlane() : in_.oneIn(3) ? kAllPlanes & ~anyPlane() : kAllPlanes);
    glPopAttrib();
  }

  void draw() {
    canvas().drawHere();
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    chooseCamera(2);
    placeModel(0.7F, 1.5F);
    enableIf(GL_DEPTH_TEST, !in_.oneIn(6));
    glDepthMask(!in_.oneIn(6));
    if (in_.oneIn(8)) chooseScissor(canvas());
    if (in_.oneIn(3)) chooseStencilTest();
    if (in_.oneIn(3)) chooseBlending();
    if (in_.oneIn(3)) sampleSomething();
    if (in_.oneIn(6)) glEnable(in_.pick({GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE}));
    glSampleCoverage(0.5F, GL_FALSE);
    enableIf(GL_ALPHA_TEST, in_.oneIn(4));
    glAlphaFunc(GL_GREATER, 0.3F);
    if (in_.oneIn(8)) glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    for (int draws = in_.pick({1, 1, 2}); draws > 0; --draws) {
      if (in_.oneIn(6)) chooseColorMask();
      const auto drawMesh = [&] { meshes_[in_.below(2)].draw(); };
      in_.oneIn(16) ? countSamples(drawMesh) : drawMesh();
    }
    glPopAttrib();
  }

  // To sample an image that is being drawn to is undefined.
  void sampleSomething() {
    const Canvas& other = anyCanvas();
    const GLuint name = other.multisampled ? kNoise : in_.flip() ? other.color : other.depth;
    const bool attached =
        !canvas().multisampled && (name == canvas().color || name == canvas().depth);
    glBindTexture(GL_TEXTURE_2D, attached ? kNoise : name);
    glEnable(GL_TEXTURE_2D);
  }

  // The one kind of draw that can tell samples apart without being multisampled itself.
  void drawPixels() {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0.1F);
    glEnable(in_.pick({GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_COVERAGE}));
    glSampleCoverage(0.5F, GL_FALSE);
    glWindowPos3f(6, 4, 0.25F);
    glDrawPixels(8, 8, GL_RGBA, GL_UNSIGNED_BYTE, in_.noise(256).data());
    glPopAttrib();
  }

  void countOnly() {
    canvas().drawHere();
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    countSamples([&] { meshes_[0].draw(); });
    glPopAttrib();
    if (in_.flip()) readCounts();
  }

  void readOne() {
    const Canvas& from = in_.oneIn(4) ? anyCanvas() : canvas();
    read(from, anyPlane());
  }

  void blit() {
    const Canvas& from = canvas();
    const Canvas& to = anyCanvas();
    GLbitfield planes = in_.oneIn(4) ? kAllPlanes : anyPlane();
    const auto apart = [&](GLuint a, GLuint b) {
      return a != 0 && b != 0 && (from.multisampled != to.multisampled || a != b);
    };
    if (!apart(from.color, to.color)) planes &= ~GL_COLOR_BUFFER_BIT;
    if (!apart(from.depth, to.depth)) planes &= GL_COLOR_BUFFER_BIT;
    if (!from.hasStencil || !to.hasStencil) planes &= ~GL_STENCIL_BUFFER_BIT;
    from.bind(GL_READ_FRAMEBUFFER);
    to.bind(GL_DRAW_FRAMEBUFFER);
    std::array box = {0, 0, from.width, from.height};
    if (in_.oneIn(3)) box = {in_.pick({0, 5}), 3, 5 + from.width * 3 / 4, 3 + from.height / 2};
    if (in_.oneIn(16)) box[2] += 4;
    const bool scales = !from.multisampled && !to.multisampled && in_.oneIn(4);
    const int shrink = scales ? in_.pick({3, 200}) : 0;
    const bool shrinksX = in_.flip();
    const bool moves = in_.oneIn(3) || to.width > from.width;
    const int dx = moves ? in_.between(-5, 30) : 0;
    const int dy = moves ? in_.between(-3, 9) : 0;
    glPushAttrib(GL_SCISSOR_BIT);
    if (in_.oneIn(8)) chooseScissor(to);
    glBlitFramebuffer(box[0], box[1], box[2], box[3], box[0] + dx, box[1] + dy,
                      box[2] + dx - (shrinksX ? shrink : 0), box[3] + dy - (shrinksX ? 0 : shrink),
                      planes, GL_NEAREST);
    glPopAttrib();
  }

  void changeInputs() {
    canvas().drawHere();
    RetainedMesh& mesh = meshes_[in_.below(2)];
    switch (in_.below(4)) {
      case 0: return mesh.moveAVertex(in_);
      case 1: return std::exchange(mesh, newMesh()).deleteBuffers();
      case 2: glDeleteTextures(1, &kNoise); return defineNoiseTexture(kNoise);
      default:
        const Canvas& other = anyCanvas();
        glBindTexture(GL_TEXTURE_2D, other.multisampled || other.color == 0 ? kNoise : other.color);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 2, 6, 5, GL_RGBA, GL_UNSIGNED_BYTE,
                        in_.noise(120).data());
    }
  }

  void copyPixels() {
    if (canvas().multisampled || canvas().color == 0 || canvas().depth == 0) return;
    canvas().drawHere();
    canvas().bind(GL_READ_FRAMEBUFFER);
    glWindowPos2i(10, 10);
    glCopyPixels(0, 0, 10, 10, in_.pick({GL_COLOR, GL_DEPTH, GL_STENCIL}));
  }

  Offscreen second_{1, 1, {.visual = kFullVisual, .share = window_.context.get()}};
  bool inSecond_ = true;
  std::vector<Canvas> canvases_;
  std::vector<RetainedMesh> meshes_;
  size_t current_ = 0;
};

}  // namespace

Transcript playOwedPlanes(const Choices& choices, int steps) {
  return OwedPlanesScene(choices).play(steps);
}

}  // namespace helio::test
