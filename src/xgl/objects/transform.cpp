#include "xgl/objects/transform.h"

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include "core/exact_math.h"
#include "xgl/attribute_table.h"
#include "xgl/objects/points.h"
#include "xgl/operators.h"

namespace helio::xgl {
namespace {

/// XGL's rows are GLM's columns, so the bytes are the same.
glm::dmat4 toGlm(const PreciseMatrix& matrix) { return loadAt<glm::dmat4>(matrix.data()); }
PreciseMatrix fromGlm(const glm::dmat4& matrix) { return loadAt<PreciseMatrix>(&matrix); }

/// Where the elements of the program's matrix are in ours.
std::span<const uint8_t> elementsOf(const XglTransform& transform) {
  static constexpr std::array<uint8_t, 6> k2d = {0, 1, 4, 5, 12, 13};
  static constexpr std::array<uint8_t, 16> k3d = {0, 1, 2,  3,  4,  5,  6,  7,
                                                  8, 9, 10, 11, 12, 13, 14, 15};
  if (transform.is2d()) return k2d;
  return k3d;
}

void updateTransform(XglTransform& transform, const PreciseMatrix& step, Xgl_trans_update how) {
  switch (inRange(how, 0, XGL_TRANS_POSTCONCAT, "update")) {
    case XGL_TRANS_REPLACE: return transform.setMatrix(step);
    case XGL_TRANS_PRECONCAT: return transform.setMatrix(concatenated(step, transform.matrix()));
    default: return transform.setMatrix(concatenated(transform.matrix(), step));
  }
}

void checkSameDimension(const XglTransform& a, const XglTransform& b, const char* operand) {
  if (a.is2d() != b.is2d()) refuse(Problem::BadValue, operand, "differs from dst in dimension");
}

void transformPoints(const XglTransform& transform, const Points& points, std::byte* results) {
  const glm::dmat4 matrix = toGlm(transform.matrix());
  for (size_t i = 0; i < points.count; ++i) {
    const glm::dvec4 result = matrix * loadAt<glm::dvec4>(points.precisePosition(i).data());
    storePosition(results + i * points.layout.stride, points.layout, loadAt<Point4>(&result));
  }
}

}  // namespace

PreciseMatrix precise(const Matrix4& matrix) {
  PreciseMatrix result;
  std::ranges::copy(matrix, result.begin());
  return result;
}

PreciseMatrix concatenated(const PreciseMatrix& first, const PreciseMatrix& second) {
  return fromGlm(toGlm(second) * toGlm(first));
}

bool mirrors(const Matrix4& matrix) { return glm::determinant(toGlm(precise(matrix))) < 0; }

XglTransform::XglTransform(int dimension) : Configurable(XGL_TRANS), matrix_(precise(kIdentity)) {
  settings_.dimension = previous_.dimension = dimension;
}

const AttributeTable& XglTransform::table() {
  static const auto& rows = *new AttributeTable({
      HELIO_XGL_ROW(XGL_TRANS_DATA_TYPE, dataType, as::Int, 0, upTo(XGL_DATA_DBL)),
      HELIO_XGL_ROW(XGL_TRANS_DIMENSION, dimension, as::Int, 0, upTo(XGL_TRANS_3D)),
  });
  return rows;
}

void XglTransform::setMatrix(const PreciseMatrix& matrix) {
  PreciseMatrix kept = precise(kIdentity);
  for (const uint8_t element : elementsOf(*this)) kept[element] = matrix[element];
  matrix_ = kept;
  Matrix4 rounded;
  std::ranges::transform(kept, rounded.begin(), [](double x) { return static_cast<float>(x); });
  core_->set(rounded);
}

void transformIdentity(Xgl_trans trans) {
  objectOf<XglTransform>(trans, "trans").setMatrix(precise(kIdentity));
}

void transformCopy(Xgl_trans dst, Xgl_trans src) {
  objectOf<XglTransform>(dst, "dst").setMatrix(objectOf<XglTransform>(src, "src").matrix());
}

void transformTranspose(Xgl_trans dst, Xgl_trans src) {
  auto& result = objectOf<XglTransform>(dst, "dst");
  result.setMatrix(fromGlm(glm::transpose(toGlm(objectOf<XglTransform>(src, "src").matrix()))));
}

Xgl_trans transformInvert(Xgl_trans dst, Xgl_trans src) {
  auto& result = objectOf<XglTransform>(dst, "dst");
  const PreciseMatrix inverse =
      fromGlm(glm::inverse(toGlm(objectOf<XglTransform>(src, "src").matrix())));
  if (!std::ranges::all_of(inverse, [](double x) { return std::isfinite(x); }))
    refuse(Problem::Singular, "src", "has no inverse");
  result.setMatrix(inverse);
  return dst;
}

void transformMultiply(Xgl_trans dst, Xgl_trans left, Xgl_trans right) {
  auto& result = objectOf<XglTransform>(dst, "dst");
  const auto& first = objectOf<XglTransform>(left, "left");
  const auto& second = objectOf<XglTransform>(right, "right");
  checkSameDimension(result, first, "left");
  checkSameDimension(result, second, "right");
  result.setMatrix(concatenated(first.matrix(), second.matrix()));
}

void transformRotate(Xgl_trans trans, double radians, Xgl_axis axis, Xgl_trans_update update) {
  auto& transform = objectOf<XglTransform>(trans, "trans");
  axis = transform.is2d() ? int{XGL_AXIS_Z} : inRange(axis, 0, XGL_AXIS_Z, "axis");
  const auto [sin, cos] = exact::sinCos(inRange(radians, -FLT_MAX, FLT_MAX, "radians"));
  const int from = (axis + 1) % 3;
  const int to = (axis + 2) % 3;
  glm::dmat4 step(1);
  step[from][from] = step[to][to] = cos;
  step[from][to] = sin;
  step[to][from] = -sin;
  updateTransform(transform, fromGlm(step), update);
}

void transformScale(Xgl_trans trans, Xgl_pt* factors, Xgl_trans_update update) {
  auto& transform = objectOf<XglTransform>(trans, "trans");
  const Points point = pointsOf(required(factors, "factors"));
  glm::dmat4 step(1);
  for (int axis = 0; axis < point.layout.dimensions; ++axis)
    step[axis][axis] = point.precisePosition(0)[axis];
  updateTransform(transform, fromGlm(step), update);
}

void transformTranslate(Xgl_trans trans, Xgl_pt* offset, Xgl_trans_update update) {
  auto& transform = objectOf<XglTransform>(trans, "trans");
  const auto [x, y, z, w] = pointsOf(required(offset, "offset")).precisePosition(0);
  glm::dmat4 step(1);
  step[3] = {x / w, y / w, z / w, 1};
  updateTransform(transform, fromGlm(step), update);
}

void transformRead(Xgl_trans trans, void* matrix) {
  const auto& transform = objectOf<XglTransform>(trans, "trans");
  required(static_cast<char*>(matrix), "matrix");
  size_t i = 0;
  for (const uint8_t element : elementsOf(transform))
    storeNumber(scalarOf(transform.settings().dataType), matrix, i++, transform.matrix()[element]);
}

void transformWrite(Xgl_trans trans, const void* matrix) {
  auto& transform = objectOf<XglTransform>(trans, "trans");
  required(static_cast<const char*>(matrix), "matrix");
  PreciseMatrix written{};
  size_t i = 0;
  for (const uint8_t element : elementsOf(transform))
    written[element] = loadNumber(scalarOf(transform.settings().dataType), matrix, i++);
  transform.setMatrix(written);
}

void transformWriteSpecific(Xgl_trans trans, const void* matrix, Xgl_trans_member /*member*/) {
  transformWrite(trans, matrix);
}

void transformOnePoint(Xgl_trans trans, Xgl_pt* pt) {
  const auto& transform = objectOf<XglTransform>(trans, "trans");
  const Points point = pointsOf(required(pt, "pt"));
  transformPoints(transform, point, const_cast<std::byte*>(point.bytes));
}

void transformPointList(Xgl_trans trans, Xgl_pt_list* src, void* dst) {
  const auto& transform = objectOf<XglTransform>(trans, "trans");
  Points points = pointsOf(required(src, "src"));
  if (points.count == 0) return;
  std::byte* results = &required(static_cast<std::byte*>(dst), "dst");
  std::memmove(results, std::exchange(points.bytes, results),
               size_t{points.count} * points.layout.stride);
  transformPoints(transform, points, results);
}

}  // namespace helio::xgl
