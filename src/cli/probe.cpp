// The part of the helio command that loads the library. `check` tries the chosen pipeline; `info`
// describes the library and tries each loader as a program would.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <dlfcn.h>
#include <strings.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "core/pipeline_loader.h"
#include "core/thread_pool.h"
#include "gl/api.h"
#include "kernels/simd_target.h"

namespace helio::cli {
namespace {

void printField(const char* label, std::string_view text) {
  constexpr size_t kRoom = 86;
  do {
    const size_t end = text.size() <= kRoom ? text.size() : text.find_last_of(' ', kRoom);
    const std::string line(text.substr(0, end));
    std::printf("%-12s%s\n", label, line.c_str());
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    label = "";
  } while (!text.empty());
}

template <class Function>
Function* lookUp(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

std::string pathOf(const void* symbol) {
  Dl_info library{};
  return dladdr(symbol, &library) ? library.dli_fname : "another library";
}

std::string glString(GLenum name) {
  const auto get = reinterpret_cast<decltype(&glGetString)>(gl::findEntryPoint("glGetString"));
  const GLubyte* text = get(name);
  return text ? reinterpret_cast<const char*>(text) : "";
}

struct Verdict {
  std::string text;
  bool wrong = false;  ///< Programs would get another library, or a broken one.
};

/// Whether `loader` is glvnd's, and can load our vendor library.
Verdict tryGlvnd(const std::string& loader, const char* function, const char* vendor,
                 const char* package) {
  void* library = dlopen(loader.c_str(), RTLD_LAZY);
  if (!library) return {"not available: " + loader + " is missing (Debian's " + package + ")"};
  if (!dlsym(library, "__glDispatchInit"))
    return {pathOf(dlsym(library, function)) + " is not glvnd's, and will not load Heliograph",
            true};
  if (!dlopen(vendor, RTLD_NOW)) return {dlerror(), true};
  return {"Heliograph, through " + pathOf(dlsym(library, function))};
}

Verdict tryEgl() {
  Verdict verdict = tryGlvnd("libEGL.so.1", "eglInitialize", "libEGL_helio.so.0", "libegl1");
  void* egl = dlopen("libEGL.so.1", RTLD_LAZY);
  if (!egl || verdict.wrong) return verdict;
  EGLDisplay display = lookUp<decltype(eglGetPlatformDisplay)>(egl, "eglGetPlatformDisplay")(
      EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  lookUp<decltype(eglInitialize)>(egl, "eglInitialize")(display, nullptr, nullptr);
  const char* vendor = lookUp<decltype(eglQueryString)>(egl, "eglQueryString")(display, EGL_VENDOR);
  if (vendor && std::string_view(vendor) == "Heliograph") return verdict;
  return {std::string("glvnd picks ") + (vendor ? vendor : "no vendor") + ", not Heliograph", true};
}

Verdict tryOsmesa() {
  void* library = dlopen("libOSMesa.so", RTLD_NOW);
  if (!library) return {dlerror(), true};
  const std::string path = pathOf(dlsym(library, "OSMesaMakeCurrent"));
  const auto getProc = lookUp<gl::Proc(const char*)>(library, "OSMesaGetProcAddress");
  if (getProc && getProc("glFlush") == gl::findEntryPoint("glFlush"))
    return {"Heliograph, " + path};
  return {path + " is loaded instead of Heliograph", true};
}

/// The library passes over a value that it cannot use, in silence.
std::string noteIfIgnored(const char* variable, bool heeded) {
  const char* value = std::getenv(variable);
  if (heeded || value == nullptr || *value == '\0') return {};
  return std::string("; ") + variable + '=' + value + " is ignored";
}

std::string describeSimd() {
  const char* chosen = kernels::simdTargetName(kernels::simdTarget());
  std::string text = std::string(chosen) + "; usable:";
  for (const kernels::SimdTarget target : kernels::usableSimdTargets())
    text.append(" ").append(kernels::simdTargetName(target));
  const char* wanted = std::getenv("HELIO_SIMD");
  return text + noteIfIgnored("HELIO_SIMD", wanted && strcasecmp(wanted, chosen) == 0);
}

std::string describeThreads() {
  const auto [count, reason] = threadChoice();
  return std::to_string(count) + " (" + reason + ')' +
         noteIfIgnored("HELIO_THREADS", std::string_view(reason) == "HELIO_THREADS");
}

void describeLibrary() {
  const char* chosen = std::getenv("HELIO_PIPELINE");
  std::string pipelines = std::string(chosen && *chosen ? chosen : "tile") + "; installed:";
  for (const std::string& name : pipelineNames()) pipelines.append(" ").append(name);
  printField("Renderer", glString(GL_RENDERER));
  printField("Version", HELIO_VERSION);
  printField("OpenGL", glString(GL_VERSION));
  printField("SIMD", describeSimd());
  printField("Threads", describeThreads());
  printField("Pipeline", pipelines);
}

int info() {
  describeLibrary();
  bool wrong = false;
  for (const auto& [label, verdict] :
       {std::pair("EGL", tryEgl()),
        {"GLX", tryGlvnd("libGL.so.1", "glXChooseVisual", "libGLX_helio.so.0", "libgl1")},
        {"OSMesa", tryOsmesa()}}) {
    printField(label, (verdict.wrong ? "PROBLEM: " : "") + verdict.text);
    wrong |= verdict.wrong;
  }
  printField("Extensions", glString(GL_EXTENSIONS));
  return wrong ? EXIT_FAILURE : EXIT_SUCCESS;
}

}  // namespace
}  // namespace helio::cli

int main(int count, char** words) {
  unsetenv("HELIO_STATS");
  // Under HELIO_EXPLAIN the library says why it has no context to give.
  const auto context = helio::gl::createContext({});
  if (!context) return EXIT_FAILURE;
  if (count != 2 || std::string_view(words[1]) != "info") return EXIT_SUCCESS;
  helio::gl::makeCurrent(context, nullptr, nullptr);
  return helio::cli::info();
}
