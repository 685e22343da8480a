// From XGL's colours, strokes, text and surface attributes to the core's.
#include "xgl/context/context.h"

namespace helio::xgl {
namespace {

template <class T>
auto coreOf(const Ref<T>& object) {
  return object ? object->core() : nullptr;
}

Cap capOf(int cap) { return std::array{Cap::Butt, Cap::Round, Cap::Square}[cap]; }
Join joinOf(int join) {
  return std::array{Join::Miter, Join::Round, Join::Bevel, Join::Device}[join];
}
ColorSelector selectorOf(bool fromPrimitive) {
  return fromPrimitive ? ColorSelector::Vertex : ColorSelector::Context;
}

TextLayout textLayoutOf(const TextSettings& text, const ContextSettings& settings) {
  return {text.height,
          settings.textSpacing,
          settings.textExpansion,
          text.slant,
          text.up,
          static_cast<TextPath>(text.path),
          static_cast<AlignHorizontal>(text.horizontal),
          static_cast<AlignVertical>(text.vertical)};
}

/// A stipple with a share `transparency` of holes.
PatternPixels screenDoorOf(float transparency) {
  PatternPixels door = {4, 4};
  for (int i = 0; i < 16; ++i)
    door.pixels.push_back(ditherRank(i % 4, i / 4) + 0.5F >= 16 * transparency);
  return door;
}

bool usesPattern(const FaceSettings& face) {
  return face.pattern && face.fillStyle >= XGL_SURF_FILL_STIPPLE &&
         face.fillStyle <= XGL_SURF_FILL_PATTERN;
}

FillStyle fillStyleOf(const FaceSettings& face) {
  if (face.fillStyle == XGL_SURF_FILL_HOLLOW) return FillStyle::Hollow;
  if (face.fillStyle == XGL_SURF_FILL_EMPTY) return FillStyle::Empty;
  return usesPattern(face) ? static_cast<FillStyle>(face.fillStyle) : FillStyle::Solid;
}

void addTextureMap(FaceLook& look, const XglTextureMap& map, bool lit) {
  VertexStyle& style = look.style;
  const auto u = static_cast<uint16_t>(map.settings().uIndex);
  const auto v = static_cast<uint16_t>(map.settings().vIndex);
  for (const TextureStage& stage : map.stages()) {
    if (!stage.texture->get()) continue;
    const int unit = style.textureUnits++;
    const bool isColor = lit && unit == 0 && stage.beforeLighting && stage.replaces;
    look.textures[unit] = stage.texture;
    look.environments[unit] = isColor ? TextureEnv() : stage.env;
    look.textureMatrices[unit] = map.coordinateMatrix();
    look.specularAfterTextures |= lit && stage.beforeLighting;
    style.textureIsColor |= isColor;
    style.textureData[unit] = {u, v};
    style.dataValuesNeeded = std::max<uint32_t>(style.dataValuesNeeded, std::max(u, v) + 1);
  }
}

}  // namespace

#define HELIO_SET_ANTIALIASING(Group, given)                                    \
  core_.set<Attribute::Group##AaBlendEq>(antialiasingOf(given));                \
  core_.set<Attribute::Group##AaFilterWidth>(std::max((given).filterWidth, 1)); \
  core_.set<Attribute::Group##AaFilterShape>(FilterShape::Gaussian)

#define HELIO_SET_STROKE(Group, given)                                       \
  HELIO_SET_ANTIALIASING(Group, (given).antialias);                          \
  core_.set<Attribute::Group##Cap>(capOf((given).cap));                      \
  core_.set<Attribute::Group##Join>(joinOf((given).join));                   \
  core_.set<Attribute::Group##MiterLimit>((given).miterLimit);               \
  core_.set<Attribute::Group##Pattern>(coreOf((given).pattern));             \
  core_.set<Attribute::Group##Style>(static_cast<LineStyle>((given).style)); \
  core_.set<Attribute::Group##WidthScaleFactor>(std::clamp((given).width, 1.0F, kMaxStrokeWidth))

/// Indices cannot be blended.
AaBlendEq XglContext::antialiasingOf(const AntialiasSettings& antialias) const {
  using enum AaBlendEq;
  return coding_.indexed ? None
                         : std::array{None, ArbitraryBackground, ConstantBackground,
                                      AddToBackground}[antialias.blendEq];
}

void XglContext::updateColors() {
  core_.set<Attribute::BackgroundColor>(plainColor(settings_.background));
  core_.set<Attribute::LineColor>(shadedColor(settings_.line.color));
  core_.set<Attribute::LineAltColor>(plainColor(settings_.line.altColor));
  core_.set<Attribute::EdgeColor>(shadedColor(settings_.edge.color));
  core_.set<Attribute::EdgeAltColor>(plainColor(settings_.edge.altColor));
  core_.set<Attribute::MarkerColor>(shadedColor(settings_.markerColor));
  core_.set<Attribute::StextColor>(shadedColor(settings_.textColor));
}

void XglContext::updateStrokes() {
  HELIO_SET_STROKE(Line, settings_.line);
  HELIO_SET_STROKE(Edge, settings_.edge);
  core_.set<Attribute::LineColorSelector>(
      selectorOf(settings_.lineColorSelector == XGL_LINE_COLOR_VERTEX));
  core_.set<Attribute::LineColorInterp>(settings_.lineColorInterp);
  core_.set<Attribute::Marker>(coreOf(settings_.marker));
  core_.set<Attribute::MarkerColorSelector>(
      selectorOf(settings_.markerColorSelector == XGL_MARKER_COLOR_POINT));
  core_.set<Attribute::MarkerScaleFactor>(settings_.markerSize);
  HELIO_SET_ANTIALIASING(Marker, settings_.markerAntialias);
}

void XglContext::updateText() {
  FontSlots fonts;
  std::ranges::transform(settings_.fonts, fonts.begin(), coreOf<XglFont>);
  core_.set<Attribute::Sfonts>(fonts);
  core_.set<Attribute::StextLayout>(textLayoutOf(settings_.strokeText, settings_));
  core_.set<Attribute::AtextLayout>(textLayoutOf(settings_.annotationText, settings_));
  HELIO_SET_ANTIALIASING(Stext, settings_.textAntialias);
}

FaceLook XglContext::lookOf(const FaceSettings& face) const {
  const bool smooth =
      face.illumination == XGL_ILLUM_NONE_INTERP_COLOR || face.illumination == XGL_ILLUM_PER_VERTEX;
  const bool always = face.colorSelector == XGL_SURF_COLOR_VERTEX_ILLUM_INDEP;
  FaceLook look = {
      .style = {.coding = coding_,
                .vertexColors =
                    always || (smooth && face.colorSelector == XGL_SURF_COLOR_VERTEX_ILLUM_DEP),
                .facetColors = face.colorSelector != XGL_SURF_COLOR_CONTEXT,
                .illumination = face.illumination,
                .outlined = settings_.edges || face.fillStyle == XGL_SURF_FILL_HOLLOW,
                .sided = settings_.distinguishFaces || settings_.cull != XGL_CULL_OFF,
                .normalFromLastPoints = settings_.geometricNormal == XGL_GEOM_NORMAL_LAST_POINTS},
      .colorInterp = always || face.illumination != XGL_ILLUM_PER_FACET};
  if (coding_.indexed) return look;
  look.blended = face.transparency > 0 && settings_.transparencyMethod == XGL_TRANSP_BLENDED &&
                 settings_.transparencyBlendEq != XGL_BLEND_NONE;
  for (size_t i = 0; i < face.maps.objects.size(); ++i)
    if (face.maps.isOn(i)) addTextureMap(look, *face.maps.objects[i], face.isLit());
  return look;
}

template <Attribute kSelector, Attribute kStyle, Attribute kPattern, Attribute kPosition>
void XglContext::updateFill(Face which) {
  const FaceSettings& face = settings_.face(which);
  const VertexStyle& style = looks_[which].style;
  core_.set<kSelector>(selectorOf(style.facetColors || style.textureIsColor));
  const int method = settings_.transparencyMethod;
  const bool stipples =
      method == XGL_TRANSP_SCREEN_DOOR || (method == XGL_TRANSP_BLENDED && coding_.indexed);
  if (stipples && face.transparency > 0 && fillStyleOf(face) == FillStyle::Solid) {
    Ref<FillPattern>& door = screenDoors_[which];
    if (!door) door = std::make_shared<FillPattern>();
    door->set(screenDoorOf(face.transparency));
    core_.set<kStyle>(FillStyle::Stipple);
    core_.set<kPattern>(door);
    core_.set<kPosition>({});
  } else {
    core_.set<kStyle>(fillStyleOf(face));
    core_.set<kPattern>(face.pattern ? face.pattern->pattern() : nullptr);
    core_.set<kPosition>(face.patternPosition);
  }
}

void XglContext::updateSurfaces() {
  using enum Attribute;
  looks_[kFront] = lookOf(settings_.front);
  looks_[kBack] = settings_.distinguishFaces ? lookOf(settings_.back) : looks_[kFront];
  facesDiffer_ = settings_.distinguishFaces && looks_[kFront] != looks_[kBack];
  updateFill<SurfFrontColorSelector, SurfFrontFillStyle, SurfFrontFpat, SurfFrontFpatPosition>(
      kFront);
  updateFill<SurfBackColorSelector, SurfBackFillStyle, SurfBackFpat, SurfBackFpatPosition>(kBack);
  HELIO_SET_ANTIALIASING(Surf, settings_.surfaceAntialias);
  core_.set<SurfFaceDistinguish>(settings_.distinguishFaces);
  core_.set<SurfFaceCull>(static_cast<Cull>(settings_.cull));
  core_.set<SurfEdgeFlag>(settings_.edges);
  core_.set<SurfDcOffset>(settings_.dcOffset);
  // Lines on a sloping surface need a step that grows with the slope.
  const bool setsBack = settings_.hlhsrMode == XGL_HLHSR_Z_BUFFER &&
                        (settings_.edges || settings_.silhouetteEdges || settings_.dcOffset);
  core_.set<PolygonOffset>(setsBack ? PolygonOffsetValue{.factor = 1, .units = 2, .fill = true}
                                    : PolygonOffsetValue());
  updateFacing();
  useLook(looks_[kFront], true);
}

#undef HELIO_SET_STROKE
#undef HELIO_SET_ANTIALIASING

/// A front face is one whose normal points at the eye: anticlockwise on the screen, unless the
/// transforms mirror it. The core's y runs the other way, and so does its clip space.
void XglContext::updateFacing() {
  if (!looks_[kFront].style.sided) return;
  viewChanges_.changedComposite(kMcToDc);
  core_.set<Attribute::SurfFrontIsCcw>(mirrors(core_.view().getMcToDc()) != settings_.flipNormals);
}

Material XglContext::materialOf(const FaceSettings& face, bool blended) const {
  const float alpha = blended ? 1 - face.transparency : 1;
  // An unlit face is lit when it blends, since that gives its colours an alpha without a copy.
  if (!face.isLit()) return {{kWhite, kBlack, Color{0, 0, 0, alpha}, kBlack}, 0, 1U << kEmission};

  const auto term = [&](unsigned component, float coefficient, const Vec3& color, float opacity) {
    const float k = (face.lightComponents & component) != 0 ? coefficient : 0;
    return coding_.indexed ? Color{k, 0, 0, 1}
                           : Color{k * color[0], k * color[1], k * color[2], opacity};
  };
  constexpr Vec3 kUntinted = {1, 1, 1};
  Material material = {{kBlack, term(XGL_LIGHT_ENABLE_COMP_AMBIENT, face.ambient, kUntinted, 1),
                        term(XGL_LIGHT_ENABLE_COMP_DIFFUSE, face.diffuse, kUntinted, alpha),
                        term(XGL_LIGHT_ENABLE_COMP_SPECULAR, face.specular,
                             loadAt<Vec3>(plainColor(face.specularColor).data()), 1)},
                       face.specularPower,
                       1U << kAmbient | 1U << kDiffuse};
  if (coding_.ramps) {
    material.terms[kEmission] = {0, 1, 1, 1};  // Green and blue say which ramp, and pass unlit.
    material.tinted |= 1U << kEmission;
  }
  return material;
}

void XglContext::updateSurfaceColors() {
  core_.set<Attribute::SurfFrontColor>(shadedColor(settings_.front.color));
  core_.set<Attribute::SurfFrontMaterial>(materialOf(settings_.front, looks_[kFront].blended));
  const FaceSettings& back = settings_.back;
  core_.set<Attribute::SurfBackColor>(shadedColor(back.color));
  core_.set<Attribute::SurfBackMaterial>(
      materialOf(back, settings_.distinguishFaces && looks_[kBack].blended));
}

void XglContext::updateLighting() {
  LightingModel model = {.separateSpecular = looks_[kFront].specularAfterTextures ||
                                             looks_[kBack].specularAfterTextures,
                         .flipNormals = settings_.flipNormals != settings_.flipLightingNormals,
                         .viewer = Viewer::FromView,
                         .normals = NormalMode::Normalize,
                         .ambient = kBlack};
  for (const Face face : {kFront, kBack})
    model.surfaces[face] = settings_.face(face).isLit() || looks_[face].blended;

  // Ambient lights are summed here, and so cost nothing for each vertex.
  std::vector<Ref<Light>> lights;
  uint32_t switches = 0;
  for (size_t i = 0; i < settings_.lights.objects.size(); ++i) {
    const XglLight& light = *settings_.lights.objects[i];
    lights.push_back(light.core());
    if (!settings_.lights.isOn(i)) continue;
    if (light.settings().type != XGL_LIGHT_AMBIENT) switches |= 1U << i;
    for (int channel = 0; channel < 3; ++channel)
      model.ambient[channel] += light.core()->get().ambient[channel];
  }
  core_.set<Attribute::Lights>(lights);
  core_.set<Attribute::LightSwitches>(switches);
  core_.set<Attribute::Lighting>(model);
}

void XglContext::prepareSurfaces() {
  if (seenShadingChanges_ != shadingChanges) {
    const bool textured =
        !settings_.front.maps.objects.empty() || !settings_.back.maps.objects.empty();
    apply(textured ? kEffectSurfaces : kEffectLights);
    seenShadingChanges_ = shadingChanges;
  }
  if (looks_[kFront].style.sided && viewChanges_.changedComposite(kMcToDc) != 0) updateFacing();
  if (usesPattern(settings_.front))
    settings_.front.pattern->refreshPattern(settings_.front.fillStyle != XGL_SURF_FILL_PATTERN,
                                            *raster_);
  if (settings_.distinguishFaces && usesPattern(settings_.back))
    settings_.back.pattern->refreshPattern(settings_.back.fillStyle != XGL_SURF_FILL_PATTERN,
                                           *raster_);
}

void XglContext::useLook(const FaceLook& look, bool textured) {
  core_.set<Attribute::SurfColorInterp>(look.colorInterp);
  useBlending(look.blended);
  const int units = textured ? look.style.textureUnits : 0;
  for (int unit = 0; unit < kMaxTextureUnits && (unit < units || core_.state().textures[unit]);
       ++unit) {
    core_.set<Attribute::Textures>(unit, unit < units ? look.textures[unit] : nullptr);
    if (unit >= units) continue;
    core_.set<Attribute::TextureEnvs>(unit, look.environments[unit]);
    core_.set<Attribute::TexCoordSources>(unit, {.matrix = look.textureMatrices[unit]});
  }
}

void XglContext::useBlending(bool blended) {
  BlendValue blend;
  if (blended) {
    const bool adds = settings_.transparencyBlendEq == XGL_BLEND_ADD_TO_BG;
    blend.rgb = blend.alpha = {BlendFactor::SrcAlpha,
                               adds ? BlendFactor::One : BlendFactor::OneMinusSrcAlpha};
  }
  core_.set<Attribute::Blend>(blend);

  using enum Compare;
  static constexpr std::array kComparisons = {Less,         LessEqual, Equal, Greater,
                                              GreaterEqual, NotEqual,  Never, Always};
  const bool writes = settings_.zWriteMask != 0 && !(blended && settings_.blendFreezesZ);
  core_.set<Attribute::DepthTest>(settings_.hlhsrMode == XGL_HLHSR_Z_BUFFER
                                      ? DepthTestValue{kComparisons[settings_.zComparison], writes}
                                      : DepthTestValue());
}

}  // namespace helio::xgl
