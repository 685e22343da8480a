// Which blocks depend on what.
#include "pipelines/programs/programs.h"

namespace helio {
namespace {

constexpr unsigned findBlocksUsing(Attribute attribute) {
  using enum Attribute;
  using P = Programs;
  switch (attribute) {
    case LocalModelTrans:
    case GlobalModelTrans:
    case ViewTrans:
    case NormalTrans:
    case VdcToClip:
    case ModelClipPlanes: return P::kPosition | P::kWorld;
    case Lighting: return P::kWorld | P::kVertex | P::kFragment;
    case Lights:
    case LightSwitches: return P::kLights;
    case ColorSum:
    case Fog:
    case Textures:
    case StrokeTexturing: return P::kVertex | P::kFragment;
    case TexCoordSources:
    case LineColorInterp:
    case SurfColorInterp: return P::kVertex;
    case LineColor:
    case LineColorSelector:
    case EdgeColor:
    case MarkerColor:
    case MarkerColorSelector:
    case StextColor:
    case SurfFrontColor:
    case SurfFrontColorSelector:
    case SurfFrontMaterial:
    case SurfBackColor:
    case SurfBackColorSelector:
    case SurfBackMaterial: return P::kFaces;
    case LineStyle:
    case EdgeStyle:
    case SurfFrontIsCcw:
    case SurfFaceCull:
    case PolygonOffset: return P::kView;
    case Scissor:
    case DepthTest:
    case StencilTest:
    case LineWidthScaleFactor: return P::kRaster;
    case Rop: return P::kRaster | P::kFragment;
    case TextureEnvs:
    case SeamlessCubeMaps:
    case AlphaTest:
    case Blend:
    case PlaneMask:
    case BackgroundColor: return P::kFragment;
    default: return P::kEveryBlock;
  }
}

constexpr auto kBlocksUsing = [] {
  std::array<uint16_t, kAttributeCount> table{};
  for (size_t i = 0; i < table.size(); ++i) table[i] = findBlocksUsing(static_cast<Attribute>(i));
  return table;
}();

}  // namespace

unsigned Programs::blocksUsing(Attribute attribute) {
  return kBlocksUsing[static_cast<size_t>(attribute)];
}

unsigned Programs::blocksUsing(const Object& object) {
  switch (object.getObjType()) {
    case ObjectType::Context2d:
    case ObjectType::Context3d:
    case ObjectType::Transform: return kPosition | kWorld;
    case ObjectType::Light: return kLights;
    case ObjectType::Texture: return kVertex | kFragment;
    default: return kEveryBlock;
  }
}

}  // namespace helio
