#include "xgl/draw/submit.h"

namespace helio::xgl {

std::span<const Xgl_pt_list> Reader::lists(const Xgl_pt_list* lists, uint32_t count) {
  const std::span<const Xgl_pt_list> checked = checkedLists(lists, count);
  if (retained_ == nullptr) return checked;

  // Lists of one type end up side by side, where they can be drawn as one.
  std::vector<size_t> offsets;
  std::vector<std::byte>& bytes = retained_->pointBytes;
  for (const Xgl_pt_list& list : checked) {
    const Points points = pointsOf(list);
    bytes.resize(bytes.size() + bytes.size() % scalarBytes(points.layout.scalar));
    offsets.push_back(bytes.size());
    bytes.insert(bytes.end(), points.bytes, points.at(points.count));
  }
  retained_->lists.assign(checked.begin(), checked.end());
  for (size_t i = 0; i < count; ++i) {
    retained_->lists[i].bbox = nullptr;
    store(&retained_->lists[i].pts, bytes.data() + offsets[i]);
  }
  return retained_->lists;
}

Points Reader::points(const Xgl_pt_list* list) {
  return pointsOf(retained_ != nullptr ? lists(list, 1)[0] : required(list, "pl"));
}

Facets Reader::facets(const Xgl_facet_list* list, uint32_t needed, uint32_t used) {
  if (list == nullptr) return {};
  const int type = inRange(list->facet_type, 0, XGL_FACET_COLOR_NORMAL, "facet_type");
  if (type == XGL_FACET_NONE || needed == 0) return {};
  const uint32_t count = std::min(countOf(list->num_facets, "num_facets", needed), used);
  const uint32_t stride =
      type == XGL_FACET_COLOR_NORMAL ? sizeof(Xgl_color_normal_facet) : sizeof(Xgl_color_facet);
  const std::byte* bytes = &required(loadAt<const std::byte*>(&list->facets), "facets");
  if (retained_ != nullptr) {
    retained_->facetBytes.assign(bytes, bytes + size_t{count} * stride);
    bytes = retained_->facetBytes.data();
    retained_->facets = {type, count};
    store(&retained_->facets.facets, bytes);
  }
  return {type != XGL_FACET_NORMAL ? bytes : nullptr,
          type != XGL_FACET_COLOR ? bytes + stride - sizeof(Xgl_pt_f3d) : nullptr, stride, count};
}

Vec3 Reader::position(const void* point, const char* operand) const {
  required(static_cast<const char*>(point), operand);
  if (context_.is3d()) return loadAt<Vec3>(point);
  const auto [x, y] = loadAt<Vec2>(point);
  return {x, y, 0};
}

Destination::Destination(const Target& target, Xgl_primitive_type type) {
  if (target.toGcache) gcache = &objectOf<XglGcache>(target.gcache, "gcache");
  XglObject& object = XglObject::find(target.ctx, "ctx");
  if (object.type() == XGL_PCACHE && !target.toGcache) pcache = &static_cast<XglPcache&>(object);
  context = pcache != nullptr ? &pcache->context() : &objectAs<XglContext>(object, "ctx");
  if (type >= XGL_PRIM_TRIANGLE_LIST && type <= XGL_PRIM_NURBS_SURFACE && !context->is3d())
    refuseType(*context, "ctx", "a 3D context");
}

void Destination::retain(const Ref<Retained>& primitive) const {
  if (gcache != nullptr) return gcache->hold(primitive);
  pcache->record([primitive](XglContext& target) {
    Painter painter(target, primitive.get());
    primitive->draw(painter);
    painter.finish();
  });
}

}  // namespace helio::xgl
