#include "xgl/objects/points.h"

#include <climits>
#include <cmath>

namespace helio::xgl {
namespace {

enum PointTag : uint16_t {
  kTagDimensions = 0x3,
  kTagFloat = 0x4,
  kTagDouble = 0x8,
  kTagNormal = 0x10,
  kTagColor = 0x20,
  kTagFlag = 0x80,
  kTagHomogeneous = 0x100,
  kTagData = 0x400
};

constexpr uint32_t kMaxDataValues = 1024;

constexpr bool isPointType(Xgl_pt_type type) {
  const int parts = type & ~0xF;
  switch (type & 0xF) {
    case XGL_PT_I2D:
    case XGL_PT_F2D:
    case XGL_PT_D2D:
      return parts == 0 || parts == kTagColor || parts == kTagFlag || parts == kTagHomogeneous;
    case XGL_PT_F3D:
      return parts == kTagHomogeneous ||
             (parts & ~(kTagNormal | kTagColor | kTagFlag | kTagData)) == 0;
    case XGL_PT_D3D:
      return parts == kTagHomogeneous || (parts & ~(kTagNormal | kTagColor | kTagFlag)) == 0;
    default: return false;
  }
}

/// Which of x, y, z and w the point's nth number is.
int axisOf(const PointLayout& layout, int n) { return n < layout.dimensions ? n : 3; }

}  // namespace

PointLayout layoutOf(Xgl_pt_type type, uint32_t dataValues) {
  if (!isPointType(type))
    throw Error{Problem::BadValue, "pt_type", "is not a point type", std::to_string(type)};
  PointLayout layout;
  if ((type & kTagDouble) != 0) layout.scalar = Scalar::Double;
  if ((type & kTagFloat) == 0) layout.scalar = Scalar::Int32;
  layout.dimensions = type & kTagDimensions;
  layout.homogeneous = (type & kTagHomogeneous) != 0;
  if ((type & kTagData) != 0)
    layout.dataValues = countOf(dataValues, "num_data_values", 0, kMaxDataValues);

  const uint32_t alignment = scalarBytes(layout.scalar);
  uint32_t size = alignment * (layout.dimensions + layout.homogeneous);
  const auto append = [&](PointTag tag, uint32_t bytes) {
    return static_cast<uint8_t>((type & tag) != 0 ? std::exchange(size, size + bytes) : 0);
  };
  layout.color = append(kTagColor, sizeof(Xgl_color));
  layout.normal = append(kTagNormal, sizeof(Xgl_pt_f3d));
  layout.flag = append(kTagFlag, sizeof(Xgl_usgn32));
  layout.data = append(kTagData, sizeof(float) * layout.dataValues);
  layout.stride = (size + alignment - 1) & ~(alignment - 1);
  return layout;
}

Point4 Points::precisePosition(size_t i) const {
  Point4 position = {0, 0, 0, 1};
  for (int n = 0; n < layout.dimensions + layout.homogeneous; ++n)
    position[axisOf(layout, n)] = loadNumber(layout.scalar, at(i), n);
  return position;
}

void storePosition(std::byte* point, const PointLayout& layout, Point4 position) {
  const double divisor = layout.homogeneous ? 1 : position[3];
  for (int n = 0; n < layout.dimensions + layout.homogeneous; ++n)
    storeNumber(layout.scalar, point, n, position[axisOf(layout, n)] / divisor);
}

double loadNumber(Scalar type, const void* numbers, size_t i) {
  return withScalarType(
      type, [&]<class Number>(Number) { return static_cast<double>(loadAt<Number>(numbers, i)); });
}

void storeNumber(Scalar type, void* numbers, size_t i, double value) {
  std::byte* place = static_cast<std::byte*>(numbers) + i * scalarBytes(type);
  switch (type) {
    case Scalar::Float: return store(place, static_cast<float>(value));
    case Scalar::Double: return store(place, value);
    default: return store(place, nearestInt(value));
  }
}

int nearestInt(double value) {
  if (std::isnan(value)) return 0;
  return static_cast<int>(std::clamp<double>(std::floor(value + 0.5), INT_MIN, INT_MAX));
}

Points pointsOf(const Xgl_pt_list& list) {
  const Points points = {layoutOf(list.pt_type, list.num_data_values), bytesOf(list),
                         countOf(list.num_pts, "num_pts")};
  if (points.count != 0) required(points.bytes, "pts");
  return points;
}

Points pointsOf(const Xgl_pt& point) {
  return {layoutOf(point.pt_type, 0), &required(loadAt<const std::byte*>(&point.pt), "pt"), 1};
}

std::span<const Xgl_pt_list> checkedLists(const Xgl_pt_list* lists, uint32_t count) {
  if (countOf(count, "num_pt_lists") == 0) return {};
  const Xgl_pt_list* known = &required(lists, "pl");
  PointLayout layout = pointsOf(*known).layout;
  uint64_t total = 0;
  for (const Xgl_pt_list& list : std::span(lists, count)) {
    if (!sameType(*known, list, layout)) layout = pointsOf(*(known = &list)).layout;
    if (list.num_pts != 0) required(bytesOf(list), "pts");
    total += list.num_pts;
  }
  countOf(total, "num_pts");
  return {lists, count};
}

}  // namespace helio::xgl
