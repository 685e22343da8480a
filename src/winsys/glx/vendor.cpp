// What glvnd's libGLX sees of us.
#include "winsys/common/lookup.h"
#include "winsys/glx/functions.h"

// After our headers, as they put Xlib in its place.
#include <glvnd/libglxabi.h>

namespace helio::glx {
namespace {

const __GLXapiExports* glvnd = nullptr;

/// The C entry point for `kFunction`: what it throws becomes an error on its display, in the name
/// of the GLX request with the minor opcode `kRequest`.
template <auto kFunction, int kRequest>
struct Entry;

template <class Result, class... Arguments, Result (*kFunction)(Arguments...), int kRequest>
struct Entry<kFunction, kRequest> {
  static Result call(Arguments... arguments) {
    try {
      return kFunction(arguments...);
    } catch (const Error& error) {
      report(error, arguments...);
    } catch (const std::bad_alloc&) {
      report(Error(BadAlloc, 0), arguments...);
    }
    return Result();
  }

  static void report(const Error& error, Display* display, auto... /*others*/) {
    sendError(display, error, kRequest);
  }
  static void report(const Error& /*error*/, auto... /*noDisplay*/) {}
};

template <auto kFunction, int kRequest = 0>
void* entry() {
  return reinterpret_cast<void*>(&Entry<kFunction, kRequest>::call);
}

/// `glXUseXFont` names no display: it means the current one.
void useCurrentDisplaysFont(Font font, int first, int count, int listBase) {
  if (const auto& surface = winsys::currentBinding().draw)
    Entry<useXFont, 12>::call(static_cast<const Surface&>(*surface).display, font, first, count,
                              listBase);
}

void* findFunction(const GLubyte* glName) {
  const char* name = reinterpret_cast<const char*>(glName);
  if (!std::string_view(name).starts_with("glX"))
    return reinterpret_cast<void*>(winsys::findGlFunction(name));
  const std::pair<std::string_view, void*> functions[] = {
      {"glXChooseFBConfig", entry<chooseFbConfig>()},
      {"glXChooseVisual", entry<chooseVisual>()},
      {"glXCopyContext", entry<copyContext, 10>()},
      {"glXCreateContext", entry<createContext, 3>()},
      {"glXCreateContextAttribsARB", entry<createContextAttribs, 34>()},
      {"glXCreateGLXPixmap", entry<createGlxPixmap, 13>()},
      {"glXCreateNewContext", entry<createNewContext, 24>()},
      {"glXCreatePbuffer", entry<createPbuffer, 27>()},
      {"glXCreatePixmap", entry<createPixmap, 22>()},
      {"glXCreateWindow", entry<createWindow, 31>()},
      {"glXDestroyContext", entry<destroyContext, 4>()},
      {"glXDestroyGLXPixmap", entry<destroyPixmap, 15>()},
      {"glXDestroyPbuffer", entry<destroyPbuffer, 28>()},
      {"glXDestroyPixmap", entry<destroyPixmap, 23>()},
      {"glXDestroyWindow", entry<destroyWindow, 32>()},
      {"glXGetClientString", entry<getClientString>()},
      {"glXGetConfig", entry<getConfig>()},
      {"glXGetFBConfigAttrib", entry<getFbConfigAttrib>()},
      {"glXGetFBConfigs", entry<getFbConfigs>()},
      {"glXGetSelectedEvent", entry<getSelectedEvent, 29>()},
      {"glXGetSwapIntervalMESA", entry<getSwapIntervalMesa>()},
      {"glXGetVisualFromFBConfig", entry<getVisualFromFbConfig>()},
      {"glXIsDirect", entry<isDirect, 6>()},
      {"glXMakeContextCurrent", entry<makeContextCurrent, 26>()},
      {"glXMakeCurrent", entry<makeCurrent, 5>()},
      {"glXQueryContext", entry<queryContext, 25>()},
      {"glXQueryCurrentRendererIntegerMESA", entry<queryCurrentRendererInteger>()},
      {"glXQueryCurrentRendererStringMESA", entry<queryCurrentRendererString>()},
      {"glXQueryDrawable", entry<queryDrawable, 29>()},
      {"glXQueryExtensionsString", entry<queryExtensionsString>()},
      {"glXQueryRendererIntegerMESA", entry<queryRendererInteger>()},
      {"glXQueryRendererStringMESA", entry<queryRendererString>()},
      {"glXQueryServerString", entry<queryServerString>()},
      {"glXSelectEvent", entry<selectEvent, 30>()},
      {"glXSwapBuffers", entry<swapBuffers, 11>()},
      {"glXSwapIntervalEXT", entry<swapIntervalExt, 16>()},
      {"glXSwapIntervalMESA", entry<swapIntervalMesa>()},
      {"glXSwapIntervalSGI", entry<swapIntervalSgi>()},
      {"glXUseXFont", entry<useCurrentDisplaysFont>()},
      {"glXWaitGL", entry<waitGl>()},
      {"glXWaitX", entry<winsys::waitForX>()},
  };
  return winsys::findByName(functions, name);
}

__GLXvendorInfo* vendorFor(Display* display, int screen, auto... /*others*/) {
  return glvnd->getDynDispatch(display, screen);
}
__GLXvendorInfo* vendorFor(Display* display, GLXDrawable drawable, int /*interval*/) {
  return glvnd->vendorFromDrawable(display, drawable);
}
__GLXvendorInfo* vendorFor(auto... /*noDisplay*/) { return glvnd->getCurrentDynDispatch(); }

/// libGLX leaves it to vendors to route an extension's calls to the vendor that they concern.
/// `kOurs` gives the signature, and `kUnrouted` is the result if there is no such vendor.
template <auto kOurs, int kUnrouted = 0>
struct Router;

template <class Result, class... Arguments, Result (*kOurs)(Arguments...), int kUnrouted>
struct Router<kOurs, kUnrouted> {
  static inline int index = -1;

  static Result call(Arguments... arguments) {
    __GLXvendorInfo* vendor = vendorFor(arguments...);
    if (const auto function = vendor ? glvnd->fetchDispatchEntry(vendor, index) : nullptr)
      return reinterpret_cast<decltype(kOurs)>(function)(arguments...);
    return Result(kUnrouted);
  }
};

winsys::Route findRoute(const GLubyte* name) {
  using winsys::route;
  const std::pair<std::string_view, winsys::Route> routes[] = {
      {"glXGetSwapIntervalMESA", route<Router<getSwapIntervalMesa>>()},
      {"glXQueryCurrentRendererIntegerMESA", route<Router<queryCurrentRendererInteger>>()},
      {"glXQueryCurrentRendererStringMESA", route<Router<queryCurrentRendererString>>()},
      {"glXQueryRendererIntegerMESA", route<Router<queryRendererInteger>>()},
      {"glXQueryRendererStringMESA", route<Router<queryRendererString>>()},
      {"glXSwapIntervalEXT", route<Router<swapIntervalExt>>()},
      {"glXSwapIntervalMESA", route<Router<swapIntervalMesa, GLX_BAD_CONTEXT>>()},
      {"glXSwapIntervalSGI", route<Router<swapIntervalSgi, GLX_BAD_CONTEXT>>()},
  };
  return winsys::findByName(routes, reinterpret_cast<const char*>(name));
}

}  // namespace

extern "C" HELIO_API Bool __glx_Main(uint32_t version, const __GLXapiExports* exports,
                                     __GLXvendorInfo* /*vendor*/, __GLXapiImports* imports) {
  if (GLX_VENDOR_ABI_GET_MAJOR_VERSION(version) != GLX_VENDOR_ABI_MAJOR_VERSION) return False;
  glvnd = exports;
  // To decline a screen would be to hand it to Mesa. One that we cannot use has no configs.
  imports->isScreenSupported = [](Display*, int) -> Bool { return True; };
  imports->getProcAddress = findFunction;
  imports->getDispatchAddress = [](const GLubyte* name) { return findRoute(name).function; };
  imports->setDispatchIndex = [](const GLubyte* name, int index) {
    findRoute(name).setIndex(index);
  };
  return True;
}

}  // namespace helio::glx
