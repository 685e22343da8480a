// The steps of a scene that concern textures, framebuffers and pixel rectangles.
#include "scenes/gl_scene.h"

namespace helio::test {
namespace {

constexpr std::array<GLenum, 5> kTextureTargets = {GL_TEXTURE_2D, GL_TEXTURE_1D, GL_TEXTURE_3D,
                                                   GL_TEXTURE_CUBE_MAP, GL_TEXTURE_RECTANGLE};
// Those below belong to render targets.
constexpr GLuint kFirstPlainTexture = 8;

void attachRenderbuffer(GLenum attachment, GLenum format, int samples, int width, int height) {
  GLuint name = 0;
  glGenRenderbuffers(1, &name);
  glBindRenderbuffer(GL_RENDERBUFFER, name);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
}

void attachTexture(GLenum attachment, GLuint name, GLenum format, int width, int height) {
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), width, height, 0, format,
               GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name, 0);
  glBindTexture(GL_TEXTURE_2D, 0);
}

void enableOnly(GLenum target) {
  for (const GLenum each : kTextureTargets) (each == target ? glEnable : glDisable)(each);
}

void defineTexture(Choices& in, GLenum target) {
  const bool depth = target == GL_TEXTURE_2D && in.oneIn(8);
  const GLint internal = depth
                             ? GL_DEPTH_COMPONENT
                             : in.pick({GL_RGBA, GL_RGBA, GL_RGB, GL_LUMINANCE, GL_LUMINANCE_ALPHA,
                                        GL_ALPHA, GL_INTENSITY, GL_SRGB8, GL_SRGB8_ALPHA8});
  const GLenum format = depth ? GL_DEPTH_COMPONENT : GL_RGBA;
  const GLenum type = depth ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE;
  const int border = target != GL_TEXTURE_RECTANGLE && in.oneIn(8) ? 1 : 0;
  const auto side = [&](int mostLog) {
    return (in.flip() ? 1 << in.amount(0, mostLog) : in.amount(1, 1 << mostLog)) + 2 * border;
  };
  const int width = side(5);
  const int height = target == GL_TEXTURE_CUBE_MAP ? width : side(5);
  const int layers = target == GL_TEXTURE_3D ? side(2) : 1;
  const auto texels = [&] { return in.noise(size_t{4} * width * height * layers); };
  if (target == GL_TEXTURE_1D) {
    glTexImage1D(target, 0, internal, width, border, format, type, texels().data());
  } else if (target == GL_TEXTURE_3D) {
    glTexImage3D(target, 0, internal, width, height, layers, border, format, type, texels().data());
  } else if (target == GL_TEXTURE_CUBE_MAP) {
    for (GLenum face = 0; face < 6; ++face)
      glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, internal, width, height, border,
                   format, type, texels().data());
  } else {
    glTexImage2D(target, 0, internal, width, height, border, format, type, texels().data());
  }
}

void combiner(Choices& in) {
  const auto set = [](GLenum name, int value) { glTexEnvi(GL_TEXTURE_ENV, name, value); };
  const auto function = [&] {
    return in.pick({GL_MODULATE, GL_REPLACE, GL_ADD, GL_ADD_SIGNED, GL_INTERPOLATE, GL_SUBTRACT});
  };
  const auto source = [&] {
    return in.oneIn(8) ? GL_TEXTURE0 + in.below(3)
                       : in.pick({GL_TEXTURE, GL_PREVIOUS, GL_PRIMARY_COLOR, GL_CONSTANT});
  };
  set(GL_TEXTURE_ENV_MODE, GL_COMBINE);
  set(GL_COMBINE_RGB, in.oneIn(5) ? GL_DOT3_RGB + in.below(2) : function());
  set(GL_COMBINE_ALPHA, function());
  set(GL_RGB_SCALE, in.pick({1, 1, 2, 4}));
  set(GL_ALPHA_SCALE, in.pick({1, 1, 2, 4}));
  for (GLenum i = 0; i < 3; ++i) {
    set(GL_SRC0_RGB + i, source());
    set(GL_SRC0_ALPHA + i, source());
    set(GL_OPERAND0_RGB + i, GL_SRC_COLOR + in.below(4));
    set(GL_OPERAND0_ALPHA + i, GL_SRC_ALPHA + in.below(2));
  }
}

}  // namespace

void GlScene::createTargets() {
  for (GLuint name = kColorTexture; name <= kTargets; ++name) {
    GLuint generated = 0;
    glGenFramebuffers(1, &generated);
    glBindFramebuffer(GL_FRAMEBUFFER, generated);
    const auto [width, height] = sizes_[name % kTargets];
    const int samples = name == kMultisampled ? 4 : 0;
    if (name == kShadowMap) {
      attachTexture(GL_DEPTH_ATTACHMENT, name, GL_DEPTH_COMPONENT, width, height);
      glDrawBuffer(GL_NONE);
      glReadBuffer(GL_NONE);
    } else if (name == kColorTexture) {
      attachTexture(GL_COLOR_ATTACHMENT0, name, GL_RGBA, width, height);
      attachRenderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 0, width, height);
    } else {
      attachRenderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, width, height);
      attachRenderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH32F_STENCIL8, samples, width, height);
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

// Sampling the image that is being drawn to is undefined, so its texture is unbound.
void GlScene::bindTarget(Target target) {
  target_ = target;
  for (GLenum unit = 0; unit < kUnits && target != kWindow; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    if (static_cast<GLuint>(bound) == target) glBindTexture(GL_TEXTURE_2D, 0);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  glViewport(0, 0, sizes_[target].width, sizes_[target].height);
}

void GlScene::switchTarget() {
  bindTarget(in_.pick({kWindow, kWindow, kMultisampled, kMultisampled, kColorTexture, kShadowMap}));
}

std::array<int, 4> GlScene::box() {
  const auto [width, height] = sizes_[target_];
  return {in_.integer(-4, width / 2), in_.integer(-4, height / 2), in_.integer(0, width + 8),
          in_.integer(0, height + 8)};
}

void GlScene::clear() {
  Call{glClearColor, in_.real(), in_.real(), in_.real(), in_.real()};
  glClearDepth(in_.flip() ? 1 : in_.real());
  glClearStencil(in_.integer(0, 3));
  const bool partly = in_.flip();
  glPushAttrib(GL_SCISSOR_BIT);
  if (partly) scissor();
  GLbitfield bits = 0;
  for (const GLbitfield bit : {GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT})
    if (!in_.oneIn(3)) bits |= bit;
  glClear(bits);
  glPopAttrib();
}

void GlScene::blit() {
  const Target source = target_ == kColorTexture ? kWindow : kColorTexture;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
  const auto from = box();
  const auto to = box();
  const bool depth = in_.oneIn(3);
  glBlitFramebuffer(from[0], from[1], from[2], from[3], to[0], to[1], to[2], to[3],
                    depth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : GL_COLOR_BUFFER_BIT,
                    depth || in_.flip() ? GL_NEAREST : GL_LINEAR);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target_);
}

void GlScene::selectUnit() { glActiveTexture(GL_TEXTURE0 + in_.pick({0, 0, 1, kUnits - 1})); }

void GlScene::newTexture() {
  selectUnit();
  const int kind = in_.flip() ? 0 : in_.below(kTextureTargets.size());
  const GLenum target = kTextureTargets[kind];
  glBindTexture(target, kFirstPlainTexture + 2 * kind + in_.below(2));
  enableOnly(target);
  if (target != GL_TEXTURE_RECTANGLE) glTexParameteri(target, GL_GENERATE_MIPMAP, !in_.oneIn(10));
  defineTexture(in_, target);
  textureParameters(target);
}

void GlScene::textureParameters(GLenum target) {
  const auto set = [&](GLenum name, int value) { glTexParameteri(target, name, value); };
  GLint mipmapped = 0;
  glGetTexParameteriv(target, GL_GENERATE_MIPMAP, &mipmapped);
  set(GL_TEXTURE_MAG_FILTER, in_.pick({GL_LINEAR, GL_LINEAR, GL_NEAREST}));
  set(GL_TEXTURE_MIN_FILTER, mipmapped != 0 && !in_.oneIn(3)
                                 ? GL_NEAREST_MIPMAP_NEAREST + in_.below(4)
                                 : in_.pick({GL_LINEAR, GL_LINEAR, GL_NEAREST}));
  const auto wrap = [&] {
    return target == GL_TEXTURE_RECTANGLE || in_.flip()
               ? in_.pick({GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE, GL_CLAMP, GL_CLAMP_TO_BORDER})
               : in_.pick({GL_REPEAT, GL_REPEAT, GL_MIRRORED_REPEAT});
  };
  const int shared = wrap();
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
    set(axis, in_.oneIn(4) ? wrap() : shared);
  set(GL_TEXTURE_COMPARE_MODE, in_.oneIn(6) ? GL_NONE : GL_COMPARE_R_TO_TEXTURE);
  set(GL_TEXTURE_COMPARE_FUNC,
      in_.oneIn(4) ? GL_NEVER + in_.below(8) : in_.pick({GL_LEQUAL, GL_GEQUAL}));
  set(GL_DEPTH_TEXTURE_MODE, in_.pick({GL_LUMINANCE, GL_INTENSITY, GL_ALPHA}));
  glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, in_.reals().data());
  if (!in_.oneIn(4)) return;
  toggle(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glTexParameterf(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, in_.flip() ? 1 : in_.real(1, 16));
  glTexParameterf(target, GL_TEXTURE_LOD_BIAS, in_.real(-2, 2));
  glTexParameterf(target, GL_TEXTURE_MIN_LOD, in_.real(-2, 1));
  glTexParameterf(target, GL_TEXTURE_MAX_LOD, in_.real(1, 6));
  set(GL_TEXTURE_MAX_LEVEL, in_.integer(0, 6));
  if (mipmapped != 0) set(GL_TEXTURE_BASE_LEVEL, in_.integer(0, 1));
}

void GlScene::textureEnvironment() {
  selectUnit();
  glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, in_.reals().data());
  if (in_.flip()) return combiner(in_);
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE,
            in_.pick({GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD}));
}

void GlScene::textureCoordinates() {
  selectUnit();
  const GLint mode =
      in_.pick({GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_NORMAL_MAP, GL_REFLECTION_MAP});
  const GLenum count = mode == GL_SPHERE_MAP ? 2 : mode >= GL_NORMAL_MAP ? 3 : in_.between(1, 4);
  for (GLenum i = 0; i < count; ++i) {
    toggle(GL_TEXTURE_GEN_S + i, 8);
    glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, mode);
    glTexGenfv(GL_S + i, mode == GL_EYE_LINEAR ? GL_EYE_PLANE : GL_OBJECT_PLANE,
               in_.reals(-2, 2).data());
  }
  glMatrixMode(GL_TEXTURE);
  glLoadIdentity();
  if (in_.flip()) moveModel();
  if (in_.oneIn(3)) Call{glScalef, in_.real(0, 30), in_.real(0, 30), 1.0F};
  glMatrixMode(GL_MODELVIEW);
}

// Earlier draws may still be waiting to sample the texture.
void GlScene::changeTexture() {
  selectUnit();
  GLint bound = 0;
  glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
  const auto name = static_cast<GLuint>(bound);
  const int x = in_.integer(0, 2);
  const int width = in_.between(1, 6);
  switch (in_.below(6)) {
    case 0: return enableOnly(GL_NONE);
    case 1: return textureParameters(GL_TEXTURE_2D);
    case 2: return name >= kFirstPlainTexture ? glDeleteTextures(1, &name) : void();
    case 3: return glCopyTexSubImage2D(GL_TEXTURE_2D, 0, x, 0, in_.integer(-1, 9), 0, width, 2);
    default:
      glTexSubImage2D(GL_TEXTURE_2D, 0, x, 0, width, 2,
                      name == kShadowMap ? GL_DEPTH_COMPONENT : GL_RGBA, GL_UNSIGNED_BYTE,
                      in_.noise(64).data());
  }
}

void GlScene::bindSampled(Target target) {
  if (target == target_) {
    if (!in_.hostile() || !in_.oneIn(4)) return;
    transcript_.defined = false;
  }
  selectUnit();
  glBindTexture(GL_TEXTURE_2D, target);
  enableOnly(GL_TEXTURE_2D);
  textureParameters(GL_TEXTURE_2D);
}

void GlScene::renderToTexture() {
  const Target before = target_;
  bindTarget(kColorTexture);
  if (in_.flip()) clear();
  draw();
  bindTarget(before);
  bindSampled(kColorTexture);
  draw();
}

// Mostly in the form that lets the tile pipeline leave the map undrawn.
void GlScene::shadowPass() {
  const Target before = target_;
  for (int passes = in_.between(1, 2); passes > 0; --passes) {
    bindTarget(kShadowMap);
    glPushAttrib(GL_ENABLE_BIT | GL_DEPTH_BUFFER_BIT);
    if (!in_.oneIn(4)) {
      for (const GLenum test : {GL_SCISSOR_TEST, GL_ALPHA_TEST}) glDisable(test);
      glEnable(GL_DEPTH_TEST);
      glDepthMask(GL_TRUE);
      const bool reversed = in_.oneIn(3);
      glDepthFunc(reversed ? GL_GEQUAL : GL_LESS);
      glClearDepth(reversed ? 0 : 1);
    }
    if (!in_.oneIn(6)) glClear(GL_DEPTH_BUFFER_BIT);
    for (int draws = in_.between(1, 3); draws > 0; --draws) {
      if (in_.oneIn(4)) polygonState();
      draw();
    }
    glPopAttrib();
    bindTarget(before);
    bindSampled(kShadowMap);
    draw();
  }
}

void GlScene::pixels() {
  const auto [x, y, width, height] = box();
  if (in_.flip()) {
    glWindowPos3f(static_cast<float>(x), static_cast<float>(y), in_.real());
  } else {
    glRasterPos3fv(in_.reals(-1, 1).data());
  }
  if (in_.oneIn(3)) Call{glPixelZoom, in_.real(-2, 3), in_.real(-2, 3)};
  const int columns = in_.amount(1, 40);
  const int rows = in_.amount(1, 20);
  const std::vector<uint8_t> data = in_.noise(size_t{4} * columns * rows);
  switch (in_.below(5)) {
    case 0:
    case 1: Call{glBitmap, columns, rows, in_.real(), in_.real(), 3.0F, 1.0F, data.data()}; break;
    case 2:
      return glDrawPixels(columns, rows, in_.pick({GL_RGBA, GL_DEPTH_COMPONENT, GL_STENCIL_INDEX}),
                          GL_UNSIGNED_BYTE, data.data());
    case 3:
      return glCopyPixels(y, x, std::min(width, 200), std::min(height, 200),
                          in_.pick({GL_COLOR, GL_DEPTH, GL_STENCIL}));
    default: glAccum(GL_ACCUM, in_.real()); glAccum(GL_RETURN, in_.real());
  }
}

}  // namespace helio::test
