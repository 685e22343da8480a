// An OpenGL context. The command glFooBar is the function `fooBar(GlContext&, ...)`, declared in
// the generated commands.h; docs/dispatch.md has the rules.
#pragma once

#include <helio/device.h>

#include "gl/dispatch/entry_points.h"
#include "gl/generated/commands.h"
#include "gl/state/state.h"
#include "gl/vertex/array_state.h"
#include "gl/vertex/immediate.h"

namespace helio::gl {

struct Consumers;
struct DebugState;
struct Evaluators;
struct ListState;
struct Objects;
struct ShareGroup;

struct CommandInfo {
  const char* name;
  bool legalInside;
};
const CommandInfo& describe(Command command);

/// State that has changed since the core last saw it. A matrix's bit is `1 << MatrixIndex`.
enum Dirty : uint32_t {
  kDirtyTextureMatrices = ((1 << kMaxTextureUnits) - 1) << kTextureMatrix0,
  kDirtyMatrices = (1 << (kTextureMatrix0 + kMaxTextureUnits)) - 1,
  kDirtyMaterials = kDirtyMatrices + 1,
  kDirtyBlend = kDirtyMaterials << 1,
  kDirtyDepth = kDirtyBlend << 1,
};

class GlContext {
 public:
  explicit GlContext(const ContextOptions& options);
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;
  ~GlContext();

  /// Raises an error in the running command. `argument` names the argument at fault or, where
  /// there is none, says in a few words what is wrong.
  [[gnu::cold]] void fail(GLenum code, const char* argument) noexcept;
  /// As `fail`, for a command with a result: `return gl.fail(GL_INVALID_ENUM, "pname", Value())`.
  template <class Result>
  Result fail(GLenum code, const char* argument, Result result) noexcept {
    fail(code, argument);
    return result;
  }

  /// Gives the core the state that is `dirty`.
  void applyChanges();
  /// Brings all of the core up to date. False, with the error raised, if nothing can be drawn.
  bool prepareToDraw();

  /// For a `recordFooBar` function: adds the running command to the open list as this action,
  /// which is also run now under GL_COMPILE_AND_EXECUTE. Errors belong in the action.
  void record(Action action);

  /// Sets an attribute, of which `size` components were given; for `kPosition`, makes a vertex.
  [[gnu::always_inline]] void put(int slot, int size, Float4 value) {
    if (slot == kPosition) {
      if (size == 4) return executeTable->Vertex4f(value[0], value[1], value[2], value[3]);
      return executeTable->Vertex3f(value[0], value[1], value[2]);
    }
    if (immediate.room[slot] < size) [[unlikely]]
      return widenAndSet(*this, slot, size, value);
    std::memcpy(&current[slot], &value, sizeof value);
  }

  void put(int slot, const Vec4& value) { put(slot, sizeNeeded(slot, value), toFloat4(value)); }

  /// Makes commands execute from this table: at once, or once the open list is ended.
  void executeFrom(const DispatchTable& next) {
    executeTable = &next;
    if (table != &kCompileTable) enter(next);
  }
  /// Points the entry points at this table. The context must be current.
  void enter(const DispatchTable& next) { threadState.table = table = &next; }

  CurrentValues current;
  Immediate immediate;
  const DispatchTable* table = &kOutsideTable;
  const DispatchTable* executeTable = &kOutsideTable;
  Command command{};
  GLenum error = GL_NO_ERROR;
  uint32_t dirty = ~0U;

  const Visual visual;
  /// The core holds the same objects, and hears of their changes.
  const Ref<Transform> modelview = std::make_shared<Transform>(kIdentity);
  const Ref<Transform> projection = std::make_shared<Transform>(kIdentity);
  Context core;

  std::array<MatrixStack, kTextureMatrix0 + kMaxTextureUnits> matrices;
  int activeTexture = 0;
  TransformState transform;
  ViewportState viewport;
  ScissorState scissor;
  PerUnit<TexGenState> texGen;
  uint32_t unitsUsingNormals = 0;  ///< A bit for each unit whose coordinates depend on them.
  LightingState lighting;
  SlotMask trackedMaterials = 0;  ///< The material slots that follow the current colour.
  FogState fog;
  DotValue point;
  LineState line;
  PolygonState polygon;
  PolygonStipple polygonStipple;
  MultisampleState multisample;
  StencilState stencil;
  DepthState depth;
  ColorState color;
  HintState hints;
  RasterPosition raster;
  ArrayState arrays;
  GLenum renderMode = GL_RENDER;
  DpCtx* consumer = nullptr;  ///< Takes the place of the pipeline in selection and feedback.
  std::array<Stream, kVertexSlots> streams;  ///< Of the primitive that is being drawn.
  std::vector<std::vector<Action>> attribStack, clientAttribStack;

  std::shared_ptr<ShareGroup> shared;
  std::shared_ptr<Drawable> drawDrawable, readDrawable;
  bool hasHadDrawable = false;

  // Topics whose types only their own files need.
  std::shared_ptr<DebugState> debug;
  std::shared_ptr<Evaluators> evaluators;
  std::shared_ptr<ListState> lists;
  std::shared_ptr<Consumers> consumers;
  std::shared_ptr<Objects> objects;

  /// Our own copy, since glBegin puts vertex functions into it.
  DispatchTable insideTable = kInsideTable;
  std::unique_ptr<RunTimeSlots> runTimeSlots;  ///< Null unless the pipeline has commands.
};

inline void touchBlend(GlContext& gl) { gl.dirty |= kDirtyBlend; }
inline void touchDepth(GlContext& gl) { gl.dirty |= kDirtyDepth; }
inline void touchTexGen(GlContext& gl) { gl.dirty |= kDirtyTextureMatrices; }

/// Lets the drawables look at the size of their windows.
void followDrawableSizes(GlContext& gl);

/// For glBitmap, glDrawPixels and glCopyPixels, with their feedback token: whether they make
/// fragments. They do not if the raster position is invalid, or in selection or feedback.
bool rasterizesPixels(GlContext& gl, GLenum token);

}  // namespace helio::gl
