// The 38 point types, as one strided view of the program's memory.
#pragma once

#include <helio/primitives.h>

#include "xgl/object.h"

namespace helio::xgl {

using Point4 = std::array<double, 4>;

/// Where the parts of a point are. An offset of 0 is a part that the type lacks.
struct PointLayout {
  Scalar scalar = Scalar::Float;
  uint8_t dimensions = 3;
  bool homogeneous = false;
  uint8_t color = 0, normal = 0, flag = 0, data = 0;
  uint32_t dataValues = 0, stride = 0;
  bool operator==(const PointLayout&) const = default;
};

/// Refuses an unknown type. `dataValues` is ignored unless the type has data.
PointLayout layoutOf(Xgl_pt_type type, uint32_t dataValues);

inline bool sameType(const Xgl_pt_list& a, const Xgl_pt_list& b, const PointLayout& layoutOfA) {
  return a.pt_type == b.pt_type && (layoutOfA.data == 0 || a.num_data_values == b.num_data_values);
}

inline const std::byte* bytesOf(const Xgl_pt_list& list) {
  return loadAt<const std::byte*>(&list.pts);
}

struct Points {
  PointLayout layout;
  const std::byte* bytes = nullptr;
  uint32_t count = 0;

  const std::byte* at(size_t i) const { return bytes + i * layout.stride; }
  Point4 precisePosition(size_t i) const;
  Vec4 position(size_t i) const {
    if (layout.scalar == Scalar::Float && layout.dimensions == 3 && !layout.homogeneous) {
      const auto [x, y, z] = loadAt<Vec3>(at(i));
      return {x, y, z, 1};
    }
    const auto [x, y, z, w] = precisePosition(i);
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
            static_cast<float>(w)};
  }
  Xgl_color color(size_t i) const { return loadAt<Xgl_color>(at(i) + layout.color); }
  Vec3 normal(size_t i) const { return loadAt<Vec3>(at(i) + layout.normal); }
  uint32_t flag(size_t i) const {
    return layout.flag != 0 ? loadAt<uint32_t>(at(i) + layout.flag) : uint32_t{XGL_DRAW_EDGE};
  }
  float datum(size_t i, size_t index) const {
    return loadAt<float>(at(i) + layout.data + sizeof(float) * index);
  }
};

/// These refuse an impossible type or count, and a null pointer to the points.
Points pointsOf(const Xgl_pt_list& list);
Points pointsOf(const Xgl_pt& point);
std::span<const Xgl_pt_list> checkedLists(const Xgl_pt_list* lists, uint32_t count);

/// Writes the coordinates of one point, divided by w unless the type can hold it.
void storePosition(std::byte* point, const PointLayout& layout, Point4 position);

constexpr Scalar scalarOf(Xgl_data_type type) {
  return std::array{Scalar::Int32, Scalar::Float, Scalar::Double}[type];
}

/// Element `i` of the program's array of ints, floats or doubles.
double loadNumber(Scalar type, const void* numbers, size_t i);
void storeNumber(Scalar type, void* numbers, size_t i, double value);

/// Rounds to the nearest int that there is; NaN is 0.
int nearestInt(double value);

}  // namespace helio::xgl
