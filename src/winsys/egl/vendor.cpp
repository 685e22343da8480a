// What glvnd's libEGL sees of us.
#include <string_view>
#include <utility>

#include "winsys/common/lookup.h"
#include "winsys/common/request.h"
#include "winsys/egl/functions.h"

// After state.h, which keeps X11 out of EGL's headers.
#include <GL/gl.h>
#include <glvnd/libeglabi.h>

namespace helio::egl {
namespace {

const __EGLapiExports* glvnd = nullptr;
thread_local EGLint lastError = EGL_SUCCESS;

/// The C entry point for `kFunction`: what it throws becomes the thread's error.
template <auto kFunction>
struct Entry;

template <class Result, class... Arguments, Result (*kFunction)(Arguments...)>
struct Entry<kFunction> {
  static Result call(Arguments... arguments) noexcept {
    lastError = EGL_SUCCESS;
    try {
      return kFunction(arguments...);
    } catch (const Error& error) {
      lastError = error.code;
    } catch (const std::bad_alloc&) {
      lastError = EGL_BAD_ALLOC;
    }
    return {};
  }
};

template <auto kFunction>
void* entry() {
  return reinterpret_cast<void*>(&Entry<kFunction>::call);
}

EGLint takeError() { return std::exchange(lastError, EGL_SUCCESS); }

EGLBoolean supportsApi(EGLenum api) { return api == EGL_OPENGL_API; }

EGLBoolean bindApi(EGLenum api) {
  require(supportsApi(api), EGL_BAD_PARAMETER);
  return EGL_TRUE;
}

void* findFunction(const char* name) {
  if (!std::string_view(name).starts_with("egl"))
    return reinterpret_cast<void*>(winsys::findGlFunction(name));
  const std::pair<std::string_view, void*> functions[] = {
      {"eglBindAPI", entry<bindApi>()},
      {"eglBindTexImage", entry<bindOrReleaseTexImage>()},
      {"eglChooseConfig", entry<chooseConfig>()},
      {"eglCopyBuffers", entry<copyBuffers>()},
      {"eglCreateContext", entry<createContext>()},
      {"eglCreatePbufferFromClientBuffer", entry<createPbufferFromClientBuffer>()},
      {"eglCreatePbufferSurface", entry<createPbufferSurface>()},
      {"eglCreatePixmapSurface", entry<createPixmapSurface>()},
      {"eglCreatePlatformPixmapSurface", entry<createPlatformPixmapSurface>()},
      {"eglCreatePlatformPixmapSurfaceEXT", entry<createPlatformPixmapSurface>()},
      {"eglCreatePlatformWindowSurface", entry<createPlatformWindowSurface>()},
      {"eglCreatePlatformWindowSurfaceEXT", entry<createPlatformWindowSurface>()},
      {"eglCreateWindowSurface", entry<createWindowSurface>()},
      {"eglDestroyContext", entry<destroyContext>()},
      {"eglDestroySurface", entry<destroySurface>()},
      {"eglGetConfigAttrib", entry<getConfigAttrib>()},
      {"eglGetConfigs", entry<getConfigs>()},
      {"eglGetError", reinterpret_cast<void*>(&takeError)},
      {"eglInitialize", entry<initialize>()},
      {"eglMakeCurrent", entry<makeCurrent>()},
      {"eglQueryContext", entry<queryContext>()},
      {"eglQueryDeviceAttribEXT", entry<queryDeviceAttrib>()},
      {"eglQueryDeviceStringEXT", entry<queryDeviceString>()},
      {"eglQueryDevicesEXT", entry<queryDevices>()},
      {"eglQueryDisplayAttribEXT", entry<queryDisplayAttrib>()},
      {"eglQueryString", entry<queryString>()},
      {"eglQuerySurface", entry<querySurface>()},
      {"eglReleaseTexImage", entry<bindOrReleaseTexImage>()},
      {"eglReleaseThread", entry<releaseThread>()},
      {"eglSurfaceAttrib", entry<surfaceAttrib>()},
      {"eglSwapBuffers", entry<swapBuffers>()},
      {"eglSwapInterval", entry<swapInterval>()},
      {"eglTerminate", entry<terminate>()},
      {"eglWaitClient", entry<waitClient>()},
      {"eglWaitGL", entry<waitClient>()},
      {"eglWaitNative", entry<waitNative>()},
  };
  return winsys::findByName(functions, name);
}

/// libEGL leaves it to vendors to route an extension's calls to the vendor that they concern.
template <class Result, class... Arguments>
struct RoutedByDevice {
  static inline int index = -1;

  static Result call(EGLDeviceEXT device, Arguments... arguments) {
    glvnd->threadInit();
    __EGLvendorInfo* vendor = glvnd->getVendorFromDevice(device);
    const auto function = vendor ? glvnd->fetchDispatchEntry(vendor, index) : nullptr;
    if (!function) {
      glvnd->setEGLError(EGL_BAD_DEVICE_EXT);
      return {};
    }
    glvnd->setLastVendor(vendor);
    return reinterpret_cast<decltype(&call)>(function)(device, arguments...);
  }
};

winsys::Route findRoute(const char* name) {
  const std::pair<std::string_view, winsys::Route> routes[] = {
      {"eglQueryDeviceAttribEXT", winsys::route<RoutedByDevice<EGLBoolean, EGLint, EGLAttrib*>>()},
      {"eglQueryDeviceStringEXT", winsys::route<RoutedByDevice<const char*, EGLint>>()},
  };
  return winsys::findByName(routes, name);
}

const char* vendorString(int name) {
  if (name != __EGL_VENDOR_STRING_PLATFORM_EXTENSIONS) return nullptr;
  return "EGL_EXT_platform_device EGL_EXT_platform_x11 EGL_KHR_platform_x11 "
         "EGL_MESA_platform_surfaceless";
}

}  // namespace

EGLenum currentApi() { return glvnd->getCurrentApi(); }

extern "C" HELIO_API EGLBoolean __egl_Main(uint32_t version, const __EGLapiExports* exports,
                                           __EGLvendorInfo* /*vendor*/, __EGLapiImports* imports) {
  if (EGL_VENDOR_ABI_GET_MAJOR_VERSION(version) != EGL_VENDOR_ABI_MAJOR_VERSION) return EGL_FALSE;
  glvnd = exports;
  imports->getPlatformDisplay = Entry<getPlatformDisplay>::call;
  imports->getSupportsAPI = supportsApi;
  imports->getVendorString = vendorString;
  imports->getProcAddress = findFunction;
  imports->getDispatchAddress = [](const char* name) { return findRoute(name).function; };
  imports->setDispatchIndex = [](const char* name, int index) { findRoute(name).setIndex(index); };
  return EGL_TRUE;
}

}  // namespace helio::egl
