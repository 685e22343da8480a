#include "xgl/context/mapping.h"

#include "core/matrix.h"

namespace helio::xgl {
namespace {

/// A side that no plane clips lies this far outside the device, so that wide lines and markers
/// reach in from there.
constexpr double kUnclippedMargin = 256;
/// A window that is stretched onto a viewport overlaps it by this much of a pixel, so that a
/// polygon which fills the window covers the centres of the outermost pixels.
constexpr double kOverlap = 1.0 / 64;

using Range = std::array<double, 2>;
using Box = std::array<Range, 3>;

Box wholeDevice(const Rect& device) {
  return {Range{0, device.x1 - 1.0}, Range{0, device.y1 - 1.0}, Range{0, kMaxDeviceZ}};
}

double extentOf(const Range& range) { return range[1] - range[0]; }

Box centredWithAspect(Box viewport, const Box& window) {
  const auto fit = [&](int axis) {
    return extentOf(viewport[axis]) / std::abs(extentOf(window[axis]));
  };
  const double pixelsPerUnit = std::min(fit(0), fit(1));
  for (const int axis : {0, 1}) {
    const double half = pixelsPerUnit * std::abs(extentOf(window[axis])) / 2;
    const double middle = extentOf(viewport[axis]) / 2;
    viewport[axis] = {middle - half, middle + half};
  }
  return viewport;
}

/// The pixels whose centres are in `range`, as a half-open range.
Range pixelsIn(const Range& range, int size) {
  const auto held = [&](double x) {
    return x > -kUnclippedMargin ? std::min(x, size + kUnclippedMargin) : -kUnclippedMargin;
  };
  return {held(std::ceil(range[0] - kOverlap)), held(std::floor(range[1] + kOverlap) + 1)};
}

Rect rectInside(const Range& x, const Range& y, const Rect& device) {
  const Rect rect = intersection(device, {static_cast<int>(x[0]), static_cast<int>(y[0]),
                                          static_cast<int>(x[1]), static_cast<int>(y[1])});
  return rect.empty() ? Rect() : rect;
}

void mapWindow(Mapping& mapping, const ContextSettings& settings, const Rect& device) {
  Box viewport = wholeDevice(device);
  const Box window =
      settings.vdcMap == XGL_VDC_MAP_DEVICE ? viewport : loadAt<Box>(&settings.vdcWindow);
  if (settings.vdcMap == XGL_VDC_MAP_OFF && settings.viewport)
    viewport = loadAt<Box>(&*settings.viewport);
  const auto covered = [&](int axis, int size) {
    const auto [low, high] = std::minmax(viewport[axis][0], viewport[axis][1]);
    return pixelsIn({low, high}, size);
  };
  mapping.cleared = rectInside(covered(0, device.x1), covered(1, device.y1), device);
  if (settings.vdcMap == XGL_VDC_MAP_ASPECT) viewport = centredWithAspect(viewport, window);
  mapping.viewport = loadAt<Xgl_bounds_d3d>(&viewport);

  for (int axis = 0; axis < 3; ++axis) {
    auto [from, to] = viewport[axis];
    const double size = extentOf(window[axis]);
    if (axis < 2 && std::abs(size) != std::abs(to - from)) {
      const double overlap = std::copysign(kOverlap, to - from);
      from -= overlap;
      to += overlap;
    }
    const bool flips = axis != 0 && settings.orientation == XGL_Y_UP_Z_TOWARD;
    if (flips) std::swap(from, to);
    mapping.scale[axis] = size != 0 ? (to - from) / size : flips ? -1 : 1;
    mapping.offset[axis] = from - mapping.scale[axis] * window[axis][0];
  }
  mapping.offset[0] += settings.jitter.x;
  mapping.offset[1] += settings.jitter.y;
}

/// In DC; a side with no plane is infinite.
Range clipRange(const Mapping& mapping, const ContextSettings& settings, int axis) {
  const Range bounds = loadAt<Box>(&settings.clipBounds)[axis];
  Range range = {-HUGE_VAL, HUGE_VAL};
  for (const int side : {0, 1}) {
    if ((settings.clipPlanes >> (2 * axis + side) & 1) != 0)
      range[mapping.scale[axis] < 0 ? 1 - side : side] =
          mapping.scale[axis] * bounds[side] + mapping.offset[axis];
  }
  return range;
}

}  // namespace

Mapping mappingOf(const ContextSettings& settings, const Rect& device, bool is3d) {
  Mapping mapping;
  mapWindow(mapping, settings, device);
  const Range x = pixelsIn(clipRange(mapping, settings, 0), device.x1);
  const Range y = pixelsIn(clipRange(mapping, settings, 1), device.y1);
  mapping.visible = rectInside(x, y, device);

  // The core's viewport is whatever is not clipped, and the VDC map goes into the matrix.
  const auto fit = [&](int axis, double scale, double offset, double half, double middle) {
    mapping.coreViewport.scale[axis] = static_cast<float>(half);
    mapping.coreViewport.offset[axis] = static_cast<float>(middle);
    mapping.vdcToClip[5 * axis] = static_cast<float>(scale / half);
    mapping.vdcToClip[12 + axis] = static_cast<float>((offset - middle) / half);
  };
  fit(0, mapping.scale[0], mapping.offset[0] + kPixelCenter, std::max(extentOf(x), 1.0) / 2,
      (x[0] + x[1]) / 2);
  fit(1, mapping.scale[1], mapping.offset[1] + kPixelCenter, -std::max(extentOf(y), 1.0) / 2,
      (y[0] + y[1]) / 2);
  mapping.coreViewport.zeroToOne = true;
  if (!is3d) {
    fit(2, 0, 0.5, 1, 0);
    return mapping;
  }

  const Range z = clipRange(mapping, settings, 2);
  mapping.nearest = z[0] / kMaxDeviceZ;
  mapping.farthest = z[1] / kMaxDeviceZ;
  constexpr double kRounding = 1e-9;
  const bool clipsBoth =
      mapping.nearest > -kRounding && mapping.farthest < 1 + kRounding && z[0] < z[1];
  const Range depths = clipsBoth
                           ? Range{std::max(mapping.nearest, 0.0), std::min(mapping.farthest, 1.0)}
                           : Range{0, 1};
  mapping.coreViewport.depthClamp = !clipsBoth;
  fit(2, mapping.scale[2] / kMaxDeviceZ, mapping.depthOf(0), extentOf(depths), depths[0]);
  return mapping;
}

ClipPlanes clipPlanesOf(const ContextSettings& settings, const Mapping& mapping) {
  ClipPlanes planes;
  const auto add = [&](size_t slot, const Vec4& plane) {
    planes.planes[slot] = plane;
    planes.enabled |= 1U << slot;
  };
  for (size_t i = 0; i < settings.modelClipPlanes.size(); ++i) {
    const auto& [point, normal] = settings.modelClipPlanes[i];
    const double distance = normal.x * point.x + normal.y * point.y + normal.z * point.z;
    add(i, {static_cast<float>(normal.x), static_cast<float>(normal.y),
            static_cast<float>(normal.z), static_cast<float>(-distance)});
  }
  if (!mapping.needsDepthPlanes()) return planes;
  const Matrix4& view = settings.view->core()->get();
  if ((settings.clipPlanes & XGL_CLIP_ZMIN) != 0)
    add(kMaxModelClipPlanes,
        transformPlane({0, 0, 1, static_cast<float>(-settings.clipBounds.zmin)}, view));
  if ((settings.clipPlanes & XGL_CLIP_ZMAX) != 0)
    add(kMaxModelClipPlanes + 1,
        transformPlane({0, 0, -1, static_cast<float>(settings.clipBounds.zmax)}, view));
  return planes;
}

FogValue depthCueOf(const ContextSettings& settings, const Mapping& mapping) {
  if (settings.depthCueMode == XGL_DEPTH_CUE_OFF) return {};
  FogValue fog = {.mode = FogMode::Linear,
                  .source = FogSource::DeviceDepth,
                  .start = static_cast<float>(mapping.viewport.zmin / kMaxDeviceZ),
                  .end = static_cast<float>(mapping.viewport.zmax / kMaxDeviceZ)};
  if (settings.depthCueMode == XGL_DEPTH_CUE_SCALED) {
    fog.start = static_cast<float>(mapping.depthOf(settings.depthCuePlanes[0]));
    fog.end = static_cast<float>(mapping.depthOf(settings.depthCuePlanes[1]));
    fog.startFactor = saturate(settings.depthCueFactors[0]);
    fog.endFactor = saturate(settings.depthCueFactors[1]);
  }
  // The first factor is the front one, in whichever order the planes come.
  if (fog.start > fog.end) std::swap(fog.start, fog.end);
  fog.end = std::max(fog.end, std::nextafter(fog.start + 1e-12F, HUGE_VALF));
  return fog;
}

}  // namespace helio::xgl
