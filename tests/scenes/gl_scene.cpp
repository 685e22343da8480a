#include "scenes/gl_scene.h"

namespace helio::test {
namespace {

int targetSide(Choices& in) {
  constexpr std::array kRoundSides = {1, 8, 64, 128};
  return in.oneIn(3) ? kRoundSides[in.amount(0, 3)] : in.amount(2, 170);
}

}  // namespace

GlScene::GlScene(const Choices& choices)
    : in_(choices),
      sizes_{{{targetSide(in_), targetSide(in_)},
              {targetSide(in_), targetSide(in_)},
              {targetSide(in_), targetSide(in_)},
              {}}},
      window_(sizes_[kWindow].width, sizes_[kWindow].height,
              {.visual = {.alpha = !in_.oneIn(4),
                          .depth = true,
                          .stencil = true,
                          .accum = true,
                          .samples = in_.pick({1, 1, 4})}}) {
  sizes_[kMultisampled] = sizes_[kWindow];
  createTargets();
  if (in_.flip()) glEnable(GL_DEPTH_TEST);
  glPushAttrib(GL_ALL_ATTRIB_BITS);
}

void GlScene::step() {
#define HELIO_STEP(name, weight) \
  Step<GlScene> { #name, &GlScene::name, weight }
  static constexpr std::array kSteps = {HELIO_STEP(drawFresh, 18),
                                        HELIO_STEP(drawKept, 7),
                                        HELIO_STEP(drawList, 6),
                                        HELIO_STEP(changeKept, 2),
                                        HELIO_STEP(countSamples, 2),
                                        HELIO_STEP(resetState, 3),
                                        HELIO_STEP(camera, 4),
                                        HELIO_STEP(moveModel, 2),
                                        HELIO_STEP(viewport, 1),
                                        HELIO_STEP(lighting, 3),
                                        HELIO_STEP(light, 2),
                                        HELIO_STEP(material, 1),
                                        HELIO_STEP(fog, 2),
                                        HELIO_STEP(clipPlane, 1),
                                        HELIO_STEP(polygonState, 5),
                                        HELIO_STEP(pointState, 2),
                                        HELIO_STEP(lineState, 2),
                                        HELIO_STEP(alphaTest, 1),
                                        HELIO_STEP(depthTest, 3),
                                        HELIO_STEP(stencilTest, 2),
                                        HELIO_STEP(blending, 3),
                                        HELIO_STEP(logicOp, 1),
                                        HELIO_STEP(masks, 1),
                                        HELIO_STEP(scissor, 1),
                                        HELIO_STEP(multisample, 1),
                                        HELIO_STEP(switchTarget, 2),
                                        HELIO_STEP(clear, 2),
                                        HELIO_STEP(blit, 1),
                                        HELIO_STEP(newTexture, 4),
                                        HELIO_STEP(textureEnvironment, 2),
                                        HELIO_STEP(changeTexture, 2),
                                        HELIO_STEP(textureCoordinates, 2),
                                        HELIO_STEP(renderToTexture, 1),
                                        HELIO_STEP(shadowPass, 3),
                                        HELIO_STEP(pixels, 2),
                                        HELIO_STEP(readTarget, 2)};
#undef HELIO_STEP
  if (in_.hostile() && in_.oneIn(4)) wildCall();
  takeAStep(*this, kSteps, in_, transcript_);
  transcript_.note("error", glGetError());
}

void GlScene::readTarget() {
  const Size size = sizes_[target_];
  const auto read = [&](const char* what, GLenum format, GLenum type) {
    std::vector<uint32_t> values(static_cast<size_t>(size.width) * size.height);
    glReadPixels(0, 0, size.width, size.height, format, type, values.data());
    transcript_.readings.push_back({what, size.width, std::move(values)});
  };
  // A multisampled framebuffer object can only be read through another.
  if (target_ == kMultisampled) {
    glPushAttrib(GL_SCISSOR_BIT);
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, kTargets);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, kTargets);
    glPopAttrib();
  }
  read("depth", GL_DEPTH_COMPONENT, GL_FLOAT);
  if (target_ != kShadowMap) {
    read("stencil", GL_STENCIL_INDEX, GL_UNSIGNED_INT);
    read("colour", GL_RGBA, GL_UNSIGNED_BYTE);
  }
  if (target_ == kMultisampled) glBindFramebuffer(GL_FRAMEBUFFER, target_);
}

Transcript GlScene::finish() {
  for (const Target target : {kWindow, kColorTexture, kMultisampled, kShadowMap}) {
    bindTarget(target);
    readTarget();
  }
  transcript_.note("error", glGetError());
  return std::move(transcript_);
}

Transcript playGlScene(const Choices& choices, int steps) {
  GlScene scene(choices);
  for (int i = 0; i < steps && !scene.ended(); ++i) scene.step();
  return scene.finish();
}

}  // namespace helio::test
