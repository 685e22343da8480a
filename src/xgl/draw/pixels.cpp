// Pixel operators, raster copies, images and accumulation.
#include "core/matrix.h"
#include "xgl/draw/submit.h"

namespace helio::xgl {
namespace {

/// Pixels on their way from a rectangle of one raster to a place in another.
struct Transfer {
  Rect from, to;
};

/// Cuts both rectangles to what is inside both rasters. Null is the whole source, and the origin.
Transfer transferOf(const Xgl_bounds_i2d* rect, const Xgl_pt_i2d* pos, const Rect& source,
                    const Rect& destination) {
  const int64_t dx = int64_t{pos != nullptr ? pos->x : 0} - (rect != nullptr ? rect->xmin : 0);
  const int64_t dy = int64_t{pos != nullptr ? pos->y : 0} - (rect != nullptr ? rect->ymin : 0);
  if (std::max(std::abs(dx), std::abs(dy)) > kMaxImageSize) return {};
  const auto moved = [](const Rect& r, int x, int y) {
    return Rect{r.x0 + x, r.y0 + y, r.x1 + x, r.y1 + y};
  };
  const Rect given = rect != nullptr ? intersection(rectOf(*rect), source) : source;
  const Rect to = intersection(moved(given, dx, dy), destination);
  return to.empty() ? Transfer() : Transfer{moved(to, -dx, -dy), to};
}

PixelBlock blockAt(const Rect& area, const Rgba8* colors) {
  PixelBlock block = {.width = area.width(),
                      .height = area.height(),
                      .rowPixels = static_cast<size_t>(area.width()),
                      .colors = colors};
  block.origin.x = static_cast<float>(area.x0);
  block.origin.y = static_cast<float>(area.y0);
  return block;
}

/// Writes pixels under the plane mask, the ROP and the raster's rectangles, and nothing else.
class PixelWriter {
 public:
  explicit PixelWriter(XglContext& context) : painter_(context) {
    context.useLook({}, false);
    depthTest_.emplace(context.core(), DepthTestValue());
  }

  XglRaster& raster() const { return painter_.raster(); }
  bool writesDepth() const {
    return (painter_.context().settings().renderBuffer & XGL_RENDER_Z_BUFFER) != 0;
  }

  /// `area` is inside the raster.
  void write(const Rect& area, const Rgba8* colors, const uint8_t* present = nullptr) {
    if (area.empty()) return;
    PixelBlock block = blockAt(area, colors);
    block.present = present;
    painter_.emit(block, false);
  }

  void writeDepths(const Rect& area, const float* depths) {
    Image& image = *raster().depthImage();
    painter_.touch(area);
    image.beginWrite();
    for (int y = area.y0; y < area.y1; ++y, depths += area.width())
      std::copy_n(depths, area.width(), image.row<float>(y) + area.x0);
  }

  /// The part of a row of the program's colours that is inside the raster.
  void writeRow(int64_t x, int64_t y, std::span<const Xgl_color> colors) {
    const int64_t first = std::max<int64_t>(x, 0);
    const int64_t end = std::min<int64_t>(x + std::ssize(colors), raster().bounds().x1);
    if (y < 0 || y >= raster().bounds().y1 || first >= end) return;
    colors = colors.subspan(first - x, end - first);
    const Rect area = {static_cast<int>(first), static_cast<int>(y), static_cast<int>(end),
                       static_cast<int>(y + 1)};
    if (painter_.context().settings().renderBuffer == XGL_RENDER_Z_BUFFER) {
      std::vector<float> depths;
      for (const Xgl_color& color : colors) depths.push_back(saturate(color.z / kMaxDeviceZ));
      return writeDepths(area, depths.data());
    }
    row_.clear();
    for (const Xgl_color& color : colors) row_.push_back(painter_.context().coding().pixel(color));
    write(area, row_.data());
  }

  void finish() { painter_.finish(); }

 private:
  Painter painter_;
  Override<Attribute::Scissor> scissor_{painter_.core(), raster().bounds()};
  Override<Attribute::Fog> fog_{painter_.core(), {}};
  std::optional<Override<Attribute::DepthTest>> depthTest_;
  std::vector<Rgba8> row_;
};

std::vector<float> readDepths(XglRaster& raster, const Rect& area) {
  const Image& image = *raster.depthImage();
  raster.refresh(area);
  image.beginRead();
  std::vector<float> depths;
  for (int y = area.y0; y < area.y1; ++y)
    depths.insert(depths.end(), image.row<float>(y) + area.x0, image.row<float>(y) + area.x1);
  return depths;
}

/// Applies the raster fill style. Returns which pixels are drawn, or nothing if all are.
std::vector<uint8_t> stippled(const XglContext& context, const XglRaster& raster, const Rect& area,
                              std::span<Rgba8> pixels) {
  const ContextSettings& settings = context.settings();
  if (settings.rasterFillStyle == XGL_RAS_FILL_COPY || !settings.rasterPattern) return {};
  settings.rasterPattern->refreshPattern(true, raster);
  const PatternPixels& pattern = settings.rasterPattern->pattern()->get();
  const auto wrapped = [](int64_t at, int size) { return (at % size + size) % size; };
  std::vector<uint8_t> present;
  for (int64_t y = area.y0; y < area.y1; ++y) {
    const Rgba8* row =
        &pattern.pixels[wrapped(y - settings.rasterPatternPosition[1], pattern.height) *
                        pattern.width];
    for (int64_t x = area.x0; x < area.x1; ++x)
      present.push_back(row[wrapped(x - settings.rasterPatternPosition[0], pattern.width)] != 0);
  }
  if (settings.rasterFillStyle == XGL_RAS_FILL_STIPPLE) return present;
  const Rgba8 stippleColor = context.coding().pixel(context.colorOf(settings.stippleColor));
  for (size_t i = 0; i < pixels.size(); ++i) pixels[i] = present[i] != 0 ? pixels[i] : stippleColor;
  return {};
}

std::vector<Rgba8> colorsFor(const XglRaster& destination, XglRaster& source, const Rect& area) {
  std::vector<Rgba8> pixels = source.readPixels(source.settings().sourceBuffer, area);
  convertPixels(pixels, source, destination);
  for (Rgba8& pixel : pixels) pixel |= 0xFF000000;
  return pixels;
}

XglContext& context3dOf(Xgl_ctx handle) {
  auto& context = objectOf<XglContext>(handle, "ctx");
  if (!context.is3d()) refuseType(context, "ctx", "a 3D context");
  return context;
}

/// Copies from the accumulation buffer, with no mask or ROP.
void showAccumulation(XglContext& context, XglRaster& raster, const Rect& area,
                      Xgl_buffer_sel buffer) {
  if (buffer != XGL_BUFFER_SEL_DRAW && buffer != XGL_BUFFER_SEL_DISPLAY) return;
  const std::vector<Rgba8> pixels = raster.readPixels(XGL_BUFFER_SEL_ACCUM, area);
  RenderTarget target = context.core().state().renderBuffer;
  target.color = {Surface{raster.colorImage(buffer)}};
  const Override<Attribute::RenderBuffer> chosen(context.core(), target);
  const Override<Attribute::PlaneMask> unmasked(context.core(), ~Rgba8());
  const Override<Attribute::Rop> copied(context.core(), LogicOp::Copy);
  PixelWriter writer(context);
  writer.write(area, pixels.data());
  writer.finish();
}

}  // namespace

void contextCopyBuffer(Xgl_ctx ctx, Xgl_bounds_i2d* rect, Xgl_pt_i2d* pos, Xgl_ras src) {
  auto& context = objectOf<XglContext>(ctx, "ctx");
  auto& source = objectOf<XglRaster>(src, "src");
  PixelWriter writer(context);
  const auto [from, to] = transferOf(rect, pos, source.bounds(), writer.raster().bounds());
  if (to.empty()) return;
  const bool depthOnly = source.settings().sourceBuffer == XGL_BUFFER_SEL_Z;
  if (depthOnly || writer.writesDepth()) writer.writeDepths(to, readDepths(source, from).data());
  if (!depthOnly) {
    std::vector<Rgba8> pixels = colorsFor(writer.raster(), source, from);
    const std::vector<uint8_t> present = stippled(context, writer.raster(), to, pixels);
    writer.write(to, pixels.data(), present.empty() ? nullptr : present.data());
  }
  writer.finish();
}

void contextCopyRaster(Xgl_ctx ctx, Xgl_bounds_i2d* rect, Xgl_pt_i2d* pos, Xgl_ras src) {
  contextCopyBuffer(ctx, rect, pos, src);
}

void contextSetMultiPixel(Xgl_ctx ctx, Xgl_usgn32 count, Xgl_pt_i2d* pos, Xgl_color* colors) {
  auto& context = objectOf<XglContext>(ctx, "ctx");
  if (countOf(count, "count") == 0) return;
  required(pos, "pos");
  required(colors, "color");
  PixelWriter writer(context);
  for (size_t i = 0; i < count; ++i) writer.writeRow(pos[i].x, pos[i].y, {colors + i, 1});
  writer.finish();
}

void contextSetPixel(Xgl_ctx ctx, Xgl_pt_i2d* pos, Xgl_color* color) {
  contextSetMultiPixel(ctx, 1, pos, color);
}

void contextSetPixelRow(Xgl_ctx ctx, Xgl_usgn32 col, Xgl_usgn32 row, Xgl_usgn32 count,
                        Xgl_color* colors) {
  auto& context = objectOf<XglContext>(ctx, "ctx");
  if (countOf(count, "count") == 0) return;
  required(colors, "color");
  PixelWriter writer(context);
  writer.writeRow(col, row, {colors, count});
  writer.finish();
}

Xgl_boolean contextGetPixel(Xgl_ctx ctx, Xgl_pt_i2d* pos, Xgl_color* color) {
  XglRaster& raster = objectOf<XglContext>(ctx, "ctx").prepare();
  required(color, "color");
  const Rect area = transferOf(nullptr, &required(pos, "pos"), {0, 0, 1, 1}, raster.bounds()).to;
  if (area.empty()) return TRUE;
  const Xgl_buffer_sel buffer = raster.settings().sourceBuffer;
  if (buffer == XGL_BUFFER_SEL_Z) {
    color->z = deviceZ(readDepths(raster, area)[0]);
  } else if (const Rgba8 pixel = raster.readPixels(buffer, area)[0]; raster.indexed()) {
    color->index = pixel & 255;
  } else {
    color->rgb = loadAt<Xgl_color_rgb>(unpackColor(pixel).data());
  }
  return FALSE;
}

void contextAccumulate(Xgl_ctx ctx, Xgl_bounds_i2d* rect, Xgl_pt_i2d* pos, float sourceWeight,
                       float accumWeight, Xgl_buffer_sel copyTo) {
  XglContext& context = context3dOf(ctx);
  inRange(sourceWeight, -FLT_MAX, FLT_MAX, "src_wt");
  inRange(accumWeight, -FLT_MAX, FLT_MAX, "accum_wt");
  inRange(copyTo, XGL_BUFFER_SEL_ACCUM, XGL_BUFFER_SEL_NONE, "copy_to");
  XglRaster& raster = context.prepare();
  const auto [from, to] = transferOf(rect, pos, raster.bounds(), raster.bounds());
  if (to.empty()) return;
  const std::vector<Rgba8> pixels = raster.readPixels(raster.settings().sourceBuffer, from);
  auto next = pixels.begin();
  for (int y = to.y0; y < to.y1; ++y) {
    for (Vec3& sum : raster.accumulation().subspan(y * raster.bounds().x1 + to.x0, to.width())) {
      const Color color = unpackColor(*next++);
      for (int i = 0; i < 3; ++i) sum[i] = accumWeight * sum[i] + sourceWeight * color[i];
    }
  }
  showAccumulation(context, raster, to, context.settings().accumulationTarget);
  showAccumulation(context, raster, to, copyTo);
}

void contextClearAccumulation(Xgl_ctx ctx, Xgl_color* color) {
  XglContext& context = context3dOf(ctx);
  const Vec3 value = color != nullptr ? context.coding().plain(*color) : Vec3{};
  std::ranges::fill(context.prepare().accumulation(), value);
}

void image(const Target& target, void* pos, Xgl_bounds_i2d* rect, Xgl_ras src) {
  submit(target, XGL_PRIM_IMAGE, [&](Reader& reader) {
    const Vec3 position = reader.position(pos, "pos");
    const Xgl_bounds_i2d part =
        rect != nullptr ? *rect : Xgl_bounds_i2d{0, kMaxImageSize, 0, kMaxImageSize};
    return [position, part, source = share(objectOf<XglRaster>(src, "src"))](Painter& painter) {
      const Mapping& mapping = painter.context().mapping();
      const auto [x, y, z, w] = transformPoint(painter.core().view().getMcToDc(),
                                               {position[0], position[1], position[2], 1});
      if (!(w > 0 && z / w >= mapping.nearest && z / w <= mapping.farthest && std::isfinite(x + y)))
        return;
      const Xgl_pt_i2d corner = {nearestInt(x / w - kPixelCenter),
                                 nearestInt(y / w - kPixelCenter)};
      const auto [from, to] = transferOf(&part, &corner, source->bounds(), mapping.visible);
      if (to.empty() || !painter.beginOpaque()) return;
      painter.context().useLook({}, false);
      const std::vector<Rgba8> pixels = colorsFor(painter.raster(), *source, from);
      PixelBlock block = blockAt(to, pixels.data());
      block.origin.fog = block.origin.z = saturate(z / w);
      painter.emit(block, true);
    };
  });
}

}  // namespace helio::xgl
