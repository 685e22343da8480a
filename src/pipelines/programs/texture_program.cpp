#include "pipelines/programs/texture_program.h"

#include "core/exact_math.h"

namespace helio {
namespace {

size_t imagesPerLevel(const TextureDesc& texture) {
  return texture.target == TextureTarget::Cube ? 6 : 1;
}

// Filtering works on eight bits, so an sRGB image is decoded once, when it is first sampled.
std::shared_ptr<Image> decodedFromSrgb(const Image& image) {
  static constexpr char kOwner = 0;
  if (auto known = image.derived(&kOwner)) return std::static_pointer_cast<Image>(known);
  std::array<uint8_t, 256> linear{};
  for (size_t level = 0; level < linear.size(); ++level) {
    const double value = static_cast<double>(level) / 255;
    const double decoded =
        value <= 0.04045 ? value / 12.92 : exact::pow((value + 0.055) / 1.055, 2.4);
    linear[level] = packColor({static_cast<float>(decoded), 0, 0, 0});
  }
  auto decoded = std::make_shared<Image>(image.shape());
  const Rgba8* from = image.row<Rgba8>(0);
  std::transform(from, from + image.planeBytes() / sizeof(Rgba8) * image.shape().layers,
                 decoded->row<Rgba8>(0), [&](Rgba8 texel) {
                   return (texel & 0xFF000000) | linear[texel >> 16 & 255] << 16 |
                          linear[texel >> 8 & 255] << 8 | linear[texel & 255];
                 });
  image.setDerived(&kOwner, decoded);
  return decoded;
}

kernels::TextureLevel buildLevel(const TextureDesc& texture, const Image& image) {
  const ImageShape& shape = image.shape();
  const int x = texture.border;
  const int y = texture.target == TextureTarget::Line ? 0 : texture.border;
  const int z = texture.target == TextureTarget::Volume ? texture.border : 0;
  return {image.row<uint32_t>(y, z) + x,
          {shape.width - 2 * x, shape.height - 2 * y, shape.layers - 2 * z},
          shape.width,
          shape.width * shape.height};
}

}  // namespace

std::span<const std::shared_ptr<Image>> sampledImages(const TextureDesc& texture) {
  const std::span images(texture.images);
  return texture.sampler.mipFilter == MipFilter::None ? images.first(imagesPerLevel(texture))
                                                      : images;
}

const kernels::TextureProgram* buildTextureProgram(const TextureDesc& texture,
                                                   kernels::DeferredDepth* deferred,
                                                   kernels::Arena& arena, Pins& pins) {
  const auto images = sampledImages(texture);
  const PixelFormat format = images[0]->shape().format;
  auto& program = arena.make<kernels::TextureProgram>();
  program.target = texture.target;
  program.sampler = texture.sampler;
  if (texture.target == TextureTarget::Line) program.sampler.wrap[1] = Wrap::ClampToEdge;
  program.border = texture.border;
  program.levelCount = static_cast<int>(images.size() / imagesPerLevel(texture));
  program.isDepth = format == PixelFormat::Depth || format == PixelFormat::DepthFloat;
  program.opaqueBits = format == PixelFormat::Rgbx ? 0xFF000000 : 0;
  program.needsLod = program.levelCount > 1 ||
                     texture.sampler.minFilter != texture.sampler.magFilter ||
                     texture.sampler.maxAnisotropy > 1;
  program.comparison = kernels::RangeTest(texture.sampler.compareFunc);
  const Color& border = texture.sampler.borderColor;
  program.borderTexel =
      program.isDepth ? std::bit_cast<uint32_t>(saturate(border[0])) : packColor(border);
  program.deferred = deferred;
  program.seeksOccluder = deferred != nullptr && texture.sampler.compare &&
                          (program.comparison.direction() & deferred->direction) != 0;
  auto* levels = arena.allocate<kernels::TextureLevel>(images.size());
  program.levels = levels;
  for (const auto& given : images) {
    const auto image = texture.srgb ? decodedFromSrgb(*given) : given;
    if (texture.srgb) pins.push_back(image);
    *levels++ = buildLevel(texture, *image);
  }
  // The kernels work a level's size out from the base level's.
  for (int level = 1; level < program.levelCount; ++level)
    for (int axis = 0; axis < 3; ++axis)
      if (program.levels[level * imagesPerLevel(texture)].size[axis] !=
          std::max(program.levels[0].size[axis] >> level, 1))
        program.levelCount = level;
  return &program;
}

}  // namespace helio
