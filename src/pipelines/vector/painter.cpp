#include "painter.h"

#include "embedding.h"
#include "flattener.h"
#include "mosaic.h"
#include "sheets.h"
#include "strokes.h"

namespace helio::vector {
namespace {

using Parts = std::span<const Part>;

/// Calls `visit` for each run of parts that have one `key`.
template <class Key, class Visit>
void forEachRun(Parts parts, const Key& key, const Visit& visit) {
  for (auto first = parts.begin(); first != parts.end();) {
    const auto last = std::find_if(first, parts.end(),
                                   [&](const Part& part) { return key(part) != key(*first); });
    visit(Parts(first, last));
    first = last;
  }
}

class FigurePainter {
 public:
  FigurePainter(cairo_t* cairo, const Canvas& canvas, const Frame& frame, Cmap cmap, Format format)
      : cairo_(cairo),
        scene_(canvas.scene),
        page_(Box::of(frame.area)),
        cmap_(cmap),
        format_(format),
        samples_(scene_, frame.area),
        visible_(findVisibleParts(scene_, samples_, frame.area)),
        strokes_(cairo, scene_, page_, cmap),
        embedder_(cairo, canvas, frame, samples_, cmap) {}

  Tally paint() {
    Tally tally = {.recorded = scene_.primitives.size()};
    bool blends = false;
    forEachRun(visible_.parts, std::mem_fn(&Part::primitive), [&](Parts parts) {
      const Primitive& primitive = primitiveOf(parts[0]);
      ++tally.visible;
      for (const Vertex& vertex : primitive.vertices) blends |= vertex.color >> 24 != 255;
    });
    if (format_ != Format::Svg && cmap_ == nullptr) sheets_ = findSheets(scene_, visible_);
    if (blends && format_ == Format::Eps) flattener_.emplace(scene_, visible_, cmap_);
    forEachRun(
        visible_.parts, [&](const Part& part) { return primitiveOf(part).layer; },
        [&](Parts layer) {
          paintOpaque(layer);
          paintOverlays(layer);
        });
    embedder_.paintDeclined();
    tally.pixels = embedder_.pixelCount();
    return tally;
  }

 private:
  const Primitive& primitiveOf(const Part& part) const { return scene_.primitives[part.primitive]; }

  void paintOpaque(Parts layer) {
    Mosaic mosaic(scene_, page_);
    Outline pictured;
    Box picturedBox;
    forEachRun(layer, std::mem_fn(&Part::primitive), [&](Parts parts) {
      if (primitiveOf(parts[0]).kind == Kind::Opaque) addFacet(parts, mosaic);
      if (primitiveOf(parts[0]).kind != Kind::Pictured) return;
      for (const Part& part : parts) {
        pictured.add(visible_.shapeOf(part));
        picturedBox.include(boxOf(visible_.shapeOf(part)));
      }
    });
    pictured.reduce();
    mosaic.underpaint(cairo_, pictured, isFirstLayer_);
    if (!picturedBox.empty())
      embedder_.paintPictured(pictured, picturedBox, flattener_.has_value());
    mosaic.paint(cairo_, format_ == Format::Eps);
    isFirstLayer_ = false;
  }

  void addFacet(Parts parts, Mosaic& mosaic, bool ignoresAlpha = false) {
    const Primitive& facet = primitiveOf(parts[0]);
    const auto add = [&](ConvexView shape, const ColorField& field, bool flat) {
      flat && (!facet.graded || areaOf(shape) > kSmallFacet)
          ? mosaic.addFlat(shape, packColor(field(shape[0])))
          : mosaic.addBands(shape, field);
    };
    shapes_.clear();
    for (const Part& part : parts)
      if (!flattener_ || !flattener_->split(part, add)) shapes_.push_back(visible_.shapeOf(part));
    if (shapes_.empty()) return;
    if (const uint32_t index = parts[0].primitive; !sheets_.empty() && sheets_[index] != kNoSheet)
      return mosaic.meshOf(sheets_[index]).add(index, shapes_);
    const Shader shader(scene_, facet, cmap_);
    const ColorField field = [&](Point at) {
      Color color = shader.at(at);
      if (ignoresAlpha) color[3] = 1;
      return color;
    };
    for (const ConvexView shape : shapes_) add(shape, field, shader.flat());
  }

  void paintOverlays(Parts layer) {
    std::vector<Part> veils;
    forEachRun(layer, std::mem_fn(&Part::primitive), [&](Parts parts) {
      const Primitive& primitive = primitiveOf(parts[0]);
      if (primitive.kind == Kind::Translucent && !flattener_)
        veils.insert(veils.end(), parts.begin(), parts.end());
      if (primitive.facet()) return;
      paintTranslucent(veils);
      paintStroke(parts);
    });
    paintTranslucent(veils);
    strokes_.flush();
  }

  void paintStroke(Parts parts) {
    const Primitive& stroke = primitiveOf(parts[0]);
    const Shader shader(scene_, stroke, cmap_);
    const auto add = [&](const Part& part) {
      const auto field = [&](Point at) {
        return flattener_ ? flattener_->colorOf(stroke, at) : shader.at(at);
      };
      strokes_.add(stroke, part.from, part.to, field, flattener_ || !shader.flat());
    };
    if (parts[0].cornerCount == 0) {
      for (const Part& part : parts) add(part);
      return;
    }
    Outline shown;
    for (const Part& part : parts) shown.add(visible_.shapeOf(part));
    shown.reduce();
    strokes_.flush();
    const SavedState saved(cairo_);
    clipTo(cairo_, shown);
    // The slanted ends of a sheared segment lie beyond its square ones.
    const Point step = stroke.vertices[1].position() - stroke.vertices[0].position();
    const auto beyond =
        static_cast<float>(stroke.sheared ? scene_.widthOf(stroke) / 2 / length(step) : 0);
    add({.from = -beyond, .to = 1 + beyond});
    strokes_.flush();
  }

  /// A surface of one alpha is painted opaque, which can be done without seams, and then faded.
  void paintLevel(Parts level) {
    constexpr size_t kWorthAGroup = 16;
    const Vertex& first = primitiveOf(level[0]).vertices[0];
    const auto everyVertexMatches = [&](Rgba8 bits) {
      return std::all_of(level.begin(), level.end(), [&](const Part& part) {
        const auto& [a, b, c] = primitiveOf(part).vertices;
        return (((a.color ^ first.color) | (b.color ^ first.color) | (c.color ^ first.color)) &
                bits) == 0;
      });
    };
    const bool grouped = level.size() >= kWorthAGroup && everyVertexMatches(0xFF000000) &&
                         !everyVertexMatches(0xFFFFFF);
    Mosaic mosaic(scene_, page_);
    forEachRun(level, std::mem_fn(&Part::primitive),
               [&](Parts parts) { addFacet(parts, mosaic, grouped); });
    if (!grouped) return mosaic.paint(cairo_, false);
    cairo_push_group(cairo_);
    mosaic.underpaint(cairo_, {}, false);
    mosaic.paint(cairo_, false);
    cairo_pop_group_to_source(cairo_);
    cairo_paint_with_alpha(cairo_, unpackColor(first.color)[3]);
  }

  /// Leaves `veils` empty.
  void paintTranslucent(std::vector<Part>& veils) {
    if (veils.empty()) return;
    strokes_.flush();
    std::sort(veils.begin(), veils.end(), [](const Part& a, const Part& b) {
      return std::tie(a.level, a.firstCorner) < std::tie(b.level, b.firstCorner);
    });
    forEachRun(veils, std::mem_fn(&Part::level), [&](Parts level) { paintLevel(level); });
    veils.clear();
  }

  cairo_t* cairo_;
  const Scene& scene_;
  Box page_;
  Cmap cmap_;
  Format format_;
  SampleMap samples_;
  VisibleParts visible_;
  StrokePainter strokes_;
  Embedder embedder_;
  std::optional<Flattener> flattener_;
  std::vector<ConvexView> shapes_;
  std::vector<uint32_t> sheets_;  ///< Of each primitive. Empty if there can be no meshes.
  bool isFirstLayer_ = true;
};

}  // namespace

Tally paintFigure(cairo_t* cairo, const Canvas& canvas, const Frame& frame, Cmap cmap,
                  Format format) {
  return FigurePainter(cairo, canvas, frame, cmap, format).paint();
}

}  // namespace helio::vector
