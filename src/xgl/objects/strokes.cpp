#include "xgl/objects/strokes.h"

#include "core/exact_math.h"
#include "xgl/attribute_table.h"
#include "xgl/objects/points.h"
#include "xgl/operators.h"

namespace helio::xgl {
namespace {

constexpr int kMaxDashes = 256;
constexpr double kMaxDashLength = 1e6;
constexpr uint32_t kMaxMarkerPoints = 4096;

struct DashLengths : as::Copied<DashData> {
  static void read(DashData& data, Arguments& arguments, const Limits& limits) {
    const void* source = arguments.pointer();
    for (size_t i = 0; i < data.lengths.size(); ++i) {
      const double length = loadNumber(scalarOf(data.type), source, i);
      data.lengths[i] = static_cast<float>(inRange(length, limits.min, limits.max, arguments.name));
    }
  }
  static void write(const DashData& data, void* value) {
    for (size_t i = 0; i < data.lengths.size(); ++i)
      storeNumber(scalarOf(data.type), value, i, data.lengths[i]);
  }
};

struct MarkerStrokes : as::Copied<Strokes> {
  static void read(Strokes& strokes, Arguments& arguments, const Limits& limits) {
    const auto description = loadAt<Xgl_pt_list_list>(arguments.pointer());
    strokes.clear();
    uint64_t total = countOf(description.num_pt_lists, "num_pt_lists", 0, kMaxMarkerPoints);
    for (const Xgl_pt_list& list : checkedLists(description.pt_lists, description.num_pt_lists)) {
      const Points points = pointsOf(list);
      countOf(total += points.count, "num_pts", 0, 2 * kMaxMarkerPoints);
      for (size_t i = 0; i < points.count; ++i) {
        if (i == 0 || (points.flag(i) & XGL_DRAW_EDGE) == 0) strokes.emplace_back();
        const auto [x, y, z, w] = points.position(i);
        strokes.back().push_back({inRange(x / w, limits.min, limits.max, arguments.name),
                                  inRange(y / w, limits.min, limits.max, arguments.name)});
      }
    }
  }
  static void write(const Strokes& /*strokes*/, void* /*value*/) {}
};

std::vector<Vec2> markerCircle() {
  constexpr int kSides = 24;
  std::vector<Vec2> circle;
  for (int i = 0; i <= kSides; ++i) {
    const auto [sin, cos] = exact::sinCosDegrees(360.0 * i / kSides);
    circle.push_back({static_cast<float>(cos / 2), static_cast<float>(sin / 2)});
  }
  return circle;
}

}  // namespace

XglLinePattern::XglLinePattern(const std::vector<float>& lengths) : Configurable(XGL_LPAT) {
  change(0, [&](Settings& mine) { mine.data.lengths = lengths; });
}

const AttributeTable& XglLinePattern::table() {
  static const auto& rows = *new AttributeTable({
      HELIO_XGL_ROW(XGL_LPAT_DATA_TYPE, data.type, as::Int, 0, upTo(XGL_DATA_DBL)),
      HELIO_XGL_ROW(XGL_LPAT_DATA_SIZE, data.lengths, as::Length<float>, 0, upTo(kMaxDashes)),
      HELIO_XGL_ROW(XGL_LPAT_DATA, data, DashLengths, 0, upTo(kMaxDashLength)),
      HELIO_XGL_ROW(XGL_LPAT_OFFSET, offset, as::Float, 0, {-kMaxDashLength, kMaxDashLength}),
      HELIO_XGL_ROW(XGL_LPAT_STYLE, style, as::Int, 0, upTo(XGL_LPAT_BALANCED_SEGMENT)),
      HELIO_XGL_ROW(XGL_LPAT_BALANCED_DASH, balancedDash, as::Int, 0, upTo(XGL_LPAT_BAL_DASH_1)),
      HELIO_XGL_ROW(XGL_LPAT_COORD_SYS, coordSys, as::Int, 0, upTo(XGL_LPAT_DC)),
  });
  return rows;
}

void XglLinePattern::apply(unsigned /*effects*/) {
  core_->set({.lengths = settings_.data.lengths,
              .offset = settings_.offset,
              .balanced = settings_.style == XGL_LPAT_BALANCED_SEGMENT,
              .balancedDash = settings_.balancedDash});
}

XglMarker::XglMarker(const Strokes& strokes) : Configurable(XGL_MARKER) {
  change(0, [&](Settings& mine) { mine.strokes = strokes; });
}

const AttributeTable& XglMarker::table() {
  static const auto& rows = *new AttributeTable({
      HELIO_XGL_ROW(XGL_MARKER_DESCRIPTION, strokes, MarkerStrokes)
          .answeredBy(HELIO_XGL_ANSWER(
              XglMarker, Xgl_pt_list_list{nullptr, static_cast<uint32_t>(self.description_.size()),
                                          self.description_.data()})),
  });
  return rows;
}

void XglMarker::apply(unsigned /*effects*/) {
  core_->set(settings_.strokes);
  description_.clear();
  reach_ = 0;
  for (const std::vector<Vec2>& stroke : core_->get()) {
    description_.push_back({XGL_PT_F2D, nullptr, static_cast<uint32_t>(stroke.size())});
    store(&description_.back().pts, stroke.data());
    for (const auto [x, y] : stroke) reach_ = std::max({reach_, std::abs(x), std::abs(y)});
  }
}

void predefineStrokeObjects() {
  const auto marker = [](Predefined handle, const Strokes& strokes) {
    std::make_shared<XglMarker>(strokes)->predefine(reinterpret_cast<Xgl_object>(handle));
  };
  const auto pattern = [](Predefined handle, const std::vector<float>& lengths) {
    std::make_shared<XglLinePattern>(lengths)->predefine(reinterpret_cast<Xgl_object>(handle));
  };
  using enum Predefined;
  constexpr Vec2 kN = {0, 0.5F}, kS = {0, -0.5F}, kE = {0.5F, 0}, kW = {-0.5F, 0};
  constexpr Vec2 kNe = {0.5F, 0.5F}, kNw = {-0.5F, 0.5F}, kSe = {0.5F, -0.5F}, kSw = {-0.5F, -0.5F};
  marker(marker_dot, {});
  marker(marker_plus, {{kW, kE}, {kS, kN}});
  marker(marker_asterisk, {{kW, kE}, {kS, kN}, {kSw, kNe}, {kNw, kSe}});
  marker(marker_circle, {markerCircle()});
  marker(marker_cross, {{kSw, kNe}, {kNw, kSe}});
  marker(marker_square, {{kSw, kSe, kNe, kNw, kSw}});
  marker(marker_bowtie_ne, {{kW, kE, kN, kS, kW}});
  marker(marker_bowtie_nw, {{kE, kW, kN, kS, kE}});
  pattern(lpat_dotted, {1, 3});
  pattern(lpat_dashed, {8, 4});
  pattern(lpat_dashed_dotted, {8, 3, 2, 3});
  pattern(lpat_dash_dot, {12, 3, 1, 3});
  pattern(lpat_dash_dot_dotted, {12, 3, 1, 3, 1, 3});
  pattern(lpat_long_dashed, {16, 4});
  pattern(lpat_cgm_dotted, {1, 1});
  pattern(lpat_cgm_dashed, {4, 4});
  pattern(lpat_cgm_dash_dot, {6, 2, 1, 2});
  pattern(lpat_cgm_dash_dot_dotted, {6, 2, 1, 2, 1, 2});
}

}  // namespace helio::xgl
