// How every primitive operator goes: check and read the arguments, then draw or retain them.
#pragma once

#include "xgl/context/caches.h"
#include "xgl/operators.h"

namespace helio::xgl {

/// The program's colours and normals for facets. Either may be missing.
struct Facets {
  const std::byte *colors = nullptr, *normals = nullptr;
  uint32_t stride = 0, count = 0;

  Xgl_color color(size_t i) const { return loadAt<Xgl_color>(colors + i * stride); }
  Vec3 normal(size_t i) const { return loadAt<Vec3>(normals + i * stride); }
};

/// Checks the program's data. The views that it returns are of copies if the primitive is retained.
/// A primitive has one set of point lists and one of facets.
class Reader {
 public:
  Reader(XglContext& context, Retained* retained) : context_(context), retained_(retained) {}

  const XglContext& context() const { return context_; }
  std::span<const Xgl_pt_list> lists(const Xgl_pt_list* lists, uint32_t count);
  Points points(const Xgl_pt_list* list);
  /// Refuses a list that has facets, but fewer than `needed`. Those past `used` are not read.
  Facets facets(const Xgl_facet_list* list, uint32_t needed, uint32_t used);
  /// A point of the context's dimension.
  Vec3 position(const void* point, const char* operand) const;

 private:
  XglContext& context_;
  Retained* retained_;
};

/// The objects that a `Target` names.
struct Destination {
  Destination(const Target& target, Xgl_primitive_type type);
  void retain(const Ref<Retained>& primitive) const;

  XglContext* context = nullptr;
  XglGcache* gcache = nullptr;
  XglPcache* pcache = nullptr;
};

/// `read(Reader&)` returns a function that draws with a `Painter&`.
template <class Read>
void submit(const Target& target, Xgl_primitive_type type, const Read& read) {
  const Destination destination(target, type);
  if (destination.gcache == nullptr && destination.pcache == nullptr) {
    Reader reader(*destination.context, nullptr);
    auto draw = read(reader);
    Painter painter(*destination.context);
    draw(painter);
    return painter.finish();
  }
  const auto primitive = std::make_shared<Retained>();
  Reader reader(*destination.context, primitive.get());
  primitive->type = type;
  primitive->draw = read(reader);
  destination.retain(primitive);
}

}  // namespace helio::xgl
