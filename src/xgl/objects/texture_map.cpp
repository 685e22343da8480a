#include "xgl/attribute_table.h"
#include "xgl/objects/texture.h"

namespace helio::xgl {
namespace {

constexpr unsigned kTextureDescriptor = 1, kTextureCoordinates = 2;

struct DescriptorCodec : as::Copied<TextureDescriptor> {
  static void read(TextureDescriptor& field, Arguments& arguments, const Limits& /*limits*/) {
    const auto desc = loadAt<Xgl_texture_general_desc>(arguments.pointer());
    inRange(desc.texture_type, 0, XGL_TEXTURE_TYPE_MIPMAP, "texture_type");
    const auto& colors = desc.comp_info.color_info;
    for (size_t i = 0; i < countOf(colors.num_render_comp_desc, "num_render_comp_desc", 0, 2);
         ++i) {
      inRange(colors.render_component_desc[i].comp, 1, XGL_RENDER_COMP_FINAL_COLOR, "comp");
      inRange(colors.render_component_desc[i].texture_op, 0, XGL_TEXTURE_OP_BLEND_INTRINSIC,
              "texture_op");
      const uint32_t channels = countOf(colors.num_channels[i], "num_channels", 1, 4);
      inRange(colors.channel_number[i], 0, 4 - channels, "channel_number");
    }
    const auto& mipmap = desc.texture_info.mipmap;
    inRange(mipmap.u_boundary, 0, XGL_TEXTURE_BOUNDARY_CLAMP_BOUNDARY, "u_boundary");
    inRange(mipmap.v_boundary, 0, XGL_TEXTURE_BOUNDARY_CLAMP_BOUNDARY, "v_boundary");
    inRange(mipmap.interp_info.filter1, 0, XGL_TEXTURE_INTERP_MIPMAP_PT_LINEAR, "filter1");
    inRange(mipmap.interp_info.filter2, 0, XGL_TEXTURE_INTERP_MIPMAP_PT_LINEAR, "filter2");
    field = {desc, shareOrNull<XglMipmap>(mipmap.texture_map, "texture_map")};
  }
  static void write(const TextureDescriptor& field, void* value) {
    if (field.mipmap) field.mipmap->lend();
    store(value, field.given);
  }
};

struct OrientationCodec : as::Copied<TextureDescriptor> {
  static void read(TextureDescriptor& field, Arguments& arguments, const Limits& /*limits*/) {
    std::memcpy(field.given.texture_info.mipmap.orientation_matrix, arguments.pointer(),
                sizeof(Xgl_matrix_f2d));
  }
  static void write(const TextureDescriptor& field, void* value) {
    store(value, field.given.texture_info.mipmap.orientation_matrix);
  }
};

/// One render component of a descriptor.
struct TextureComponent {
  Xgl_render_component_desc desc;
  uint32_t channels, firstChannel;

  /// Picks the channels, and folds in the operations that mix the texel with constants alone.
  Rgba8 prepared(Rgba8 texel) const {
    texel >>= 8 * firstChannel;
    if (channels < 3) texel = (texel & 255) * 0x010101 | texel >> 8 << 24;
    if (channels % 2 != 0) texel |= 0xFF000000;
    if (!foldsConstants()) return texel;
    const Color color = unpackColor(texel);
    const bool blends = desc.texture_op == XGL_TEXTURE_OP_BLEND;
    const auto from = loadAt<Vec3>(blends ? &desc.op.blend.rgb.c1 : &desc.op.decal.rgb.c);
    const auto to = loadAt<Vec3>(blends ? static_cast<const void*>(&desc.op.blend.rgb.c2) : &color);
    Color mixed = kWhite;
    for (int i = 0; i < 3; ++i) mixed[i] = std::lerp(from[i], to[i], color[blends ? i : 3]);
    return packColor(mixed);
  }

  bool foldsConstants() const {
    return desc.texture_op == XGL_TEXTURE_OP_BLEND || desc.texture_op == XGL_TEXTURE_OP_DECAL;
  }
  bool replaces() const { return foldsConstants() || desc.texture_op == XGL_TEXTURE_OP_REPLACE; }

  Ref<Image> prepared(const Ref<Image>& image) const {
    if (channels == 4 && !foldsConstants()) return image;
    auto result = std::make_shared<Image>(image->shape());
    std::ranges::transform(std::span(image->row<Rgba8>(0), image->planeBytes() / sizeof(Rgba8)),
                           result->row<Rgba8>(0), [&](Rgba8 texel) { return prepared(texel); });
    return result;
  }
};

bool hasTransparentBoundary(const Xgl_texture_mipmap_desc& desc) {
  return desc.u_boundary == XGL_TEXTURE_BOUNDARY_TRANSPARENT ||
         desc.v_boundary == XGL_TEXTURE_BOUNDARY_TRANSPARENT;
}

Sampler samplerOf(const Xgl_texture_mipmap_desc& desc, const TextureComponent& component) {
  static constexpr std::array kWraps = {Wrap::ClampToEdge, Wrap::Repeat, Wrap::ClampToBorder,
                                        Wrap::ClampToBorder};
  static constexpr std::array<std::pair<Filter, MipFilter>, 6> kFilters = {
      {{Filter::Nearest, MipFilter::None},
       {Filter::Linear, MipFilter::None},
       {Filter::Nearest, MipFilter::Nearest},
       {Filter::Linear, MipFilter::Nearest},
       {Filter::Linear, MipFilter::Linear},
       {Filter::Nearest, MipFilter::Linear}}};
  // Beyond a transparent boundary is the texel that leaves the surface's colour as it is.
  const Color neutral = component.desc.texture_op == XGL_TEXTURE_OP_MODULATE ? kWhite : Color{};
  return {
      .wrap = {kWraps[desc.u_boundary], kWraps[desc.v_boundary]},
      .minFilter = kFilters[desc.interp_info.filter1].first,
      .magFilter = kFilters[desc.interp_info.filter2].first,
      .mipFilter = kFilters[desc.interp_info.filter1].second,
      .borderColor = hasTransparentBoundary(desc)
                         ? neutral
                         : unpackColor(component.prepared(loadAt<Rgba8>(desc.boundary_values)))};
}

TextureEnv environmentOf(const TextureComponent& component, bool transparentBoundary) {
  using enum CombineSource;
  constexpr Combine kKeep = {CombineOp::Replace, {Previous}};
  const Xgl_texture_op op = component.desc.texture_op;
  if (op == XGL_TEXTURE_OP_MODULATE) return {};
  if (op == XGL_TEXTURE_OP_BLEND_INTRINSIC) {
    return {.rgb = {CombineOp::Interpolate, {Constant, Previous, Texture}},
            .alpha = kKeep,
            .constant = ColorCoding::opaque(loadAt<Vec3>(&component.desc.op.blend_int.rgb.c))};
  }
  if (op == XGL_TEXTURE_OP_DECAL_INTRINSIC || transparentBoundary) {
    return {.rgb = {CombineOp::Interpolate,
                    {Texture, Previous, Texture},
                    {CombineOperand::Color, CombineOperand::Color, CombineOperand::Alpha}},
            .alpha = kKeep};
  }
  return {.rgb = {CombineOp::Replace}};
}

}  // namespace

TextureMapSettings::TextureMapSettings() {
  descriptor.given.comp_info.color_info = {
      1, {{XGL_RENDER_COMP_DIFFUSE_COLOR, XGL_TEXTURE_OP_MODULATE}}, {3}};
  descriptor.given.texture_info.mipmap = {.max_u_freq = 1,
                                          .max_v_freq = 1,
                                          .u_boundary = XGL_TEXTURE_BOUNDARY_WRAP,
                                          .v_boundary = XGL_TEXTURE_BOUNDARY_WRAP,
                                          .orientation_matrix = {{1, 0}, {0, 1}}};
}

const AttributeTable& XglTextureMap::table() {
  static const auto& rows = *new AttributeTable({
      HELIO_XGL_ROW(XGL_TMAP_DESCRIPTOR, descriptor, DescriptorCodec, kTextureDescriptor),
      HELIO_XGL_ROW(XGL_TMAP_COORD_SOURCE, coordSource, as::Int, kTextureCoordinates,
                    upTo(XGL_TEXTURE_COORD_DATA)),
      HELIO_XGL_ROW(XGL_TMAP_PARAM_TYPE, paramType, as::Int, kTextureCoordinates,
                    upTo(XGL_TEXTURE_PARAM_EXPLICIT)),
      HELIO_XGL_ROW(XGL_TMAP_T0_INDEX, uIndex, as::Int, kTextureCoordinates, upTo(1023)),
      HELIO_XGL_ROW(XGL_TMAP_T1_INDEX, vIndex, as::Int, kTextureCoordinates, upTo(1023)),
      HELIO_XGL_ROW(XGL_DMAP_TEXTURE_NUM_DESCRIPTORS, descriptorCount, as::Int, kTextureDescriptor,
                    upTo(1)),
      HELIO_XGL_ROW(XGL_DMAP_TEXTURE_ORIENTATION_MATRIX, descriptor, OrientationCodec,
                    kTextureCoordinates),
  });
  return rows;
}

Matrix4 XglTextureMap::coordinateMatrix() const {
  const auto& m = settings_.descriptor.given.texture_info.mipmap.orientation_matrix;
  return {m[0][0], m[0][1], 0, 0, m[1][0], m[1][1], 0, 0, 0, 0, 1, 0, m[2][0], m[2][1], 0, 1};
}

void XglTextureMap::watch(const Ref<XglMipmap>& mipmap) {
  if (mipmap) mipmap->changes.addUser(*this);
  if (watched_) watched_->changes.removeUser(*this);
  watched_ = mipmap;
}

void XglTextureMap::apply(unsigned effects) {
  if ((effects & kTextureDescriptor) != 0) {
    rebuild();
    watch(settings_.descriptor.mipmap);
  } else if (effects != 0) {
    ++shadingChanges;
    for (const TextureStage& stage : stages_) stage.texture->sendMessage({kMsgStandard});
  }
}

void XglTextureMap::rebuild() {
  const auto& [given, mipmap] = settings_.descriptor;
  const auto& colors = given.comp_info.color_info;
  const bool usable = mipmap && !mipmap->images().empty() && settings_.descriptorCount != 0;
  ++shadingChanges;
  for (size_t i = 0; i < stages_.size(); ++i) {
    const TextureComponent component = {colors.render_component_desc[i], colors.num_channels[i],
                                        colors.channel_number[i]};
    Ref<TextureDesc> desc;
    if (usable && i < colors.num_render_comp_desc &&
        component.desc.texture_op != XGL_TEXTURE_OP_NONE) {
      desc = std::make_shared<TextureDesc>();
      desc->sampler = samplerOf(given.texture_info.mipmap, component);
      const size_t levels =
          desc->sampler.mipFilter == MipFilter::None ? 1 : mipmap->images().size();
      for (size_t level = 0; level < levels; ++level)
        desc->images.push_back(component.prepared(mipmap->images()[level]));
      const bool transparent = hasTransparentBoundary(given.texture_info.mipmap);
      stages_[i].env = environmentOf(component, transparent);
      stages_[i].beforeLighting = component.desc.comp == XGL_RENDER_COMP_DIFFUSE_COLOR;
      stages_[i].replaces = component.replaces() && !transparent;
    }
    stages_[i].texture->set(desc, {kMsgTextureDesc});
  }
}

}  // namespace helio::xgl
