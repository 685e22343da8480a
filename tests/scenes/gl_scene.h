// A random OpenGL program: state changes, draws and read-backs on four render targets.
#pragma once

#include "scenes/choices.h"
#include "scenes/transcript.h"
#include "support/gl_test.h"

namespace helio::test {

class GlScene {
 public:
  /// Makes a context of its own and leaves it current.
  explicit GlScene(const Choices& choices);

  /// Needs the scene's context to be current, as `finish` does.
  void step();
  /// Reads every target back.
  Transcript finish();

  bool ended() const { return in_.ended(); }
  void makeCurrent() const { window_.makeCurrent(); }

 private:
  // A target's value is the name of its framebuffer, and that of its texture if it has one.
  enum Target : GLuint { kWindow, kColorTexture, kShadowMap, kMultisampled, kTargets };
  struct Size {
    int width, height;
  };
  /// Vertices in the buffer named 2 * slot + 1, and indices in the next.
  struct KeptMesh {
    GLenum mode = GL_POINTS;
    int vertices = 0, indices = 0;
  };
  static constexpr int kUnits = 3, kSlots = 3;

  // gl_states.cpp
  void toggle(GLenum capability, int offOneIn = 3);
  void resetState();
  void camera();
  void moveModel();
  void viewport();
  void lighting();
  void light();
  void material();
  void fog();
  void clipPlane();
  void polygonState();
  void pointState();
  void lineState();
  void alphaTest();
  void depthTest();
  void stencilTest();
  void blending();
  void logicOp();
  void masks();
  void scissor();
  void multisample();

  // gl_images.cpp
  void createTargets();
  void bindTarget(Target target);
  void switchTarget();
  void clear();
  void blit();
  void selectUnit();
  void bindSampled(Target target);
  void newTexture();
  void textureParameters(GLenum target);
  void textureEnvironment();
  void textureCoordinates();
  void changeTexture();
  void renderToTexture();
  void shadowPass();
  void pixels();
  std::array<int, 4> box();

  // gl_draws.cpp
  void draw();
  void drawFresh();
  void drawKept();
  void drawList();
  void changeKept();
  void countSamples();

  // gl_wild.cpp
  void wildCall();
  void drawToWildFramebuffer();
  void drawToFeedback();

  // gl_scene.cpp
  void readTarget();

  Choices in_;
  std::array<Size, kTargets> sizes_;
  Offscreen window_;
  Target target_ = kWindow;
  std::array<KeptMesh, kSlots> kept_{};
  Transcript transcript_;
};

Transcript playGlScene(const Choices& choices, int steps = kSceneSteps);

}  // namespace helio::test
