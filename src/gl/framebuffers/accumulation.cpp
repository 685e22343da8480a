// The accumulation buffer (GL 1.5, 4.2.4).
#include <cmath>

#include "gl/formats/bands.h"
#include "gl/pixels/framebuffer_reader.h"

namespace helio::gl {
namespace {

/// The accumulation buffer holds -1 to 1 as multiples of this.
constexpr float kAccumUnit = (1 << (kAccumBits - 1)) - 1;

int16_t toAccum(float value) {
  const float bounded = value > -kAccumUnit ? std::min(value, kAccumUnit) : -kAccumUnit;
  return static_cast<int16_t>(bounded + std::copysign(0.5F, bounded));
}

/// The scissored part of the accumulation buffer.
class AccumArea {
 public:
  explicit AccumArea(GlContext& gl) : drawable_(*gl.drawDrawable), area_(drawableArea(gl)) {
    drawable_.accum.resize(size_t{4} * drawable_.width * drawable_.height);
  }

  const Rect& area() const { return area_; }

  /// Calls `visit(values, row)` for each row, counted from the first of the area.
  template <class Visit>
  void forEachRow(const Visit& visit) const {
    if (area_.empty()) return;
    forEachBand(area_.height(), size_t{4} * area_.width(), [&](size_t first, size_t end) {
      for (size_t row = first; row < end; ++row) {
        const size_t start = (area_.y0 + row) * drawable_.width + area_.x0;
        visit(std::span(&drawable_.accum[4 * start], size_t{4} * area_.width()), row);
      }
    });
  }

  void scaleAndAdd(float scale, const Color& bias) const {
    forEachRow([&](std::span<int16_t> values, size_t) {
      for (size_t i = 0; i < values.size(); i += 4)
        for (size_t c = 0; c < 4; ++c)
          values[i + c] = toAccum(scale * values[i + c] + kAccumUnit * bias[c]);
    });
  }

 private:
  Drawable& drawable_;
  Rect area_;
};

void accumulate(GlContext& gl, const AccumArea& buffer, float kept, float value) {
  const auto reader = FramebufferReader::open(gl, PixelKind::Color);
  const Rect& area = buffer.area();
  if (!reader || area.empty()) return;
  const Extent size = {area.width(), area.height()};
  std::vector<uint8_t> colors(4 * size.pixels());
  reader->read(area.x0, area.y0, tightArray(storedEncoding(GL_RGBA), size, colors.data()), {});
  buffer.forEachRow([&, scale = value * kAccumUnit / 255](std::span<int16_t> values, size_t row) {
    const uint8_t* color = &colors[row * values.size()];
    for (int16_t& sum : values) sum = toAccum(kept * sum + scale * *color++);
  });
}

void returnAccumulated(GlContext& gl, const AccumArea& buffer, float value) {
  const RenderTarget& target = gl.core.state().renderBuffer;
  const Rgba8 mask = gl.core.state().planeMask;
  const float scale = value / kAccumUnit;
  for (const Surface& surface : target.color) {
    if (!surface) continue;
    surface.image->beginWrite();
    buffer.forEachRow([&](std::span<const int16_t> values, size_t row) {
      for (int sample = 0; sample < target.samples; ++sample) {
        Rgba8* pixel = surface.row<Rgba8>(buffer.area().y0 + row, sample) + buffer.area().x0;
        for (size_t i = 0; i < values.size(); i += 4, ++pixel) {
          const Rgba8 color = packColor({scale * values[i], scale * values[i + 1],
                                         scale * values[i + 2], scale * values[i + 3]});
          *pixel = (*pixel & ~mask) | (color & mask);
        }
      }
    });
  }
}

}  // namespace

void fillAccumulation(GlContext& gl, const Color& color) { AccumArea(gl).scaleAndAdd(0, color); }

void accum(GlContext& gl, GLenum op, GLfloat value) {
  if (op < GL_ACCUM || op > GL_ADD) return gl.fail(GL_INVALID_ENUM, "op");
  if (!windowVisual(gl).accum)
    return gl.fail(GL_INVALID_OPERATION, "there is no accumulation buffer");
  if (gl.objects->framebuffers.read || gl.readDrawable != gl.drawDrawable)
    return gl.fail(GL_INVALID_OPERATION, "the read and draw framebuffers differ");
  if (!gl.prepareToDraw() || gl.renderMode != GL_RENDER) return;
  const AccumArea buffer(gl);
  switch (op) {
    case GL_ACCUM: return accumulate(gl, buffer, 1, value);
    case GL_LOAD: return accumulate(gl, buffer, 0, value);
    case GL_RETURN: return returnAccumulated(gl, buffer, value);
    case GL_MULT: return buffer.scaleAndAdd(value, {});
    default: return buffer.scaleAndAdd(1, {value, value, value, value});
  }
}

}  // namespace helio::gl
