#include "gl/context.h"

#include "core/pipeline_loader.h"
#include "gl/debug/debug_state.h"
#include "gl/feedback/consumers.h"
#include "gl/lists/list_state.h"
#include "gl/objects/objects.h"
#include "gl/vertex/evaluators.h"

namespace helio::gl {
namespace {

/// The core gets its objects once; from then on OpenGL changes their values.
void giveCoreItsObjects(GlContext& gl) {
  Context& core = gl.core;
  core.set<Attribute::LocalModelTrans>(gl.modelview);
  core.set<Attribute::ViewTrans>(gl.projection);
  std::vector<Ref<Light>> lights(kLightCount);
  for (Ref<Light>& light : lights) light = std::make_shared<Light>();
  core.set<Attribute::Lights>(lights);
  core.set<Attribute::LinePattern>(std::make_shared<LinePattern>());
  core.set<Attribute::EdgePattern>(core.state().linePattern);
  core.set<Attribute::SurfFrontFpat>(std::make_shared<FillPattern>());
  core.set<Attribute::SurfBackFpat>(core.state().surfFrontFpat);
}

std::unique_ptr<RunTimeSlots> bindPipelineFunctions(std::span<const GlFunction> functions) {
  if (functions.empty()) return nullptr;
  auto slots = std::make_unique<RunTimeSlots>();
  for (const auto& [name, address] : functions)
    if (const size_t slot = bindRunTimeSlot(name.c_str()); slot < kRunTimeSlots)
      (*slots)[slot] = address;
  return slots;
}

}  // namespace

GlContext::GlContext(const ContextOptions& options)
    : visual(options.visual),
      shared(options.share ? options.share->shared : std::make_shared<ShareGroup>()),
      debug(std::make_shared<DebugState>()),
      evaluators(std::make_shared<Evaluators>()),
      lists(std::make_shared<ListState>(shared->lists)),
      consumers(std::make_shared<Consumers>(core)),
      objects(std::make_shared<Objects>(*shared)) {
  debug->output = options.debug;
  polygonStipple.fill(~0U);
  giveCoreItsObjects(*this);
  // The other groups start out as the core's attributes do.
  applyLighting(*this);
  applyPolygonStipple(*this);
  core.set<Attribute::Device>(createDevice(ObjectType::WindowRaster));
  runTimeSlots = bindPipelineFunctions(core.state().device->glFunctions());
  objects->framebuffers.chooseWindowBuffers(visual);
}

GlContext::~GlContext() = default;

void GlContext::applyChanges() {
  if (dirty & kDirtyMatrices) applyMatrices(*this);
  if (dirty & kDirtyMaterials) applyMaterials(*this);
  if (dirty & kDirtyBlend) applyBlend(*this);
  if (dirty & kDirtyDepth) applyDepth(*this);
  dirty = 0;
}

bool GlContext::prepareToDraw() {
  applyChanges();
  if (objects->textures.stale) applyTextures(*this);
  return objects->framebuffers.isApplied(drawDrawable.get()) || applyFramebuffer(*this);
}

}  // namespace helio::gl
