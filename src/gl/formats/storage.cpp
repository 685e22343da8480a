#include "gl/formats/storage.h"

#include "gl/formats/commit.h"
#include "gl/formats/s3tc.h"

namespace helio::gl {
namespace {

std::span<std::byte> memoryOf(const Image& image) {
  return {image.row<std::byte>(0), image.planeBytes() * image.shape().layers};
}

}  // namespace

void Storage::allocate() {
  if (size.empty()) return;
  const auto make = [&](PixelFormat pixels) {
    return std::make_shared<Image>(
        ImageShape{pixels, size.width, size.height, size.depth, samples});
  };
  if (format.base != GL_STENCIL_INDEX) image = make(format.pixelFormat());
  if (format.hasStencil()) stencil = make(PixelFormat::Stencil);
  if (format.compressed())
    blocks = std::make_shared<Memory>(compressedBytes(format.compression, size.width, size.height));
}

void Storage::reuseOrAllocate(const Storage& old) {
  // Writing the old images first completes the draws that sample them. That costs less than the
  // page faults of a large image, and more than a small one.
  constexpr size_t kWorthReusing = size_t{1} << 15;
  if (size.pixels() < kWorthReusing || !sameLayout(*this, old)) {
    allocate();
    if (image) commitPages(memoryOf(*image));
    return;
  }
  image = old.image;
  stencil = old.stencil;
  blocks = old.blocks;
}

int Storage::componentBits(GLenum name) const {
  if (format.compressed() && name >= GL_TEXTURE_RED_SIZE && name <= GL_TEXTURE_ALPHA_SIZE) {
    // The plain format of about the same quality.
    constexpr std::array kAlphaBits = {0, 0, 1, 4, 8};
    return std::array{5, 6, 5,
                      kAlphaBits[static_cast<int>(format.compression)]}[name - GL_TEXTURE_RED_SIZE];
  }
  const auto byteIf = [](bool present) { return present ? 8 : 0; };
  switch (name) {
    case GL_RED_BITS:
    case GL_RENDERBUFFER_RED_SIZE:
    case GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE:
      return byteIf(format.hasColor() && format.base != GL_ALPHA);
    case GL_GREEN_BITS:
    case GL_BLUE_BITS:
    case GL_TEXTURE_RED_SIZE:
    case GL_TEXTURE_GREEN_SIZE:
    case GL_TEXTURE_BLUE_SIZE:
    case GL_RENDERBUFFER_GREEN_SIZE:
    case GL_RENDERBUFFER_BLUE_SIZE:
    case GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE:
    case GL_FRAMEBUFFER_ATTACHMENT_BLUE_SIZE: return byteIf(format.hasRgb());
    case GL_ALPHA_BITS:
    case GL_TEXTURE_ALPHA_SIZE:
    case GL_RENDERBUFFER_ALPHA_SIZE:
    case GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE: return byteIf(format.hasAlpha());
    case GL_TEXTURE_LUMINANCE_SIZE: return byteIf(format.hasLuminance());
    case GL_TEXTURE_INTENSITY_SIZE: return byteIf(format.base == GL_INTENSITY);
    case GL_DEPTH_BITS:
    case GL_TEXTURE_DEPTH_SIZE:
    case GL_RENDERBUFFER_DEPTH_SIZE:
    case GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE:
      return format.floatDepth ? 32 : 3 * byteIf(format.hasDepth());
    case GL_STENCIL_BITS:
    case GL_TEXTURE_STENCIL_SIZE:
    case GL_RENDERBUFFER_STENCIL_SIZE:
    case GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE: return byteIf(format.hasStencil());
    default: return 0;
  }
}

bool sameLayout(const Storage& a, const Storage& b) {
  InternalFormat renamed = b.format;
  renamed.name = a.format.name;
  return a.format == renamed && a.size == b.size && a.border == b.border;
}

PixelArray arrayOf(const Image& image, GLenum base) {
  const ImageShape& shape = image.shape();
  if (shape.format == PixelFormat::Stencil) base = GL_STENCIL_INDEX;
  return {.encoding = storedEncoding(base),
          .size = {shape.width, shape.height, shape.layers * shape.samples},
          .data = image.row<std::byte>(0),
          .rowBytes = image.rowBytes(),
          .imageBytes = image.planeBytes(),
          .stored = true};
}

}  // namespace helio::gl
