#include "winsys/x11/pixel_layout.h"

#include <bit>
#include <span>

#include "core/thread_pool.h"

namespace helio::x11 {
namespace {

uint32_t largestIn(uint32_t mask) { return mask >> std::countr_zero(mask); }

/// Nearly every server's layout. Compilers vectorise this loop for the baseline instruction set.
void swapRedAndBlue(const Rgba8* __restrict row, int width, uint32_t* __restrict out) {
  for (int x = 0; x < width; ++x)
    out[x] = (row[x] & 0xFF00FF00) | std::rotl(row[x] & 0x00FF00FF, 16);
}

}  // namespace

const xcb_visualtype_t* findTrueColor(const xcb_screen_t& screen, int depth) {
  for (auto at = xcb_screen_allowed_depths_iterator(&screen); at.rem; xcb_depth_next(&at)) {
    if (at.data->depth != depth) continue;
    for (const auto& visual : std::span(xcb_depth_visuals(at.data), at.data->visuals_len))
      if (visual._class == XCB_VISUAL_CLASS_TRUE_COLOR) return &visual;
  }
  return nullptr;
}

std::optional<PixelLayout> PixelLayout::find(const xcb_setup_t& setup, xcb_window_t root,
                                             int depth) {
  const xcb_visualtype_t* visual = nullptr;
  for (auto screen = xcb_setup_roots_iterator(&setup); screen.rem; xcb_screen_next(&screen))
    if (screen.data->root == root) visual = findTrueColor(*screen.data, depth);
  const std::span formats(xcb_setup_pixmap_formats(&setup), setup.pixmap_formats_len);
  const auto format = std::ranges::find(formats, depth, &xcb_format_t::depth);
  if (!visual || format == formats.end() || format->bits_per_pixel % 8 != 0) return std::nullopt;

  PixelLayout layout;
  const uint32_t color = visual->red_mask | visual->green_mask | visual->blue_mask;
  layout.masks_ = {visual->red_mask, visual->green_mask, visual->blue_mask,
                   depth == 32 ? ~color : 0};
  layout.depth_ = depth;
  layout.pixelBytes_ = format->bits_per_pixel / 8;
  layout.padBytes_ = format->scanline_pad / 8;
  layout.bigEndian_ = setup.image_byte_order == XCB_IMAGE_ORDER_MSB_FIRST;
  return layout;
}

void PixelLayout::encodeRow(const Rgba8* row, int width, uint8_t* out) const {
  if (pixelBytes_ == 4 && !bigEndian_ && masks_[0] == 0xFF0000 && masks_[2] == 0xFF)
    return swapRedAndBlue(row, width, reinterpret_cast<uint32_t*>(out));
  for (int x = 0; x < width; ++x) {
    uint32_t pixel = 0;
    for (int channel = 0; channel < 4; ++channel)
      if (const uint32_t mask = masks_[channel])
        pixel |= ((row[x] >> 8 * channel & 255) * largestIn(mask) + 127) / 255
                 << std::countr_zero(mask);
    for (int byte = 0; byte < pixelBytes_; ++byte) *out++ = pixel >> byteShift(byte);
  }
}

void PixelLayout::encode(const Rows& rows, uint8_t* out) const {
  // A band is enough work to be worth waking a thread for.
  const int bandRows = std::max(1, (1 << 18) / rows.width);
  parallelFor((rows.height + bandRows - 1) / bandRows, [&](size_t band) {
    const int first = static_cast<int>(band) * bandRows;
    for (int y = first; y < std::min(first + bandRows, rows.height); ++y)
      encodeRow(rows.top + y * rows.stride, rows.width, out + y * rowBytes(rows.width));
  });
}

void PixelLayout::decode(const uint8_t* in, const Rows& rows) const {
  for (int y = 0; y < rows.height; ++y) {
    const uint8_t* next = in + y * rowBytes(rows.width);
    for (Rgba8& color : std::span(rows.top + y * rows.stride, rows.width)) {
      uint32_t pixel = 0;
      for (int byte = 0; byte < pixelBytes_; ++byte) pixel |= uint32_t{*next++} << byteShift(byte);
      color = 0;
      for (int channel = 0; channel < 4; ++channel) {
        const uint32_t mask = masks_[channel];
        const uint32_t value =
            mask ? ((pixel & mask) >> std::countr_zero(mask)) * 255 / largestIn(mask) : 255;
        color |= value << 8 * channel;
      }
    }
  }
}

}  // namespace helio::x11
