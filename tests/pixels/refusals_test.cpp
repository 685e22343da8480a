// Bad calls raise the error that the specification names, and change nothing.
#include <climits>
#include <cmath>

#include "pixels/pixel_helpers.h"

namespace helio::test {
namespace {

class Refusals : public GlTest {
 protected:
  void SetUp() override {
    clearTo(kBlue);
    solidTexture(kRed);
    boundBuffer(GL_ARRAY_BUFFER, 4, &kGreen);
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 3, 3);
    before_ = snapshot();
  }

  void expectRefused(GLenum error, const char* call) {
    EXPECT_EQ(glGetError(), error) << call;
    EXPECT_EQ(snapshot(), before_) << call;
  }

  /// Stands for the program's pixels; a refused call must neither read past it nor write it.
  std::array<Rgba8, 4> memory = {1, 2, 3, 4};

 private:
  Pixels snapshot() const {
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    Pixels state = texels();
    state.push_back(readPixel(0, 0));
    glPopClientAttrib();
    state.insert(state.end(), memory.begin(), memory.end());
    const auto next = [&] { return reinterpret_cast<GLint*>(&state.emplace_back()); };
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, 4, next());
    glGetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, next());
    glGetTexEnviv(GL_TEXTURE_ENV, GL_RGB_SCALE, next());
    for (const GLenum name : {GL_TEXTURE_MAG_FILTER, GL_TEXTURE_BASE_LEVEL, GL_TEXTURE_WRAP_S})
      glGetTexParameteriv(GL_TEXTURE_2D, name, next());
    for (const GLenum name : {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_3D, GL_UNPACK_ALIGNMENT,
                              GL_DRAW_BUFFER, GL_READ_BUFFER, GL_PIXEL_MAP_I_TO_R_SIZE})
      glGetIntegerv(name, next());
    return state;
  }

  Pixels before_;
};

#define EXPECT_REFUSED(error, call) ((void)(call), expectRefused(GL_INVALID_##error, #call))

TEST_F(Refusals, HugeAndNegativeSizes) {
  for (const int size : {1 << 30, INT_MAX, -1, INT_MIN}) {
    SCOPED_TRACE(size);
    EXPECT_REFUSED(VALUE, defineTexture(size, size, &memory));
    EXPECT_REFUSED(VALUE, defineTexture(1, 1, &memory, GL_RGBA8, size));
    EXPECT_REFUSED(VALUE,
                   glTexImage3D(GL_TEXTURE_3D, 0, 4, 1, 1, size, 0, GL_RGB, GL_BYTE, &memory));
    EXPECT_REFUSED(VALUE,
                   glTexSubImage2D(GL_TEXTURE_2D, 0, size, 0, size, 1, GL_RGB, GL_BYTE, &memory));
    EXPECT_REFUSED(VALUE, glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, size, size, 0));
    EXPECT_REFUSED(VALUE, glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 1, 1, 0, 0, size, size));
    EXPECT_REFUSED(VALUE, glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB_S3TC_DXT1_EXT,
                                                 4, 4, 0, size, &memory));
    EXPECT_REFUSED(VALUE, glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size, size));
    EXPECT_REFUSED(VALUE, glRenderbufferStorageMultisample(GL_RENDERBUFFER, size, GL_RGBA8, 1, 1));
    EXPECT_REFUSED(VALUE, glDrawPixels(size, size, GL_RGBA, GL_UNSIGNED_BYTE, &memory));
    EXPECT_REFUSED(VALUE, glReadPixels(0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, &memory));
    EXPECT_REFUSED(VALUE, glBitmap(size, size, 0, 0, 0, 0, reinterpret_cast<GLubyte*>(&memory)));
    EXPECT_REFUSED(VALUE, glPixelMapuiv(GL_PIXEL_MAP_I_TO_R, size, memory.data()));
    EXPECT_REFUSED(VALUE, glBufferSubData(GL_ARRAY_BUFFER, size, PTRDIFF_MAX, &memory));
    EXPECT_REFUSED(VALUE, glMapBufferRange(GL_ARRAY_BUFFER, 1, size, GL_MAP_READ_BIT));
  }
  EXPECT_REFUSED(VALUE, defineTexture(kMaxImageSize + 1, 1, nullptr));
  glBufferData(GL_ARRAY_BUFFER, PTRDIFF_MAX, nullptr, GL_STATIC_DRAW);
  expectRefused(GL_OUT_OF_MEMORY, "glBufferData");
}

TEST_F(Refusals, StartJustPastTheStatedSide) {
  constexpr int kMost = 16384;
  EXPECT_REFUSED(VALUE, defineTexture(kMost + 1, 1, nullptr));
  EXPECT_REFUSED(VALUE, defineTexture(1, kMost + 1, nullptr));
  EXPECT_REFUSED(VALUE, glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, kMost + 1, 1));
  for (const auto& [width, height] : {std::pair{kMost, 1}, {1, kMost}}) {
    defineTexture(width, height, nullptr);
    boundFramebuffer();
    attachTexture(integer(GL_TEXTURE_BINDING_2D));
    glDisable(GL_TEXTURE_2D);
    glViewport(0, 0, width, height);
    drawQuad();
    EXPECT_EQ(texels(), Pixels(kMost, kOpaqueWhite));
  }
}

TEST_F(Refusals, HugeSizesInAListAreRefusedWhenItIsCalled) {
  glNewList(1, GL_COMPILE);
  defineTexture(1 << 15, 1 << 15, &memory);
  glDrawPixels(INT_MAX, INT_MAX, GL_RGBA, GL_UNSIGNED_BYTE, &memory);
  glBitmap(1 << 30, 1, 0, 0, 0, 0, reinterpret_cast<GLubyte*>(&memory));
  glEndList();
  EXPECT_EQ(glGetError(), GL_NO_ERROR);
  EXPECT_REFUSED(VALUE, glCallList(1));
}

TEST_F(Refusals, AProxyAnswersWithoutAnError) {
  for (const int size : {kMaxImageSize, kMaxImageSize + 1, INT_MAX}) {
    glTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_BYTE, nullptr);
    EXPECT_EQ(levelParameter(GL_TEXTURE_WIDTH, 0, GL_PROXY_TEXTURE_2D),
              size == kMaxImageSize ? size : 0);
  }
}

TEST_F(Refusals, FormatsThatDoNotGoTogether) {
  EXPECT_REFUSED(OPERATION, defineTexture(1, 1, &memory, GL_DEPTH_COMPONENT24));
  EXPECT_REFUSED(VALUE, defineTexture(1, 1, &memory, GL_STENCIL_INDEX8));
  EXPECT_REFUSED(OPERATION, glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_SHORT_5_6_5, &memory));
  EXPECT_REFUSED(ENUM, glDrawPixels(1, 1, GL_RGBA, GL_BITMAP, &memory));
  EXPECT_REFUSED(ENUM, glReadPixels(0, 0, 1, 1, GL_DEPTH_STENCIL, GL_FLOAT, &memory));
  EXPECT_REFUSED(OPERATION, glReadPixels(0, 0, 1, 1, GL_COLOR_INDEX, GL_FLOAT, &memory));
  EXPECT_REFUSED(OPERATION, glGetTexImage(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, GL_BYTE, &memory));
  EXPECT_REFUSED(OPERATION, glGetCompressedTexImage(GL_TEXTURE_2D, 0, &memory));
  EXPECT_REFUSED(OPERATION,
                 glBlitFramebuffer(0, 0, 1, 1, 1, 1, 2, 2, GL_DEPTH_BUFFER_BIT, GL_LINEAR));
}

TEST_F(Refusals, BadParameters) {
  EXPECT_REFUSED(ENUM,
                 glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR_MIPMAP_LINEAR));
  EXPECT_REFUSED(ENUM, glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, NAN));
  EXPECT_REFUSED(VALUE, glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, -1));
  EXPECT_REFUSED(VALUE, glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 0.5F));
  EXPECT_REFUSED(ENUM, glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_S, GL_REPEAT));
  EXPECT_REFUSED(VALUE, glTexEnvf(GL_TEXTURE_ENV, GL_RGB_SCALE, 3));
  EXPECT_REFUSED(OPERATION, glBindTexture(GL_TEXTURE_3D, integer(GL_TEXTURE_BINDING_2D)));
  EXPECT_REFUSED(VALUE, glPixelStorei(GL_UNPACK_ALIGNMENT, 3));
  EXPECT_REFUSED(VALUE, glPixelMapuiv(GL_PIXEL_MAP_I_TO_R, 3, memory.data()));
  EXPECT_REFUSED(OPERATION, glDrawBuffer(GL_COLOR_ATTACHMENT0));
  EXPECT_REFUSED(ENUM, glReadBuffer(GL_RGBA));
  EXPECT_REFUSED(VALUE, glClear(GL_COLOR_BUFFER_BIT | 1));
  EXPECT_REFUSED(OPERATION, attachTexture(0));
  EXPECT_REFUSED(OPERATION, glUnmapBuffer(GL_ARRAY_BUFFER));
  EXPECT_REFUSED(OPERATION, glEndQuery(GL_SAMPLES_PASSED));
}

TEST_F(Refusals, PixelsBeyondABufferOrInAMappedOne) {
  const GLuint buffer = boundBuffer(GL_PIXEL_UNPACK_BUFFER, 16);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
  for (const uintptr_t offset : {uintptr_t{1}, uintptr_t{16}, UINTPTR_MAX - 3}) {
    void* pointer = reinterpret_cast<void*>(offset);
    EXPECT_REFUSED(OPERATION, defineTexture(2, 2, pointer));
    EXPECT_REFUSED(OPERATION, glReadPixels(0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, pointer));
  }
  glMapBuffer(GL_PIXEL_UNPACK_BUFFER, GL_READ_ONLY);
  EXPECT_REFUSED(OPERATION, glDrawPixels(1, 1, GL_RGBA, GL_UNSIGNED_BYTE, nullptr));
  glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
  for (const GLenum name : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES})
    glPixelStorei(name, INT_MAX);
  EXPECT_REFUSED(OPERATION,
                 glTexImage3D(GL_TEXTURE_3D, 0, 4, 1, 1, 1, 0, GL_RGBA, GL_FLOAT, nullptr));
}

TEST_F(Refusals, WildPositionsAndZoomsDrawSafely) {
  for (const float wild : {NAN, INFINITY, -1e30F, 0.0F, 1e-30F, 3e9F}) {
    glPixelZoom(wild, -wild);
    glWindowPos2f(wild, 2);
    for (const GLenum format : {GL_RGBA, GL_STENCIL_INDEX, GL_DEPTH_COMPONENT})
      glDrawPixels(2, 2, format, GL_UNSIGNED_BYTE, &memory);
    glCopyPixels(INT_MIN, INT_MAX, INT_MAX, INT_MAX, GL_COLOR);
    glBitmap(2, 2, wild, wild, wild, wild, reinterpret_cast<GLubyte*>(&memory));
  }
  glBlitFramebuffer(INT_MIN, INT_MIN, INT_MAX, INT_MAX, INT_MAX, 0, INT_MIN, 1, GL_DEPTH_BUFFER_BIT,
                    GL_NEAREST);
  EXPECT_EQ(readPixel(kSize - 1, kSize - 1), kBlue);
}

#undef EXPECT_REFUSED

}  // namespace
}  // namespace helio::test
