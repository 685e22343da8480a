#include "gl/textures/texture_object.h"

#include "gl/arguments.h"
#include "gl/formats/minify.h"
#include "gl/formats/s3tc.h"

namespace helio::gl {
namespace {

Wrap wrapOf(GLenum wrap) {
  switch (wrap) {
    case GL_REPEAT: return Wrap::Repeat;
    case GL_MIRRORED_REPEAT: return Wrap::MirroredRepeat;
    case GL_CLAMP_TO_EDGE: return Wrap::ClampToEdge;
    case GL_CLAMP_TO_BORDER: return Wrap::ClampToBorder;
    default: return Wrap::Clamp;
  }
}

/// The filters' enumerants are linear within a level when odd.
Filter filterOf(GLenum filter) { return filter & 1 ? Filter::Linear : Filter::Nearest; }

MipFilter mipFilterOf(GLenum filter) {
  if (filter == GL_NEAREST || filter == GL_LINEAR) return MipFilter::None;
  return filter < GL_NEAREST_MIPMAP_LINEAR ? MipFilter::Nearest : MipFilter::Linear;
}

DepthMode depthModeOf(GLenum mode) {
  if (mode == GL_LUMINANCE) return DepthMode::Luminance;
  return mode == GL_INTENSITY ? DepthMode::Intensity : DepthMode::Alpha;
}

Sampler samplerOf(const TextureParameters& given, const InternalFormat& format) {
  const Swizzle expansion =
      storedEncoding(format.hasDepth() ? GL_INTENSITY : format.base).components.fromRgba;
  return {.wrap = {wrapOf(given.wrap[0]), wrapOf(given.wrap[1]), wrapOf(given.wrap[2])},
          .minFilter = filterOf(given.minFilter),
          .magFilter = filterOf(given.magFilter),
          .mipFilter = mipFilterOf(given.minFilter),
          .compare = format.hasDepth() && given.compareMode != GL_NONE,
          .compareFunc = comparisonOf(given.compareFunc),
          .depthMode = depthModeOf(given.depthMode),
          .minLod = given.minLod,
          .maxLod = given.maxLod,
          .lodBias = std::clamp(given.lodBias, -kMaxLodBias, kMaxLodBias),
          .maxAnisotropy = std::min(given.maxAnisotropy, kMaxAnisotropy),
          .borderColor = swizzled(given.borderColor, expansion)};
}

Extent interiorOf(const Storage& storage, TextureTarget target) {
  const auto [x, y, z] = bordersOf(target, storage.border);
  return {storage.size.width - 2 * x, storage.size.height - 2 * y, storage.size.depth - 2 * z};
}

}  // namespace

std::optional<ImageTarget> findImageTarget(GLenum name) {
  if (const GLenum face = name - GL_TEXTURE_CUBE_MAP_POSITIVE_X; face < 6)
    return ImageTarget{TextureTarget::Cube, static_cast<int>(face)};
  if (const auto target = findTextureTarget(name); target && target != TextureTarget::Cube)
    return ImageTarget{*target};
  constexpr std::array<GLenum, kTextureTargets> kProxies = {
      GL_PROXY_TEXTURE_1D, GL_PROXY_TEXTURE_2D, GL_PROXY_TEXTURE_3D, GL_PROXY_TEXTURE_CUBE_MAP,
      GL_PROXY_TEXTURE_RECTANGLE};
  if (!isAmong(kProxies, name)) return std::nullopt;
  return ImageTarget{static_cast<TextureTarget>(placeIn(kProxies, name)), 0, true};
}

TextureObject::TextureObject(GLuint name, TextureTarget target)
    : NamedObject{name}, target(target) {
  if (target != TextureTarget::Rectangle) return;
  parameters_.wrap.fill(GL_CLAMP_TO_EDGE);
  parameters_.minFilter = GL_LINEAR;
}

void TextureObject::setParameters(const TextureParameters& parameters) {
  parameters_ = parameters;
  describe();
}

const Storage& TextureObject::image(int face, int level) const {
  const size_t index = static_cast<size_t>(level) * faceCount(target) + face;
  return index < images_.size() ? images_[index] : undefined_;
}

void TextureObject::define(int face, int level, Storage storage) {
  const size_t index = level * faceCount(target) + face;
  if (index >= images_.size()) images_.resize(index + 1);
  images_[index] = std::move(storage);
  descriptor_ = nullptr;
}

bool TextureObject::baseIsComplete() const {
  if (interiorOf(base(), target).empty()) return false;
  for (int face = 1; face < faceCount(target); ++face)
    if (!sameLayout(base(face), base())) return false;
  return true;
}

int TextureObject::lastLevel(const Storage& base) const {
  const Extent size = interiorOf(base, target);
  const unsigned side = std::max({size.width, size.height, size.depth});
  const int levels = std::bit_width(side);
  return std::min(
      {parameters_.baseLevel + levels - 1, levelCount(target) - 1, parameters_.maxLevel});
}

Storage TextureObject::nextLevel(const Storage& storage) const {
  const auto [x, y, z] = bordersOf(target, storage.border);
  const auto half = [](int side, int border) {
    return std::max(side / 2 - border, 1) + 2 * border;
  };
  const Extent size = storage.size;
  return {storage.format,
          {half(size.width, x), half(size.height, y), half(size.depth, z)},
          storage.border};
}

bool TextureObject::levelsMatch(int last) const {
  for (int level = parameters_.baseLevel; level < last; ++level) {
    const Storage expected = nextLevel(image(0, level));
    for (int face = 0; face < faceCount(target); ++face)
      if (!sameLayout(image(face, level + 1), expected)) return false;
  }
  return last >= parameters_.baseLevel;
}

void TextureObject::generateMipmaps(int face) {
  if (interiorOf(base(face), target).empty()) return;
  const std::array<int, 3> borders = bordersOf(target, base(face).border);
  for (int level = parameters_.baseLevel, last = lastLevel(base(face)); level < last; ++level) {
    const Storage& larger = image(face, level);
    Storage smaller = nextLevel(larger);
    smaller.reuseOrAllocate(image(face, level + 1));
    for (const auto plane : {&Storage::image, &Storage::stencil}) {
      if (!(larger.*plane)) continue;
      (larger.*plane)->beginRead();
      (smaller.*plane)->beginWrite();
      minify(*(larger.*plane), *(smaller.*plane), borders, larger.format.srgb);
    }
    compressTexels(smaller, smaller.image->bounds());
    define(face, level + 1, std::move(smaller));
  }
}

void TextureObject::describe() {
  descriptor_ = nullptr;
  if (!baseIsComplete()) return;
  const bool mipmapped = mipFilterOf(parameters_.minFilter) != MipFilter::None;
  const int last = mipmapped ? lastLevel(base()) : parameters_.baseLevel;
  if (!levelsMatch(last)) return;
  const InternalFormat& format = base().format;
  auto descriptor = std::make_shared<TextureDesc>();
  descriptor->target = target;
  descriptor->sampler = samplerOf(parameters_, format);
  descriptor->border = base().border;
  descriptor->srgb = format.srgb;
  sampledFormat_ = format.hasDepth() ? parameters_.depthMode : format.base;
  const int faces = faceCount(target);
  descriptor->images.reserve((last + 1) * faces);
  for (int i = parameters_.baseLevel * faces; i < (last + 1) * faces; ++i)
    descriptor->images.push_back(images_[i].image);
  descriptor_ = std::move(descriptor);
}

void compressTexels(const Storage& storage, const Rect& area) {
  if (!storage.blocks) return;
  const PixelArray texels = arrayOf(*storage.image, GL_RGBA);
  encodeBlocks(storage.format.compression, texels, storage.blocks->data(), area);
  decodeBlocks(storage.format.compression, storage.blocks->data(), texels, area);
}

}  // namespace helio::gl
