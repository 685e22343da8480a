#include "gl/formats/convert.h"

#include <cstring>

#include "core/row_copy.h"
#include "gl/formats/bands.h"
#include "gl/formats/direct.h"
#include "gl/formats/scalars.h"

namespace helio::gl {
namespace {

int bitShift(const PixelArray& array, int x) {
  const int bit = (array.firstBit + x) % 8;
  return array.lsbFirst ? bit : 7 - bit;
}

uint8_t bitAt(const PixelArray& array, const std::byte* row, int x) {
  return std::to_integer<uint8_t>(row[(array.firstBit + x) / 8]) >> bitShift(array, x) & 1;
}

void setBit(const PixelArray& array, std::byte* row, int x, uint32_t value) {
  std::byte& byte = row[(array.firstBit + x) / 8];
  const int shift = bitShift(array, x);
  byte = (byte & ~(std::byte{1} << shift)) | static_cast<std::byte>((value & 1) << shift);
}

void swapWords(const ComponentType& type, std::byte* bytes, size_t size) {
  for (size_t i = 0, word = type.wordBytes(); i < size; i += word)
    std::reverse(bytes + i, bytes + i + word);
}

void swizzleValues(const Swizzle& swizzle, const float* from, size_t fromCount, float* to,
                   size_t toCount, size_t pixels) {
  for (size_t component = 0; component < toCount; ++component) {
    const uint8_t source = swizzle[component];
    const float constant = source == kOne ? 1 : 0;
    for (size_t i = 0; i < pixels; ++i)
      to[i * toCount + component] = source < kZero ? from[i * fromCount + source] : constant;
  }
}

/// The general path: any format and type to any other, a run of pixels at a time.
class RunConverter {
 public:
  static constexpr int kRun = 256;

  RunConverter(const PixelArray& from, const PixelArray& to, const Conversion& conversion,
               PixelKind kind)
      : from_(from), to_(to), conversion_(conversion), kind_(kind) {}

  void convertRow(const std::byte* source, std::byte* target) {
    for (x_ = 0; x_ < to_.size.width; x_ += kRun) {
      count_ = std::min(kRun, to_.size.width - x_);
      source_ = nativeSource(source + from_.encoding.pixelBytes() * x_);
      target_ = target + to_.encoding.pixelBytes() * x_;
      if (kind_ == PixelKind::Stencil) swapTarget();  // It may hold depths, which must survive.
      convertRun();
      swapTarget();
    }
  }

 private:
  const std::byte* nativeSource(const std::byte* source) {
    if (!from_.swapBytes) return source;
    const size_t size = from_.encoding.pixelBytes() * count_;
    std::memcpy(swapped_.data(), source, size);
    swapWords(from_.encoding.type, swapped_.data(), size);
    return swapped_.data();
  }

  void swapTarget() {
    if (to_.swapBytes) swapWords(to_.encoding.type, target_, to_.encoding.pixelBytes() * count_);
  }

  void convertRun() {
    switch (kind_) {
      case PixelKind::Depth: return convertDepths();
      case PixelKind::Stencil: return convertStencil();
      case PixelKind::ColorIndex: return convertColorIndices();
      default: return convertColors();
    }
  }

  void convertDepths() {
    const std::span depths(values_.data(), count_);
    decodeValues(from_.encoding.type, source_, depths);
    if (conversion_.transfer) conversion_.transfer->applyToDepths(depths);
    encodeValues(to_.encoding.type, depths, target_);
  }

  std::span<const double> readIndices() {
    const std::span indices(indices_.data(), count_);
    if (from_.encoding.type.name != GL_BITMAP)
      decodeIndices(from_.encoding.type, source_, indices);
    else
      for (int i = 0; i < count_; ++i) indices[i] = bitAt(from_, source_, x_ + i);
    return indices;
  }

  void convertStencil() {
    const PixelTransfer none;
    const PixelTransfer& transfer = conversion_.transfer ? *conversion_.transfer : none;
    std::array<uint32_t, kRun> results;
    const std::span<const double> indices = readIndices();
    for (int i = 0; i < count_; ++i) results[i] = transfer.applyToStencil(indices[i]);
    if (to_.encoding.type.name != GL_BITMAP)
      encodeIndices(to_.encoding.type, std::span(results.data(), count_), target_);
    else
      for (int i = 0; i < count_; ++i) setBit(to_, target_, x_ + i, results[i]);
  }

  void convertColorIndices() {
    const std::span<const double> indices = readIndices();
    for (int i = 0; i < count_; ++i) colors_[i] = conversion_.transfer->colorOfIndex(indices[i]);
    writeColors(to_.encoding.components.fromRgba, colors_[0].data(), 4);
  }

  void convertColors() {
    const Components& given = from_.encoding.components;
    const Swizzle& fromRgba = to_.encoding.components.fromRgba;
    decodeValues(from_.encoding.type, source_, {values_.data(), size_t{given.count} * count_});
    if (!conversion_.transfer && !conversion_.sumsLuminance)
      return writeColors(compose(given.toRgba, fromRgba), values_.data(), given.count);
    swizzleValues(given.toRgba, values_.data(), given.count, colors_[0].data(), 4, count_);
    const std::span colors(colors_.data(), count_);
    if (conversion_.transfer) conversion_.transfer->applyToColors(colors);
    if (conversion_.sumsLuminance)
      for (Color& color : colors) color[0] += color[1] + color[2];
    writeColors(fromRgba, colors_[0].data(), 4);
  }

  void writeColors(const Swizzle& swizzle, const float* values, int components) {
    const uint8_t wanted = to_.encoding.components.count;
    std::array<float, size_t{4} * kRun> ordered;
    if (!keepsOrder(swizzle, components, wanted)) {
      swizzleValues(swizzle, values, components, ordered.data(), wanted, count_);
      values = ordered.data();
    }
    encodeValues(to_.encoding.type, {values, size_t{wanted} * count_}, target_);
  }

  const PixelArray& from_;
  const PixelArray& to_;
  const Conversion& conversion_;
  PixelKind kind_;
  int x_ = 0, count_ = 0;
  const std::byte* source_ = nullptr;
  std::byte* target_ = nullptr;
  std::array<std::byte, sizeof(Color) * kRun> swapped_;
  std::array<float, size_t{4} * kRun> values_;
  std::array<Color, kRun> colors_;
  std::array<double, kRun> indices_;
};

void streamRows(const PixelArray& from, const PixelArray& to) {
  const size_t height = to.size.height;
  forEachBand(height * to.size.depth, to.size.width, [&](size_t first, size_t end) {
    const StreamingCopy copy;
    for (size_t row = first; row < end; ++row) {
      const int y = static_cast<int>(row % height), z = static_cast<int>(row / height);
      copy(to.row(y, z), from.row(y, z), to.usedRowBytes());
    }
  });
}

bool changes(const PixelTransfer& transfer, PixelKind kind) {
  switch (kind) {
    case PixelKind::Color: return transfer.changesColors();
    case PixelKind::Depth: return transfer.changesDepths();
    case PixelKind::Stencil: return transfer.changesStencil();
    default: return true;
  }
}

}  // namespace

void convertPixels(const PixelArray& from, const PixelArray& to, const Conversion& conversion) {
  if (to.size.empty()) return;
  const PixelKind given = from.encoding.components.kind;
  const PixelKind kind = given == PixelKind::DepthStencil ? to.encoding.components.kind : given;
  const GLenum format = to.encoding.components.name;
  Conversion needed = conversion;
  if (needed.transfer && !changes(*needed.transfer, kind)) needed.transfer = nullptr;
  if (format != GL_LUMINANCE && format != GL_LUMINANCE_ALPHA) needed.sumsLuminance = false;
  if (!needed.transfer && convertDirectly(from, to, kind, needed.sumsLuminance)) return;
  constexpr size_t kGeneralCost = 8;
  forEachRow(from, to, kGeneralCost, [&](const std::byte* source, std::byte* target) {
    RunConverter(from, to, needed, kind).convertRow(source, target);
  });
}

void copyRows(const PixelArray& from, const PixelArray& to) {
  constexpr size_t kBeyondTheCache = size_t{12} << 20;
  if (to.stored && !from.stored &&
      to.usedRowBytes() * to.size.height * to.size.depth >= kBeyondTheCache)
    return streamRows(from, to);
  forEachRow(from, to, 1, [bytes = to.usedRowBytes()](const std::byte* source, std::byte* target) {
    copyRowBytes(target, source, bytes);
  });
}

void copyBytes(const void* from, void* to, size_t size) {
  constexpr size_t kPage = 4096;
  forEachBand((size + kPage - 1) / kPage, kPage / sizeof(Rgba8), [=](size_t first, size_t end) {
    const size_t offset = first * kPage;
    std::memmove(static_cast<std::byte*>(to) + offset, static_cast<const std::byte*>(from) + offset,
                 std::min(end * kPage, size) - offset);
  });
}

void expandBits(const PixelArray& bitmap, uint8_t* bytes) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  const uint64_t bitOfEachByte = bitmap.lsbFirst ? 0x8040201008040201 : 0x0102040810204080;
  const size_t rowBytes = bitmap.usedRowBytes();
  for (int y = 0; y < bitmap.size.height; ++y)
    for (const std::byte bits : std::span(bitmap.row(y), rowBytes)) {
      const uint64_t spread = std::to_integer<uint64_t>(bits) * kOnes & bitOfEachByte;
      const uint64_t flags = (spread + 0x7F * kOnes) >> 7 & kOnes;
      std::memcpy(bytes, &flags, sizeof flags);
      bytes += sizeof flags;
    }
}

}  // namespace helio::gl
