#include "flattener.h"

namespace helio::vector {
namespace {

Color blendOver(const Color& below, const Color& above) {
  return mix(below, {above[0], above[1], above[2], 1}, above[3]);
}

bool encloses(ConvexView outer, ConvexView inner, double margin) {
  return std::all_of(inner.begin(), inner.end(),
                     [&](Point corner) { return distanceBeyond(outer, corner) <= margin; });
}

}  // namespace

Flattener::Flattener(const Scene& scene, const VisibleParts& visible, Cmap cmap)
    : scene_(scene), visible_(visible), cmap_(cmap) {
  std::vector<BoxTree::Entry> entries;
  for (uint32_t id = 0; id < visible.parts.size(); ++id)
    if (primitiveOf(id).facet()) entries.push_back({boxOf(visible.shapeOf(visible.parts[id])), id});
  tree_ = BoxTree(std::move(entries));
}

bool Flattener::split(const Part& part, const Sink& sink) const {
  const Primitive& facet = scene_.primitives[part.primitive];
  const ConvexView shape = visible_.shapeOf(part);
  Veils veils;
  tree_.find(shape, veils);
  std::erase_if(veils, [&](uint32_t id) {
    return primitiveOf(id).opaque() || primitiveOf(id).layer < facet.layer ||
           !overlap(shape, visible_.shapeOf(visible_.parts[id]));
  });
  if (veils.empty()) return false;
  divide(Shader(scene_, facet, cmap_), Convex(shape.begin(), shape.end()), {}, veils, sink);
  return true;
}

void Flattener::divide(const Shader& base, Convex shape, Veils over, const Veils& crossing,
                       const Sink& sink) const {
  constexpr size_t kFewVeils = 6;
  if (shape.empty()) return;
  // The veils could make far more pieces than there are pixels. A speck goes by its middle.
  const bool speck = boxOf(shape).extent() < 1 && crossing.size() > kFewVeils;
  const Point middle = mix(shape[0], mix(shape[1], shape[2], 0.5), 2.0 / 3);
  Veils left;
  for (const uint32_t id : crossing) {
    const ConvexView veil = visible_.shapeOf(visible_.parts[id]);
    if (speck ? encloses(veil, {&middle, 1}, 0) : encloses(veil, shape, 1e-6)) {
      over.push_back(id);
    } else if (!speck && overlap(shape, veil)) {
      left.push_back(id);
    }
  }
  if (left.size() > kFewVeils) {
    divide(base, halve(shape), over, left, sink);
    return divide(base, std::move(shape), std::move(over), left, sink);
  }
  if (!left.empty()) {
    const uint32_t id = left.back();
    const ConvexView veil = visible_.shapeOf(visible_.parts[id]);
    left.pop_back();
    std::vector<Convex> outside = {shape};
    subtract(outside, veil);
    for (Convex& piece : outside) divide(base, std::move(piece), over, left, sink);
    clip(shape, veil);
    over.push_back(id);
    return divide(base, std::move(shape), std::move(over), left, sink);
  }
  std::sort(over.begin(), over.end());
  std::vector<Shader> shaders;
  bool flat = base.flat();
  for (const uint32_t id : over)
    flat &= shaders.emplace_back(scene_, primitiveOf(id), cmap_).flat();
  const auto field = [&](Point at) {
    Color color = base.at(at);
    for (const Shader& shader : shaders) color = blendOver(color, shader.at(at));
    return color;
  };
  sink(shape, field, flat);
}

Color Flattener::colorOf(const Primitive& stroke, Point at) const {
  // Off the grid, so as to be on one side of an edge that the stroke runs along.
  const Point probe = at + Point{0.0031, 0.0017};
  Veils found;
  tree_.find(Box{probe.x, probe.y, probe.x, probe.y}, found);
  std::erase_if(found, [&](uint32_t id) {
    return !encloses(visible_.shapeOf(visible_.parts[id]), {&probe, 1}, 0) ||
           (primitiveOf(id).opaque() && primitiveOf(id).layer > stroke.layer);
  });
  std::vector<const Primitive*> stack = {&stroke};
  for (const uint32_t id : found) stack.push_back(&primitiveOf(id));
  std::sort(stack.begin(), stack.end(), [](const Primitive* a, const Primitive* b) {
    return std::tuple(a->layer, !a->opaque(), a) < std::tuple(b->layer, !b->opaque(), b);
  });
  Color color = kWhite;
  for (const Primitive* primitive : stack)
    color = blendOver(color, Shader(scene_, *primitive, cmap_).at(at));
  return color;
}

}  // namespace helio::vector
