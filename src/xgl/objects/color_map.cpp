#include "xgl/objects/color_map.h"

#include "xgl/attribute_table.h"

namespace helio::xgl {
namespace {

constexpr unsigned kColorMapChanges = 1;

/// An `Xgl_color_list` names a part of the table, in a get as in a set.
struct ColorTable : as::Copied<std::vector<Xgl_color>> {
  static std::span<Xgl_color> colorsOf(const Xgl_color_list& list, size_t size) {
    countOf(list.length, "length", 0, size - countOf(list.start_index, "start_index", 0, size));
    if (list.length != 0) required(list.colors, "colors");
    return {list.colors, list.length};
  }
  static void read(Value& table, Arguments& arguments, const Limits& /*limits*/) {
    const auto list = loadAt<Xgl_color_list>(arguments.pointer());
    const auto colors = colorsOf(list, table.size());
    std::ranges::copy(colors, table.begin() + list.start_index);
  }
  static void write(const Value& table, void* value) {
    const auto list = loadAt<Xgl_color_list>(value);
    if (list.colors == nullptr)
      return store(value, Xgl_color_list{0, static_cast<uint32_t>(table.size()),
                                         const_cast<Xgl_color*>(table.data())});
    const auto colors = colorsOf(list, table.size());
    std::copy_n(table.begin() + list.start_index, colors.size(), colors.begin());
  }
};

Ref<const RampColors> rampColorsOf(std::span<const Xgl_segment> ramps) {
  if (ramps.empty()) return nullptr;
  auto colors = std::make_shared<RampColors>();
  // An index that is in no ramp is a ramp of one entry, so shading leaves it alone.
  for (int index = 0; index < kMaxColors; ++index) (*colors)[index] = {0, index / 255.0F, 1};
  for (const auto [offset, length] : ramps) {
    countOf(uint64_t{offset} + length, "XGL_CMAP_RAMP_LIST", 0, kMaxColors);
    const float extent = length - 1;
    for (uint32_t i = 0; i < length && length > 1; ++i)
      (*colors)[offset + i] = {i / extent, offset / 255.0F, 1 - extent / 255};
  }
  return colors;
}

}  // namespace

const AttributeTable& XglColorMap::table() {
  using CubeSize = as::Struct<std::array<int, 3>, int>;
  constexpr Limits kSide = {1, kMaxColors};
  static const auto& rows = *new AttributeTable({
      HELIO_XGL_ROW(XGL_CMAP_COLOR_TABLE_SIZE, table, as::Length<Xgl_color>, kColorMapChanges,
                    kSide),
      HELIO_XGL_QUERY(XGL_CMAP_MAX_COLOR_TABLE_SIZE, XglColorMap, kMaxColors),
      HELIO_XGL_ROW(XGL_CMAP_COLOR_TABLE, table, ColorTable, kColorMapChanges),
      HELIO_XGL_ROW(XGL_CMAP_RAMP_NUM, ramps, as::Length<Xgl_segment>, kColorMapChanges,
                    upTo(kMaxColors)),
      HELIO_XGL_ROW(XGL_CMAP_RAMP_LIST, ramps, as::Elements<Xgl_segment>, kColorMapChanges),
      HELIO_XGL_ROW(XGL_CMAP_COLOR_CUBE_SIZE, cube, CubeSize, kColorMapChanges, kSide),
      HELIO_XGL_QUERY(XGL_CMAP_COLOR_CUBE_RSIZE, XglColorMap, self.settings_.cube[0]),
      HELIO_XGL_QUERY(XGL_CMAP_COLOR_CUBE_GSIZE, XglColorMap, self.settings_.cube[1]),
      HELIO_XGL_QUERY(XGL_CMAP_COLOR_CUBE_BSIZE, XglColorMap, self.settings_.cube[2]),
      // An X Colormap is an unsigned long that holds 32 bits.
      HELIO_XGL_ROW(XGL_CMAP_NAME, name, as::Bits)
          .answeredBy(
              HELIO_XGL_ANSWER(XglColorMap, static_cast<unsigned long>(self.settings_.name))),
      HELIO_XGL_ROW(XGL_CMAP_DITHER_MASK_N, ditherMaskSize, as::Int, 0, {1, 64}),
      HELIO_XGL_ROW(XGL_CMAP_DITHER_MASK, ditherMask, as::Address),
      HELIO_XGL_ROW(XGL_CMAP_COLOR_MAPPER, mapper, as::Address),
      HELIO_XGL_ROW(XGL_CMAP_INVERSE_COLOR_MAPPER, inverseMapper, as::Address),
  });
  return rows;
}

void XglColorMap::apply(unsigned effects) {
  const auto [reds, greens, blues] = settings_.cube;
  countOf(reds * greens * blues, "XGL_CMAP_COLOR_CUBE_SIZE", 1, kMaxColors);
  std::vector<Color> colors;
  colors.reserve(settings_.table.size());
  for (const Xgl_color& color : settings_.table)
    colors.push_back(ColorCoding::opaque(ColorCoding().plain(color)));
  rampColors_ = rampColorsOf(settings_.ramps);
  pixels_.fill(packColor(kBlack));
  std::ranges::transform(colors, pixels_.begin(), packColor);

  if (colors != core_.get()) return core_.set(colors);
  if ((effects & kColorMapChanges) != 0) core_.sendMessage({});
}

uint8_t XglColorMap::nearestIndex(Rgba8 pixel) const {
  const auto distance = [&](Rgba8 entry) {
    int sum = 0;
    for (const int shift : {0, 8, 16}) {
      const int difference =
          static_cast<int>(entry >> shift & 255) - static_cast<int>(pixel >> shift & 255);
      sum += difference * difference;
    }
    return sum;
  };
  const auto entries = std::span(pixels_).first(settings_.table.size());
  return std::ranges::min_element(entries, {}, distance) - entries.begin();
}

uint8_t XglColorMap::cubeIndex(Rgba8 pixel, int x, int y) const {
  const int threshold = 16 * ditherRank(x, y) + 8;
  int index = 0;
  for (const int channel : {2, 1, 0}) {
    const int levels = settings_.cube[channel];
    const int value = static_cast<int>(pixel >> 8 * channel & 255);
    index = index * levels + (value * (levels - 1) + threshold) / 255;
  }
  return index;
}

Rgba8 XglColorMap::cubeColor(uint8_t index) const {
  Color color = kBlack;
  int rest = index;
  for (const int channel : {0, 1, 2}) {
    const int levels = settings_.cube[channel];
    color[channel] =
        static_cast<float>(rest % levels) / static_cast<float>(std::max(levels - 1, 1));
    rest /= levels;
  }
  return packColor(color);
}

}  // namespace helio::xgl
