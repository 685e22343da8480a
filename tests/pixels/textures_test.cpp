// Texture objects: completeness, mipmaps, compression, filtering and sharing.
#include <climits>
#include <cmath>
#include <numeric>

#include "pixels/pixel_helpers.h"

namespace helio::test {
namespace {

using Textures = GlTest;

int channelOf(Rgba8 color, int channel) { return static_cast<int>(color >> (8 * channel) & 255); }

Rgba8 drawnColor(float repeat = 1) {
  drawQuad(repeat, repeat);
  return readPixel(1, 1);
}

TEST_F(Textures, AnIncompleteTextureTurnsItsUnitOff) {
  solidTexture(kRed, 2);
  EXPECT_EQ(drawnColor(), kRed);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
  EXPECT_EQ(drawnColor(), kOpaqueWhite);
  defineTexture(1, 1, &kGreen, GL_RGB8, 1);
  EXPECT_EQ(drawnColor(), kOpaqueWhite);
  defineTexture(1, 1, &kGreen, GL_RGBA8, 1);
  EXPECT_EQ(drawnColor(), kRed);
  EXPECT_EQ(drawnColor(1000), kGreen);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
  EXPECT_EQ(drawnColor(), kGreen);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, INT_MAX);
  EXPECT_EQ(drawnColor(), kOpaqueWhite);
}

TEST_F(Textures, AnUploadLargerThanTheCacheArrivesWhole) {
  constexpr int kSide = 1801;
  std::vector<Rgba8> given(size_t{kSide} * kSide), read(given.size());
  std::iota(given.begin(), given.end(), 1);
  defineTexture(kSide, kSide, given.data());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, read.data());
  EXPECT_TRUE(read == given);
}

TEST_F(Textures, ReplaceTakesOnlyWhatTheBaseFormatHas) {
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
  glColor4ub(1, 2, 3, 4);
  for (const auto& [format, color] : {std::pair<GLenum, Rgba8>{GL_ALPHA, 0x40030201},
                                      {GL_LUMINANCE, 0x04101010},
                                      {GL_LUMINANCE_ALPHA, 0x40101010},
                                      {GL_INTENSITY, 0x10101010},
                                      {GL_RGB, 0x04302010},
                                      {GL_RGBA, 0x40302010}}) {
    solidTexture(0x40302010, 4, format);
    EXPECT_EQ(drawnColor(), color) << std::hex << format;
  }
}

double bilinear(const Pixels& pixels, int width, int height, double s, double t, int channel) {
  const double u = s * width - 0.5;
  const double v = t * height - 0.5;
  double sum = 0;
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x)
      sum += std::max(1 - std::abs(x - u), 0.0) * std::max(1 - std::abs(y - v), 0.0) *
             channelOf(pixels[y * width + x], channel);
  return sum;
}

TEST_F(Textures, EachMipmapLevelIsTheBilinearMinificationOfTheLast) {
  for (const auto& [width, height] : {std::pair{36, 6}, {19, 7}, {1, 9}, {10, 1}, {12, 5}}) {
    const Pixels base = randomValues<Rgba8>(width * height, width);
    defineTexture(width, height, base.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    const Pixels level = texels(1);
    const int across = std::max(width / 2, 1);
    const int down = std::max(height / 2, 1);
    ASSERT_EQ(level.size(), across * down);
    for (int y = 0; y < down; ++y)
      for (int x = 0; x < across; ++x)
        for (int c = 0; c < 4; ++c)
          ASSERT_NEAR(channelOf(level[y * across + x], c),
                      bilinear(base, width, height, (x + 0.5) / across, (y + 0.5) / down, c), 0.51);
  }
}

TEST_F(Textures, VolumesAreMinifiedAlongAllThreeAxes) {
  const Pixels voxels = {0, 0, 0, 0, 0, 0, 0, 0xF8804008};
  glTexParameteri(GL_TEXTURE_3D, GL_GENERATE_MIPMAP, GL_TRUE);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, 2, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, voxels.data());
  EXPECT_EQ(texels(1, GL_TEXTURE_3D), Pixels{0x1F100801});
}

TEST_F(Textures, SrgbMipmapsAverageLightAndKeepFlatColours) {
  Pixels pairs;
  for (Rgba8 code = 0; code < 256; ++code) pairs.insert(pairs.end(), 2, code * 0x01010101);
  pairs.insert(pairs.end(), {0, kOpaqueWhite});
  defineTexture(static_cast<int>(pairs.size()), 1, pairs.data(), GL_SRGB8_ALPHA8);
  glGenerateMipmap(GL_TEXTURE_2D);
  const Pixels level = texels(1);
  for (Rgba8 code = 0; code < 256; ++code) EXPECT_EQ(level[code], code * 0x01010101);
  EXPECT_TRUE(colorNear(level[256], 0x80BCBCBC));
}

TEST_F(Textures, CompressedBlocksComeBackUnchanged) {
  for (const GLenum format : {GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT}) {
    Bytes blocks = randomValues<uint8_t>(6 * 16, format);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, 10, 7, 0, 6 * 16, blocks.data());
    glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 8, 4, 2, 3, format, 16, blocks.data());
    std::copy_n(blocks.begin(), 16, blocks.end() - 16);
    Bytes received(levelParameter(GL_TEXTURE_COMPRESSED_IMAGE_SIZE));
    glGetCompressedTexImage(GL_TEXTURE_2D, 0, received.data());
    EXPECT_EQ(received, blocks);
  }
}

TEST_F(Textures, CompressionKeepsAGradientAndItsHoles) {
  Pixels ramp(16 * 4);
  for (size_t i = 0; i < ramp.size(); ++i) ramp[i] = i % 5 ? 0xFF000000 + 0x020406 * (i % 16) : 0;
  defineTexture(16, 4, ramp.data(), GL_COMPRESSED_RGBA_S3TC_DXT1_EXT);
  const Pixels decoded = texels();
  for (size_t i = 0; i < ramp.size(); ++i) EXPECT_TRUE(colorNear(decoded[i], ramp[i], 8)) << i;
}

TEST_F(Textures, AnisotropicFilteringKeepsDetailAcrossTheSqueeze) {
  Pixels stripes(kSize * kSize);
  for (size_t i = 0; i < stripes.size(); ++i) stripes[i] = i / 4 % 2 ? kOpaqueWhite : kOpaqueBlack;
  solidTexture(0);
  defineTexture(kSize, kSize, stripes.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  const auto contrast = [](float anisotropy) {
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy);
    drawQuad(1, 8);
    return channelOf(readPixel(13, 20), 0) - channelOf(readPixel(9, 20), 0);
  };
  EXPECT_LT(std::abs(contrast(1)), 10);
  EXPECT_GT(contrast(16), 240);
}

// Neighbours are shaded together, the long way if any of them has a q.
TEST_F(Textures, OverflowingCoordinatesGiveTheSameTexelsBesideAProjectiveTriangle) {
  solidTexture(kRed, 2);
  defineTexture(1, 1, &kGreen, GL_RGBA8, 1);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT, 4);
  const auto besideQ = [](float q) {
    const auto triangle = [](float left, float s, float q) {
      for (const auto [x, y] : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}}) {
        glTexCoord4f(x == 0 ? -s : s, y, 0, q);
        glVertex2f(left + x / 2, y - 1);
      }
    };
    glBegin(GL_TRIANGLES);
    triangle(-1, 3e38F, 1);
    triangle(-0.5F, 1, q);
    glEnd();
    return readPixels(0, 0, kSize / 4, kSize / 2);
  };
  const Pixels plain = besideQ(1);
  EXPECT_NE(plain[0], Rgba8{0});
  EXPECT_TRUE(besideQ(2) == plain);
}

TEST_F(Textures, ADepthCubeIsSampledAsLuminance) {
  for (GLenum face = 0; face < 6; ++face) {
    const float depth = static_cast<float>(face) / 5;
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_DEPTH_COMPONENT, 1, 1, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
  }
  glEnable(GL_TEXTURE_CUBE_MAP);
  glTexCoord3f(0, 1, 0);
  glRectf(-1, -1, 1, 1);
  EXPECT_TRUE(colorNear(readPixel(1, 1), 0xFF666666));
}

TEST_F(Textures, CopiesTakeTheBaseFormatAndIgnoreWhatIsOutside) {
  clearTo(0x40302010);
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE_ALPHA, kSize - 1, 0, 2, 1, 0);
  EXPECT_EQ(texels(), (Pixels{0x40000010, 0}));
}

TEST_F(Textures, TheAttributeStackRestoresBindingsAndParameters) {
  const GLuint red = solidTexture(kRed);
  glPushAttrib(GL_TEXTURE_BIT);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_ADD);
  solidTexture(kGreen);
  glPopAttrib();
  EXPECT_EQ(integer(GL_TEXTURE_BINDING_2D), red);
  EXPECT_EQ(drawnColor(), kRed);
}

TEST_F(Textures, PoppingDoesNotReviveADeletedTexture) {
  const GLuint texture = solidTexture(kRed);
  glPushAttrib(GL_TEXTURE_BIT);
  glDeleteTextures(1, &texture);
  glPopAttrib();
  EXPECT_EQ(integer(GL_TEXTURE_BINDING_2D), 0);
  EXPECT_FALSE(glIsTexture(texture));
}

TEST_F(Textures, ASharingContextSeesChangesOnBindingAndKeepsWhatItHasBound) {
  const GLuint texture = solidTexture(kRed);
  EXPECT_EQ(drawnColor(), kRed);
  const Offscreen other(4, 4, {.share = offscreen.context.get()});
  glBindTexture(GL_TEXTURE_2D, texture);
  defineTexture(1, 1, &kGreen);
  offscreen.makeCurrent();
  glBindTexture(GL_TEXTURE_2D, texture);
  EXPECT_EQ(drawnColor(), kGreen);
  other.makeCurrent();
  glDeleteTextures(1, &texture);
  offscreen.makeCurrent();
  EXPECT_FALSE(glIsTexture(texture));
  EXPECT_EQ(drawnColor(), kGreen);
  glBindTexture(GL_TEXTURE_2D, texture);
  EXPECT_EQ(drawnColor(), kOpaqueWhite);
}

}  // namespace
}  // namespace helio::test
