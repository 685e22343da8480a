// The operators that begin and end a picture.
#include "xgl/context/caches.h"
#include "xgl/operators.h"

namespace helio::xgl {
namespace {

void clearFrame(XglContext& context, XglRaster& raster, bool color, bool depth) {
  const ContextSettings& settings = context.settings();
  const State& state = context.core().state();
  const Clear clear = {.color = packColor(state.backgroundColor),
                       .colorMask = color ? state.planeMask : 0,
                       .depth = saturate(settings.zClear.z_buffer.z_value / kMaxDeviceZ),
                       .clearsDepth = depth && state.renderBuffer.depth};
  if (clear.colorMask == 0 && !clear.clearsDepth) return;

  const Rect area = context.mapping().cleared;
  if (color && raster.bufferCount() == 1 && raster.hasDrawingIn(area)) {
    raster.endPicture(XGL_BUFFER_SEL_DRAW);
    if (raster.type() == XGL_WIN_RAS) raster.publish();
  }
  Painter painter(context);
  const bool replaces =
      clear.colorMask == ~Rgba8() && state.renderBuffer.color[0] && raster.clipRects().empty();
  painter.touch(area, replaces);
  painter.forEachClipRect(area, [&](const Rect& rect) {
    Clear part = clear;
    part.area = rect;
    context.core().pipeline().call(&OpsVec::li1NewFrame, part);
  });
  raster.noteDrawing(context, {});
  painter.finish();
}

}  // namespace

void contextNewFrame(Xgl_ctx ctx) {
  XglObject& object = XglObject::find(ctx, "ctx");
  if (object.type() == XGL_PCACHE) return static_cast<XglPcache&>(object).clear();
  auto& context = objectAs<XglContext>(object, "ctx");
  XglRaster& raster = context.prepare();
  const int action = context.settings().newFrameAction;
  if ((action & XGL_CTX_NEW_FRAME_VRETRACE) != 0) raster.awaitRetrace();
  if ((action & XGL_CTX_NEW_FRAME_SWITCH_BUFFER) != 0) raster.switchBuffers(context);
  clearFrame(context, raster, (action & XGL_CTX_NEW_FRAME_CLEAR) != 0,
             (action & XGL_CTX_NEW_FRAME_HLHSR_ACTION) != 0);
}

void contextFlush(Xgl_ctx ctx, Xgl_flush_action action) {
  auto& context = objectOf<XglContext>(ctx, "ctx");
  inRange(action, 0, 7, "action");
  // The program's geometry has been read already, so that alone asks for nothing.
  if (!context.settings().device || action == XGL_FLUSH_GEOM_DATA) return;
  XglRaster& raster = context.prepare();
  context.core().pipeline().call(&OpsVec::li1Flush);
  raster.flush();
  if ((action & XGL_FLUSH_SYNCHRONIZE) != 0) raster.synchronize();
}

void contextPost(Xgl_ctx ctx, Xgl_boolean wait) {
  contextFlush(ctx, wait != 0 ? XGL_FLUSH_SYNCHRONIZE : XGL_FLUSH_BUFFERS);
}

}  // namespace helio::xgl
