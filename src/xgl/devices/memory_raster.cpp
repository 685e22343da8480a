#include "xgl/devices/memory_raster.h"

#include "core/pipeline_loader.h"
#include "core/row_copy.h"
#include "xgl/attribute_table.h"

namespace helio::xgl {
namespace {

constexpr Rgba8 kColorBits = 0x00FFFFFF, kAlphaBits = 0xFF000000;
constexpr unsigned kImageAddressGiven = 1 << 14, kDepthAddressGiven = 1 << 15;

struct RasterDepth : as::Int {
  static void read(int& field, Arguments& arguments, const Limits& /*limits*/) {
    field = arguments.integer();
    if (field == 24) field = 32;
    if (field != 1 && field != 8 && field != 32)
      refuse(Problem::BadValue, arguments.name, "must be 1, 8 or 32");
  }
};

/// A 1-bit raster is 16-bit words, with the leftmost pixel in the top bit.
uint16_t bitOfColumn(int x) { return 0x8000 >> x % 16; }

}  // namespace

void convertPixels(std::span<Rgba8> pixels, const XglRaster& from, const XglRaster& to) {
  if (from.indexed() && !to.indexed()) {
    for (Rgba8& pixel : pixels) pixel = from.colorMap().lookUp(pixel & 255);
  } else if (!from.indexed() && to.indexed()) {
    Rgba8 lastColor = 0;
    Rgba8 lastIndex = to.colorMap().nearestIndex(lastColor);
    for (Rgba8& pixel : pixels) {
      if (std::exchange(lastColor, pixel) != pixel) lastIndex = to.colorMap().nearestIndex(pixel);
      pixel = lastIndex;
    }
  }
}

XglMemoryRaster::XglMemoryRaster()
    : XglRaster(XGL_MEM_RAS, createDevice(ObjectType::MemoryRaster)) {}

Ref<XglMemoryRaster> XglMemoryRaster::holding(const Image& texels) {
  auto raster = std::make_shared<XglMemoryRaster>();
  const auto [x0, y0, width, height] = texels.bounds();
  raster->change(0, [&](Settings& mine) {
    mine.width = texels.shape().width;
    mine.height = texels.shape().height;
  });
  auto* words = static_cast<Rgba8*>(raster->exposePixels());
  for (int y = height - 1; y >= 0; --y) words = std::copy_n(texels.row<Rgba8>(y), width, words);
  return raster;
}

const AttributeTable& XglMemoryRaster::table() {
  static const auto& rows = *new AttributeTable(
      {
          HELIO_XGL_ROW(XGL_RAS_DEPTH, depth, RasterDepth, kMsgDevColor)
              .answeredBy(HELIO_XGL_ANSWER(XglMemoryRaster, self.depth())),
          HELIO_XGL_ROW(XGL_MEM_RAS_IMAGE_BUFFER_ADDR, imageAddress, as::Address,
                        kMsgDevOther | kImageAddressGiven)
              .answeredBy(HELIO_XGL_ANSWER(XglMemoryRaster, self.exposePixels())),
          HELIO_XGL_ROW(XGL_MEM_RAS_Z_BUFFER_ADDR, depthAddress, as::Address,
                        kMsgDevOther | kDepthAddressGiven)
              .answeredBy(HELIO_XGL_ANSWER(XglMemoryRaster, self.exposeDepths())),
      },
      &commonTable());
  return rows;
}

int XglMemoryRaster::depthOf(const Settings& settings) {
  if (settings.depth != Settings::kUnset) return settings.depth;
  return settings.colorType == XGL_COLOR_INDEX ? 8 : 32;
}

bool XglMemoryRaster::wantsIndexed() const {
  if (depth() == 1) return true;
  return settings_.colorType == Settings::kUnset ? depth() == 8
                                                 : settings_.colorType == XGL_COLOR_INDEX;
}

size_t XglMemoryRaster::rowBytes() const {
  const size_t width = settings_.width;
  return depth() == 1 ? (width + 15) / 16 * 2 : width * depth() / 8;
}

void XglMemoryRaster::apply(unsigned effects) {
  const bool resized = settings_.width != previous_.width || settings_.height != previous_.height;
  const bool reshaped = resized || depth() != depthOf(previous_);
  const bool newPixels = reshaped || (effects & kImageAddressGiven) != 0;
  const bool newDepths = resized || (effects & kDepthAddressGiven) != 0;
  XglRaster::apply(effects);
  if (!newPixels && !newDepths) return;

  // The old memory is never written again: it may be too small, or freed already.
  const auto giveUp = [&](Exposed& buffer, unsigned given, void* address) -> Exposed {
    Exposed old = std::exchange(buffer, {});
    if ((effects & given) == 0) return {};
    if (address == old.address) return old;
    return {static_cast<std::byte*>(address)};
  };
  const auto stillFits = [&](const Exposed& buffer, bool sameShape) {
    return sameShape || !buffer.owned;
  };
  Exposed pixels =
      newPixels ? giveUp(pixels_, kImageAddressGiven, settings_.imageAddress) : Exposed();
  Exposed depths =
      newDepths ? giveUp(depths_, kDepthAddressGiven, settings_.depthAddress) : Exposed();
  publish();
  if (newPixels && stillFits(pixels, !reshaped)) pixels_ = std::move(pixels);
  if (newDepths && stillFits(depths, !resized)) depths_ = std::move(depths);
  if (newPixels) pattern_->sendMessage({});
}

void* XglMemoryRaster::exposePixels() {
  endPicture(XGL_BUFFER_SEL_DRAW);
  publish();
  if (pixels_.address == nullptr) {
    pixels_.owned = std::make_unique<Memory>(rowBytes() * settings_.height);
    pixels_.address = pixels_.owned->data();
    copyColorsOut(bounds());
  }
  return pixels_.address;
}

void* XglMemoryRaster::exposeDepths() {
  publish();
  if (depths_.address == nullptr) {
    depths_.owned = std::make_unique<Memory>(depthImage()->planeBytes());
    depths_.address = depths_.owned->data();
    copyDepthsOut(bounds());
  }
  return depths_.address;
}

void XglMemoryRaster::copyIn(const Rect& area, bool colorsReplaced) {
  if (depths_.address != nullptr) {
    Image& image = *depthImage();
    image.beginWrite();
    for (int y = area.y0; y < area.y1; ++y) {
      const auto* words = reinterpret_cast<const uint32_t*>(depths_.address + image.rowBytes() * y);
      float* row = image.row<float>(y);
      // A depth that the program has left alone keeps the bits that its word cannot hold.
      for (int x = area.x0; x < area.x1; ++x)
        if (words[x] != deviceZ(row[x])) row[x] = saturate(words[x] / kMaxDeviceZ);
    }
  }
  if (pixels_.address == nullptr || colorsReplaced) return;
  Image& image = *colorImage(XGL_BUFFER_SEL_DRAW);
  image.beginWrite();
  for (int y = area.y0; y < area.y1; ++y) {
    const std::byte* bytes = pixels_.address + rowBytes() * y;
    Rgba8* row = image.row<Rgba8>(y);
    const auto fill = [&](const auto& pixelAt) {
      for (int x = area.x0; x < area.x1; ++x) row[x] = pixelAt(x);
    };
    if (depth() == 32) {
      copyRowBytes(row + area.x0, bytes + sizeof(Rgba8) * area.x0, sizeof(Rgba8) * area.width());
    } else if (depth() == 1) {
      fill([&](int x) { return (loadAt<uint16_t>(bytes + x / 16 * 2) & bitOfColumn(x)) != 0; });
    } else if (indexed()) {
      fill([&](int x) { return static_cast<uint8_t>(bytes[x]); });
    } else {
      fill([&](int x) { return colorMap().cubeColor(static_cast<uint8_t>(bytes[x])); });
    }
  }
}

void XglMemoryRaster::copyOut(const Rect& area) {
  if (pixels_.address != nullptr) copyColorsOut(area);
  if (depths_.address != nullptr) copyDepthsOut(area);
}

void XglMemoryRaster::copyColorsOut(const Rect& area) {
  const Image& image = *colorImage(XGL_BUFFER_SEL_DRAW);
  image.beginRead();
  const auto [x0, y0, x1, y1] = area;
  const Rgba8 mask = indexed() ? 255 : kColorBits;
  for (int y = y0; y < y1; ++y) {
    std::byte* bytes = pixels_.address + rowBytes() * y;
    const Rgba8* row = image.row<Rgba8>(y);
    if (depth() == 32) {
      for (int x = x0; x < x1; ++x) store(bytes + sizeof(Rgba8) * x, row[x] & mask);
    } else if (depth() == 1) {
      for (int x = x0; x < x1; ++x) {
        const int others = loadAt<uint16_t>(bytes + x / 16 * 2) & ~bitOfColumn(x);
        store<uint16_t>(bytes + x / 16 * 2, others | (row[x] & 1) * bitOfColumn(x));
      }
    } else if (indexed()) {
      for (int x = x0; x < x1; ++x) bytes[x] = static_cast<std::byte>(row[x]);
    } else {
      for (int x = x0; x < x1; ++x) bytes[x] = std::byte{colorMap().cubeIndex(row[x], x, y)};
    }
  }
}

void XglMemoryRaster::copyDepthsOut(const Rect& area) {
  const Image& image = *depthImage();
  image.beginRead();
  for (int y = area.y0; y < area.y1; ++y) {
    auto* words = reinterpret_cast<uint32_t*>(depths_.address + image.rowBytes() * y);
    std::transform(image.row<float>(y) + area.x0, image.row<float>(y) + area.x1, words + area.x0,
                   deviceZ);
  }
}

Ref<Image> XglMemoryRaster::texels() {
  publish();
  std::vector<Rgba8> pixels = readPixels(XGL_BUFFER_SEL_DRAW, bounds());
  const bool hasAlpha = pixels_.address != nullptr && realColorType() == XGL_COLOR_RGB;
  for (Rgba8& pixel : pixels) {
    // An index is one channel of intensity.
    if (indexed()) pixel = (depth() == 1 ? (pixel & 1) * 255 : pixel & 255) * 0x010101;
    if (!hasAlpha) pixel |= kAlphaBits;
  }
  const int width = settings_.width;
  const int height = settings_.height;
  auto image = std::make_shared<Image>(ImageShape{PixelFormat::Rgba, width, height});
  for (int y = 0; y < height; ++y)
    std::copy_n(&pixels[y * width], width, image->row<Rgba8>(height - 1 - y));
  return image;
}

void XglMemoryRaster::refreshPattern(bool asStipple, const XglRaster& destination) {
  PatternPixels pattern = {settings_.width, settings_.height,
                           readPixels(XGL_BUFFER_SEL_DRAW, bounds())};
  const Rgba8 meaningful = depth() == 1 ? 1 : indexed() ? 255 : kColorBits;
  for (Rgba8& pixel : pattern.pixels) pixel &= meaningful;
  if (!asStipple) {
    convertPixels(pattern.pixels, *this, destination);
    for (Rgba8& pixel : pattern.pixels) pixel |= kAlphaBits;
  }
  pattern_->set(pattern);
}

}  // namespace helio::xgl
