// What the scenes that aim at the tile pipeline's shortcuts have in common.
#pragma once

#include "scenes/transcript.h"
#include "support/gl_test.h"

namespace helio::test {

/// Frames that leave planes unread, and come back for them.
Transcript playOwedPlanes(const Choices& choices, int steps);
/// Retained meshes, drawn many times in the same places.
Transcript playRepeatedDraws(const Choices& choices, int steps);
/// More runs than there are logs, and more hits and triangles than a log holds.
Transcript playFullLogs(const Choices& choices, int steps);
/// So much to bin that a pass takes several waves.
Transcript playWaves(const Choices& choices, int steps);
/// Shadow maps of finely cut meshes.
Transcript playOccluders(const Choices& choices, int steps);
/// Meshes whose trees prove unfit only once they are searched.
Transcript playUnfitOccluders(const Choices& choices, int steps);

/// Triangles in buffers of their own, mostly inside the cube from -1 to 1.
class RetainedMesh {
 public:
  enum class Form : uint8_t {
    Floor,
    Terrain,
    Ball,
    Flakes,   ///< Small, separate, and some of them twice.
    Sheets,   ///< Large, and in three planes, so that their depths tie.
    Spikes,   ///< Flakes, and among them a few that span the cube.
    Slivers,  ///< Long, thin and steep.
    Fringe,   ///< Small, and all across the plane x = 0.
  };

  /// Draws it once, unseen: a mesh is prepared on its second use.
  RetainedMesh(Choices& in, Form form, int triangles);

  void draw() const;
  void moveAVertex(Choices& in) const;
  void deleteBuffers() const { glDeleteBuffers(2, buffers_.data()); }

 private:
  std::array<GLuint, 2> buffers_{};
  int vertices_ = 0, indices_ = 0;
};

/// Images to draw into, by name: textures if they have one sample, or else renderbuffers.
struct Canvas {
  int width = 0, height = 0;
  bool multisampled = false;
  GLuint color = 0, depth = 0;
  bool hasStencil = true;

  void addColor();
  void addDepth();
  /// Attaches the images to the current context's one framebuffer for `binding`.
  void bind(GLenum binding) const;
  void drawHere() const;
};

inline constexpr std::array<GLbitfield, 3> kPlaneBits = {GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT,
                                                         GL_STENCIL_BUFFER_BIT};
inline constexpr GLbitfield kAllPlanes = kPlaneBits[0] | kPlaneBits[1] | kPlaneBits[2];

class Stage {
 public:
  explicit Stage(const Choices& choices);

 protected:
  /// Gives the current context the state that the rest of this class expects.
  static void prepareContext();
  static void enableIf(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }

  Canvas newCanvas(int width, int height, bool multisampled);
  /// Leaves other framebuffers bound.
  void read(const Canvas& canvas, GLbitfield plane);
  Transcript finish();

  /// Sets the projection, which has the unit cube roughly in view.
  void chooseCamera(float nearest);
  void placeModel(float smallest, float largest);
  void chooseScissor(const Canvas& canvas);
  void chooseClipPlane();
  void chooseClearValues();
  void chooseCulling();
  void chooseStencilTest();
  void chooseBlending();
  void chooseColorMask();
  void defineNoiseTexture(GLuint name);
  GLenum anyComparison() { return GL_NEVER + in_.below(8); }

  template <class Draw>
  void countSamples(const Draw& draw) {
    glBeginQuery(GL_SAMPLES_PASSED, ++queries_);
    draw();
    glEndQuery(GL_SAMPLES_PASSED);
  }
  void readCounts();

  Choices in_;
  Transcript transcript_;
  Offscreen window_{1, 1};

 private:
  GLuint queries_ = 0;
};

}  // namespace helio::test
