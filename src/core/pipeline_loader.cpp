#include "core/pipeline_loader.h"

#include <dlfcn.h>

#include <cctype>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "core/environment.h"
#include "core/module_folder.h"
#include "core/stats.h"

namespace helio {
namespace {

const HostServices& hostServices();

struct PipelineName {
  std::string module;
  std::string_view argument;
};

/// `NAME[:ARGUMENT]` or `PATH.so[:ARGUMENT]`; the path may itself hold colons.
PipelineName parsePipelineName(std::string_view text) {
  size_t colon = text.find(':');
  if (text.find('/') < colon) {
    colon = text.find(".so:");
    if (colon != std::string_view::npos) colon += 3;
  }
  if (colon == std::string_view::npos) return {std::string(text), {}};
  return {std::string(text.substr(0, colon)), text.substr(colon + 1)};
}

constexpr const char* kModulePrefix = "pipeline-";

std::string modulePath(const std::string& name) {
  std::error_code ignored;
  if (name.find('/') != std::string::npos || name.ends_with(".so")) {
    const std::filesystem::path path = std::filesystem::absolute(name, ignored);
    if (std::filesystem::is_regular_file(path, ignored)) return path;
    throw PipelineError("there is no pipeline file " + path.string());
  }
  std::string path = moduleFolder() + '/' + kModulePrefix + name + ".so";
  if (std::filesystem::is_regular_file(path, ignored)) return path;
  std::string choices;
  for (const std::string& known : pipelineNames()) choices += known + ", ";
  throw PipelineError("there is no pipeline named \"" + name + "\": give " + choices +
                      "or the path of a shared object");
}

void checkVersion(const std::string& path, const InterfaceVersion& theirs) {
  constexpr InterfaceVersion kOurs;
  if (theirs == kOurs) return;
  const std::string builtFor = theirs.number == kOurs.number
                                   ? "other headers of version " + std::to_string(theirs.number)
                                   : "version " + std::to_string(theirs.number);
  throw PipelineError(path + " was built for " + builtFor +
                      " of the pipeline interface, and this library has version " +
                      std::to_string(kOurs.number) + ": rebuild it against this library's headers");
}

/// Modules are never unloaded, since what they made may outlive their devices.
const Module& loadModule(const std::string& name) {
  const std::string path = modulePath(name);
  // Lazy binding lets a module of another version get as far as saying so.
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
  if (library == nullptr)
    throw PipelineError("cannot load the pipeline " + path + ": " + dlerror());
  const auto entry =
      reinterpret_cast<decltype(&helio_pipeline_module)>(dlsym(library, "helio_pipeline_module"));
  const Module* module = entry != nullptr ? entry() : nullptr;
  if (module == nullptr)
    throw PipelineError(path + " is not a pipeline: it has no helio_pipeline_module");
  checkVersion(path, module->version);
  return *module;
}

std::unique_ptr<DpDev> createModuleDpDev(const std::string& name, const DeviceRequest& request) {
  auto dpDev = loadModule(name).createDpDev(hostServices(), request);
  if (!dpDev) throw PipelineError("the pipeline " + name + " does not serve this device");
  return dpDev;
}

std::unique_ptr<DpDev> createNamedDpDev(const DeviceRequest& request, std::string_view pipeline) {
  if (pipeline.empty() || pipeline == "tile") return createTileDpDev();
  if (pipeline == "software") return createSoftwareDpDev();
  const PipelineName name = parsePipelineName(pipeline);
  if (name.module == "tile" || name.module == "software")
    throw PipelineError("the pipeline " + name.module + " takes no argument");
  return createModuleDpDev(name.module, {request.type, name.argument, request.glFunctions});
}

const char* captureModule(std::string_view file) {
  std::string extension = std::filesystem::path(file).extension();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(letter & 0xFF));
  if (extension == ".png") return "png";
  if (extension == ".svg" || extension == ".pdf" || extension == ".eps") return "vector";
  throw PipelineError("cannot capture to " + std::string(file) +
                      ": the name must end in .png, .svg, .pdf or .eps");
}

std::shared_ptr<Device> assembleDevice(ObjectType type, std::string_view pipeline,
                                       std::string_view captureFile) {
  std::vector<GlFunction> functions;
  const DeviceRequest request = {type, pipeline, functions};
  auto dpDev = captureFile.empty() ? createNamedDpDev(request, pipeline)
                                   : createModuleDpDev(captureModule(captureFile), request);
  return std::make_shared<Device>(type, std::move(dpDev), std::move(functions));
}

std::unique_ptr<Context> createOffscreen(std::string_view pipeline, int width, int height) {
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxImageSize)
    throw PipelineError("an offscreen picture has 1 to " + std::to_string(kMaxImageSize) +
                        " pixels a side");
  const auto surface = [&](PixelFormat format) {
    return Surface{std::make_shared<Image>(ImageShape{format, width, height})};
  };
  const float halfWidth = static_cast<float>(width) / 2;
  const float halfHeight = static_cast<float>(height) / 2;
  auto context = std::make_unique<Context>();
  context->set<Attribute::RenderBuffer>({.color = {surface(PixelFormat::Rgba)},
                                         .depth = surface(PixelFormat::Depth),
                                         .stencil = surface(PixelFormat::Stencil),
                                         .width = width,
                                         .height = height});
  context->set<Attribute::Viewport>({{halfWidth, halfHeight, 0.5F}, {halfWidth, halfHeight, 0.5F}});
  context->set<Attribute::Device>(assembleDevice(ObjectType::MemoryRaster, pipeline, {}));
  return context;
}

void fillGlStub(const DeviceRequest& request, std::string_view name, void (*function)()) {
  if (!name.starts_with("gl") || function == nullptr)
    throw PipelineError("an OpenGL stub needs a function and a name that starts with \"gl\"");
  request.glFunctions.push_back({std::string(name), function});
}

const HostServices& hostServices() {
  static constexpr HostServices kServices = {
      InterfaceVersion(),   createNamedDpDev, createOffscreen, fillGlStub,
      currentGlCoreContext, countSpecialised, countDeclined};
  return kServices;
}

}  // namespace

std::shared_ptr<Device> createDevice(ObjectType type, std::string_view pipeline) {
  if (pipeline.empty()) pipeline = environmentSetting("HELIO_PIPELINE");
  try {
    return assembleDevice(type, pipeline,
                          type == ObjectType::Stream ? "" : environmentSetting("HELIO_CAPTURE"));
  } catch (const PipelineError& error) {
    if (!environmentSetting("HELIO_EXPLAIN").empty())
      std::fprintf(stderr, "helio: %s\n", error.what());
    throw;
  }
}

std::vector<std::string> pipelineNames() {
  std::vector<std::string> names = {"tile", "software"};
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(moduleFolder(), ignored)) {
    const std::string stem = entry.path().stem();
    if (stem.starts_with(kModulePrefix) && entry.path().extension() == ".so")
      names.push_back(stem.substr(std::strlen(kModulePrefix)));
  }
  std::sort(names.begin() + 2, names.end());
  return names;
}

}  // namespace helio
