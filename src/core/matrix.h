// Matrix arithmetic that gives the same bits on every CPU.
#pragma once

#include <helio/attribute_values.h>

#include <optional>

namespace helio {

/// The product `a b`: it applies `b` to a point first.
Matrix4 multiply(const Matrix4& a, const Matrix4& b);
Matrix4 transpose(const Matrix4& m);
/// Nothing if `m` is singular or not finite.
std::optional<Matrix4> invert(const Matrix4& m);
/// The inverse transpose of the upper 3x3; the identity if that is singular.
Matrix4 normalMatrix(const Matrix4& m);

/// `m point`.
constexpr Vec4 transformPoint(const Matrix4& m, const Vec4& point) {
  Vec4 result{};
  for (int row = 0; row < 4; ++row) {
    result[row] =
        m[row] * point[0] + m[4 + row] * point[1] + m[8 + row] * point[2] + m[12 + row] * point[3];
  }
  return result;
}

/// The upper 3x3 of `m` times `direction`.
constexpr Vec3 transformDirection(const Matrix4& m, const Vec3& direction) {
  Vec3 result{};
  for (int row = 0; row < 3; ++row)
    result[row] = m[row] * direction[0] + m[4 + row] * direction[1] + m[8 + row] * direction[2];
  return result;
}

/// Not negative on the side of the plane that clipping keeps.
constexpr float sideOfPlane(const Vec4& plane, const Vec4& point) {
  return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3] * point[3];
}

/// Whether the point is on the kept side of every plane that is enabled.
constexpr bool keeps(const ClipPlanes& clip, const Vec4& point) {
  for (int i = 0; i < kMaxClipPlanes; ++i)
    if ((clip.enabled >> i & 1) != 0 && !(sideOfPlane(clip.planes[i], point) >= 0)) return false;
  return true;
}

/// The row vector `plane m`. It takes a plane from the space that `m` maps to into the space that
/// `m` maps from, so pass the inverse to carry a plane along with its points.
constexpr Vec4 transformPlane(const Vec4& plane, const Matrix4& m) {
  Vec4 result{};
  for (size_t column = 0; column < 4; ++column) {
    const float* c = &m[4 * column];
    result[column] = plane[0] * c[0] + plane[1] * c[1] + plane[2] * c[2] + plane[3] * c[3];
  }
  return result;
}

constexpr Matrix4 translation(float x, float y, float z) {
  return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1};
}

constexpr Matrix4 scaling(float x, float y, float z) {
  return {x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1};
}

/// `multiply(m, translation(x, y, z))`, in a quarter of the work.
constexpr Matrix4 translated(Matrix4 m, float x, float y, float z) {
  for (int row = 0; row < 4; ++row)
    m[12 + row] = m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row];
  return m;
}

/// `multiply(m, scaling(x, y, z))`, likewise.
constexpr Matrix4 scaled(Matrix4 m, float x, float y, float z) {
  for (int row = 0; row < 4; ++row) {
    m[row] *= x;
    m[4 + row] *= y;
    m[8 + row] *= z;
  }
  return m;
}

/// Anticlockwise as seen from the tip of the axis. An axis of no length gives the identity.
Matrix4 rotation(double degrees, double x, double y, double z);

/// The matrices of `glFrustum` and `glOrtho`. The caller rejects empty ranges.
Matrix4 frustum(double left, double right, double bottom, double top, double zNear, double zFar);
Matrix4 ortho(double left, double right, double bottom, double top, double zNear, double zFar);

}  // namespace helio
