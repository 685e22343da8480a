// Whatever is done to an object right after a draw, the draw saw the object as it was.
#include <cstring>
#include <functional>

#include "pixels/pixel_helpers.h"

namespace helio::test {
namespace {

using Change = std::function<void(GLuint)>;

constexpr std::array<float, 6> kCover = {-1, -1, 3, -1, -1, 3}, kNothing = {};

/// The parameter says whether the change comes from a sharing context.
class DeferredDraws : public GlTest, public testing::WithParamInterface<bool> {
 protected:
  void apply(const Change& change, GLenum target, GLuint name) {
    if (GetParam()) other_.makeCurrent();
    if (target == GL_TEXTURE_2D) glBindTexture(target, name);
    if (target == GL_ARRAY_BUFFER) glBindBuffer(target, name);
    if (target == GL_RENDERBUFFER) glBindRenderbuffer(target, name);
    change(name);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    offscreen.makeCurrent();
  }
  void SetUp() override { offscreen.makeCurrent(); }

 private:
  Offscreen other_{kSize, kSize, {.share = offscreen.context.get()}};
};

void withTextureAttached(GLuint texture, void (*draw)()) {
  const GLuint framebuffer = boundFramebuffer();
  attachTexture(texture);
  draw();
  glDeleteFramebuffers(1, &framebuffer);
}

TEST_P(DeferredDraws, OutliveChangesToTheirTexture) {
  constexpr int kSide = 256;  // Large enough for its memory to be reused.
  static const Pixels kGreens(kSide * kSide, kGreen);
  const std::vector<Change> changes = {
      [](GLuint) { defineTexture(kSide, kSide, kGreens.data()); },
      [](GLuint) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, kSide, kSide, GL_RGBA, GL_UNSIGNED_BYTE,
                        kGreens.data());
      },
      [](GLuint) { glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 3); },
      [](GLuint texture) { withTextureAttached(texture, [] { clearTo(kGreen); }); },
      [](GLuint texture) { glDeleteTextures(1, &texture); }};
  for (size_t i = 0; i < changes.size(); ++i) {
    clearTo(0);
    const GLuint texture = solidTexture(kRed, kSide);
    drawQuad();
    apply(changes[i], GL_TEXTURE_2D, texture);
    EXPECT_THAT(picture(), Each(kRed)) << "change " << i;
  }
}

TEST_P(DeferredDraws, OutliveChangesToTheirBuffer) {
  const auto overwrite = [](void* memory) {
    std::memset(memory, 0, sizeof kCover);
    glUnmapBuffer(GL_ARRAY_BUFFER);
  };
  const auto mapped = [&](GLbitfield access) {
    return [=](GLuint) {
      overwrite(glMapBufferRange(GL_ARRAY_BUFFER, 0, sizeof kCover, GL_MAP_WRITE_BIT | access));
    };
  };
  const std::vector<Change> changes = {
      [](GLuint) { glBufferData(GL_ARRAY_BUFFER, sizeof kCover, &kNothing, GL_STATIC_DRAW); },
      [](GLuint) { glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof kCover, &kNothing); },
      [](GLuint) { glBufferSubData(GL_ARRAY_BUFFER, 8, 8, &kNothing); },
      [&](GLuint) { overwrite(glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY)); },
      mapped(GL_MAP_INVALIDATE_BUFFER_BIT),
      mapped(GL_MAP_INVALIDATE_RANGE_BIT),
      mapped(GL_MAP_UNSYNCHRONIZED_BIT),
      [](GLuint buffer) {
        glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
        glReadPixels(0, 0, 6, 1, GL_RED, GL_FLOAT, nullptr);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
      },
      [](GLuint buffer) { glDeleteBuffers(1, &buffer); }};
  glEnableClientState(GL_VERTEX_ARRAY);
  for (size_t i = 0; i < changes.size(); ++i) {
    clearTo(0);
    const GLuint buffer = boundBuffer(GL_ARRAY_BUFFER, sizeof kCover, &kCover);
    glVertexPointer(2, GL_FLOAT, 0, nullptr);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    apply(changes[i], GL_ARRAY_BUFFER, buffer);
    EXPECT_THAT(picture(), Each(kOpaqueWhite)) << "change " << i;
  }
}

TEST_P(DeferredDraws, OutliveChangesToTheirIndicesAndClientArrays) {
  std::array<float, 6> corners = kCover;
  std::array<uint8_t, 3> indices = {0, 1, 2};
  glEnableClientState(GL_VERTEX_ARRAY);
  glVertexPointer(2, GL_FLOAT, 0, &corners);
  glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, &indices);
  const GLuint buffer = boundBuffer(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, &indices);
  indices = {};
  corners = {};
  EXPECT_THAT(picture(), Each(kOpaqueWhite));
  clearTo(0);
  glVertexPointer(2, GL_FLOAT, 0, &kCover);
  glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, nullptr);
  apply([&](GLuint) { glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof indices, &indices); },
        GL_ARRAY_BUFFER, buffer);
  EXPECT_THAT(picture(), Each(kOpaqueWhite));
}

TEST_P(DeferredDraws, OutliveChangesToTheirList) {
  const auto compile = [](GLuint list, float reach) {
    glNewList(list, GL_COMPILE);
    for (int i = 0; i < 100; ++i) glRectf(-reach, -reach, reach, reach);
    glEndList();
  };
  const std::vector<Change> changes = {[&](GLuint list) { compile(list, 0); },
                                       [](GLuint list) { glDeleteLists(list, 1); }};
  for (const Change& change : changes)
    for (const int calls : {1, 3}) {  // The third call finds the list prepared.
      compile(1, 1);
      for (int i = 0; i < calls; ++i) {
        clearTo(0);
        glCallList(1);
      }
      apply(change, GL_NONE, 1);
      EXPECT_THAT(picture(), Each(kOpaqueWhite)) << calls << " calls";
    }
}

TEST_P(DeferredDraws, OutliveChangesToAnotherPartOfTheirFramebuffer) {
  const std::vector<Change> changes = {
      [](GLuint) { glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, 1, 1); },
      [](GLuint renderbuffer) { glDeleteRenderbuffers(1, &renderbuffer); },
      [](GLuint renderbuffer) {
        boundFramebuffer();
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                  renderbuffer);
        glClear(GL_DEPTH_BUFFER_BIT);
      }};
  glEnable(GL_DEPTH_TEST);
  for (size_t i = 0; i < changes.size(); ++i) {
    const GLuint texture = solidTexture(kRed, kSize);
    glDisable(GL_TEXTURE_2D);
    const GLuint framebuffer = boundFramebuffer();
    attachTexture(texture);
    const GLuint depths = attachRenderbuffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, kSize);
    glClear(GL_DEPTH_BUFFER_BIT);
    for (const Rgba8 color : {kGreen, kBlue}) {  // The second fails the depth test.
      glColor4ubv(reinterpret_cast<const GLubyte*>(&color));
      drawQuad();
    }
    apply(changes[i], GL_RENDERBUFFER, depths);
    glDeleteFramebuffers(1, &framebuffer);
    EXPECT_THAT(texels(), Each(kGreen)) << "change " << i;
  }
}

TEST_P(DeferredDraws, AreSeenByWhateverReadsTheirTarget) {
  const std::vector<Change> readers = {
      [](GLuint) { EXPECT_THAT(texels(), Each(kOpaqueWhite)); },
      [](GLuint) {
        glGenerateMipmap(GL_TEXTURE_2D);
        EXPECT_THAT(texels(2), Each(kOpaqueWhite));
      },
      [](GLuint) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &kBlue);
        EXPECT_EQ(texels()[0], kBlue);
        EXPECT_EQ(texels()[1], kOpaqueWhite);
      },
      [](GLuint texture) {
        withTextureAttached(texture, [] { EXPECT_EQ(readPixel(1, 1), kOpaqueWhite); });
      },
      [](GLuint) {
        glEnable(GL_TEXTURE_2D);
        drawQuad();
        EXPECT_THAT(picture(), Each(kOpaqueWhite));
      }};
  for (const Change& reader : readers) {
    const GLuint texture = solidTexture(kRed);
    glDisable(GL_TEXTURE_2D);
    withTextureAttached(texture, [] { drawQuad(); });
    apply(reader, GL_TEXTURE_2D, texture);
  }
}

INSTANTIATE_TEST_SUITE_P(FromEitherContext, DeferredDraws, testing::Bool());

}  // namespace
}  // namespace helio::test
