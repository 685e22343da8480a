#include "xgl/system.h"

#include "xgl/attribute_table.h"
#include "xgl/context/caches.h"
#include "xgl/devices/memory_raster.h"
#include "xgl/devices/stream.h"
#include "xgl/devices/window_raster.h"
#include "xgl/error_report.h"
#include "xgl/operators.h"

namespace helio::xgl {
namespace {

XglSystem* openedSystem = nullptr;

Ref<XglObject> makeObject(Xgl_obj_type type, const Xgl_obj_desc* desc) {
  switch (type) {
    case XGL_2D_CTX:
    case XGL_3D_CTX: return std::make_shared<XglContext>(type);
    case XGL_MEM_RAS: return std::make_shared<XglMemoryRaster>();
    case XGL_WIN_RAS: return std::make_shared<XglWindowRaster>(required(desc, "desc"));
    case XGL_STREAM: return std::make_shared<XglStream>(required(desc, "desc"));
    case XGL_CMAP: return std::make_shared<XglColorMap>();
    case XGL_TRANS: return std::make_shared<XglTransform>();
    case XGL_LIGHT: return std::make_shared<XglLight>();
    case XGL_MARKER: return std::make_shared<XglMarker>();
    case XGL_SFONT:
      return std::make_shared<XglFont>(&required(required(desc, "desc").sfont_name, "sfont_name"));
    case XGL_LPAT: return std::make_shared<XglLinePattern>();
    case XGL_GCACHE: return std::make_shared<XglGcache>();
    case XGL_PCACHE: return std::make_shared<XglPcache>();
    case XGL_MIPMAP_TEXTURE: return std::make_shared<XglMipmap>();
    case XGL_DMAP_TEXTURE:
    case XGL_TMAP: return std::make_shared<XglTextureMap>(type);
    default:
      throw Error{Problem::BadValue, "type", "is not a kind of object that can be created",
                  std::to_string(type)};
  }
}

}  // namespace

XglSystem::XglSystem() : Configurable(XGL_SYS_STATE) { openedSystem = this; }
XglSystem::~XglSystem() { openedSystem = nullptr; }
XglSystem* XglSystem::current() { return openedSystem; }

const AttributeTable& XglSystem::table() {
  static const auto& rows = *new AttributeTable({
      HELIO_XGL_ROW(XGL_SYS_ST_ERROR_DETECTION, errorDetection, as::Boolean),
      HELIO_XGL_ROW(XGL_SYS_ST_ERROR_NOTIFICATION_FUNCTION, errorFunction, as::Address),
      HELIO_XGL_ROW(XGL_SYS_ST_SFONT_DIRECTORY, fontDirectory, as::String),
      HELIO_XGL_QUERY(XGL_SYS_ST_ERROR_INFO, XglSystem, lastErrorInfo()),
      HELIO_XGL_QUERY(XGL_SYS_ST_VERSION, XglSystem, "3.1 Heliograph " HELIO_XGL_RELEASE),
  });
  return rows;
}

const char* attributeNameOf(Xgl_attribute attribute) {
  for (const auto table :
       {XglSystem::table, XglContext::table3d, XglMemoryRaster::table, XglWindowRaster::table,
        XglStream::table, XglColorMap::table, XglTransform::table, XglLight::table,
        XglMarker::table, XglFont::table, XglLinePattern::table, XglGcache::table, XglPcache::table,
        XglMipmap::table, XglTextureMap::table}) {
    if (const AttributeSpec* spec = table().find(attribute)) return spec->name;
  }
  return nullptr;
}

Xgl_sys_state openSystem(Xgl_attribute first, va_list* rest) {
  if (openedSystem != nullptr) refuse(Problem::BadState, "sys_state", "is open already");
  const auto system = std::make_shared<XglSystem>();
  Arguments arguments(rest);
  system->set(first, arguments);
  try {
    predefineStrokeObjects();
  } catch (...) {
    XglObject::destroyAll();
    throw;
  }
  lastErrorInfo() = {};
  system->adopt();
  return system->lend();
}

void closeSystem(Xgl_sys_state system) {
  objectOf<XglSystem>(system, "sys_state");
  XglObject::destroyAll();
}

Xgl_object objectCreate(Xgl_sys_state system, Xgl_obj_type type, Xgl_obj_desc* desc,
                        va_list* list) {
  objectOf<XglSystem>(system, "sys_state");
  const Ref<XglObject> object = makeObject(type, desc);
  XglObject::subject = type;
  Arguments arguments(list);
  object->set(arguments.integer(), arguments);
  object->adopt();
  return object->lend();
}

void objectSet(Xgl_object object, va_list* list) {
  XglObject& found = XglObject::find(object, "object");
  Arguments arguments(list);
  found.set(arguments.integer(), arguments);
}

void objectGet(Xgl_object object, Xgl_attribute attribute, void* value) {
  XglObject::find(object, "object").get(attribute, &required(static_cast<char*>(value), "value"));
}

void objectDestroy(Xgl_object object) {
  XglObject& found = XglObject::find(object, "object");
  if (&found == openedSystem) refuse(Problem::WrongType, "object", "must be ended by xgl_close");
  found.destroy();
}

}  // namespace helio::xgl
