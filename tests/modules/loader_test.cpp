// Loading pipelines, the host's services, and the modules that ship.
#include <gmock/gmock.h>
#include <png.h>

#include <filesystem>
#include <fstream>

#include "core/pipeline_loader.h"
#include "modules/probe.h"
#include "support/gl_test.h"

namespace helio::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string refusalOf(std::string_view pipeline) {
  try {
    createDevice(ObjectType::MemoryRaster, pipeline);
  } catch (const PipelineError& error) {
    return error.what();
  }
  return "accepted";
}

std::unique_ptr<DpDev> wrapArgument(const HostServices& host, const DeviceRequest& request) {
  return host.createDpDev(request, request.argument);
}

TEST(Loader, ListsAndOpensPipelinesByName) {
  EXPECT_THAT(pipelineNames(), testing::IsSupersetOf({"tile", "software", "trace"}));
  const Probe probe(wrapArgument);
  for (const char* name : {"tile", "software", "", PROBE_PIPELINE ":software"})
    EXPECT_EQ(refusalOf(name), "accepted") << name;
}

TEST(Loader, SaysWhyItRefusesAPipeline) {
  EXPECT_THAT(refusalOf("tiel"),
              AllOf(HasSubstr("no pipeline named \"tiel\""), HasSubstr("trace")));
  EXPECT_THAT(refusalOf("trace:tiel"), HasSubstr("no pipeline named \"tiel\""));
  EXPECT_THAT(refusalOf("tile:fast"), HasSubstr("takes no argument"));
  EXPECT_THAT(refusalOf("/no/such.so"), HasSubstr("no pipeline file /no/such.so"));
  EXPECT_THAT(refusalOf(__FILE__),
              testing::AnyOf(HasSubstr("cannot load"), HasSubstr("no pipeline file")));
  EXPECT_THAT(refusalOf(NOT_A_PIPELINE), HasSubstr("has no helio_pipeline_module"));
  EXPECT_THAT(refusalOf("png"), HasSubstr("HELIO_CAPTURE"));
  const Probe unwilling([](const auto&, const auto&) { return nullptr; });
  EXPECT_THAT(refusalOf(""), HasSubstr("does not serve this device"));
  EXPECT_EQ(gl::createContext({}), nullptr);
}

TEST(Loader, RefusesAnotherVersion) {
  {
    const Probe newer(wrapArgument, {.number = 99});
    EXPECT_THAT(refusalOf(""), AllOf(HasSubstr("version 99"), HasSubstr("rebuild")));
  }
  const Probe drifted(wrapArgument, {.layout = 0});
  EXPECT_THAT(refusalOf(""), HasSubstr("other headers"));
}

TEST(HostServices, OffscreenContextsDraw) {
  std::unique_ptr<Context> offscreen;
  const Probe probe([&](const HostServices& host, const DeviceRequest& request) {
    EXPECT_THROW(host.createOffscreen("", 0, 8), PipelineError);
    offscreen = host.createOffscreen("", 8, 8);
    return wrapArgument(host, request);
  });
  createDevice(ObjectType::MemoryRaster);
  const std::array<Vec2, 3> corners = {{{-1, -1}, {1, -1}, {-1, 1}}};
  const Stream positions = {
      .data = reinterpret_cast<const std::byte*>(&corners), .stride = 8, .size = 2};
  offscreen->pipeline().call(&OpsVec::li1MultiSimplePolygon,
                             Geometry{.count = 3, .vertexCount = 3, .streams = {&positions, 1}});
  const Surface& color = offscreen->state().renderBuffer.color[0];
  color.image->beginRead();
  EXPECT_EQ(color.row<Rgba8>(1)[1], kOpaqueWhite);
  EXPECT_EQ(color.row<Rgba8>(6)[6], 0U);
}

TEST(HostServices, AStubCallsThePipelineInItsOwnContextsAlone) {
  static const HostServices* services;
  static std::vector<float> widthsSeen;
  widthsSeen.clear();
  const auto stub = reinterpret_cast<void (*)(float)>(gl::getProcAddress("glNoteWidthPROBE"));
  const Offscreen plain(4, 4);
  const Probe probe([](const HostServices& host, const DeviceRequest& request) {
    services = &host;
    void (*note)(float) = [](float factor) {
      widthsSeen.push_back(factor * services->currentGlContext()->state().lineWidthScaleFactor);
    };
    host.fillGlStub(request, "glNoteWidthPROBE", reinterpret_cast<void (*)()>(note));
    return wrapArgument(host, request);
  });
  const Offscreen probed(4, 4);
  glLineWidth(3);
  stub(2);
  plain.makeCurrent();
  stub(5);
  EXPECT_THAT(widthsSeen, testing::ElementsAre(6));
}

TEST(HostServices, TheCurrentContextHasTheChangesThatNoDrawHasSeenYet) {
  static const HostServices* services;
  const Probe probe([](const HostServices& host, const DeviceRequest& request) {
    services = &host;
    return wrapArgument(host, request);
  });
  const Offscreen probed(4, 4);
  glTranslatef(3, 0, 0);
  glEnable(GL_DEPTH_TEST);
  const Context& context = *services->currentGlContext();
  EXPECT_EQ(context.view().getMcToWc()[12], 3);
  EXPECT_EQ(context.state().depthTest.func, Compare::Less);
}

TEST(Trace, LogsUnderThePortingGuidesNames) {
  testing::internal::CaptureStderr();
  {
    Context context;
    context.set<Attribute::Device>(createDevice(ObjectType::WindowRaster, "trace:software"));
    context.assignCurStrokeAsBackSurface();
    context.set<Attribute::SurfBackColor>(kBlack);
    context.set<Attribute::Blend>({.constant = 1});
    context.state().device->dpDev().setCmap(nullptr);
    context.state().device->sendMessage({kMsgDevDim | kMsgRasClip});
    context.pipeline().call(&OpsVec::li1AnnotationText, Text{"a\nb"});
  }
  std::vector<std::string> calls;
  std::istringstream log(testing::internal::GetCapturedStderr());
  for (std::string line; std::getline(log, line);)
    calls.push_back(line.substr(line.find(": ") + 2));
  const std::string coordSys = "  messageReceive XGL_3D_CTX XGLI_MSG_VIEW_COORD_SYS";
  EXPECT_THAT(
      calls,
      testing::ElementsAre(
          "createDpDev XGL_WIN_RAS", testing::StartsWith("createDpCtx"), "objectSet XGL_CTX_DEVICE",
          "objectSet XGL_3D_CTX_SURF_BACK_COLOR XGL_CTX_LINE_COLOR", "objectSet HELIO_CTX_BLEND",
          "setCmap none", "messageReceive XGL_WIN_RAS XGLI_MSG_DEV_DIM|XGLI_MSG_RAS_CLIP",
          "li1AnnotationText \"a?b\"", coordSys, coordSys, coordSys, "destroyed"));
}

/// The settings are read at load, and frames counted for the process, so these tests run their
/// programs in a new one.
class InNewProcess : public testing::Test {
 protected:
  InNewProcess() {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    if (const char* inherited = std::getenv("HELIO_TEST_FOLDER")) {
      folder = inherited;
      return;
    }
    std::string name = testing::TempDir() + "helio-XXXXXX";
    folder = mkdtemp(name.data());
    setenv("HELIO_TEST_FOLDER", name.c_str(), 1);
  }
  ~InNewProcess() override {
    std::filesystem::remove_all(folder);
    unsetenv("HELIO_TEST_FOLDER");
  }

  /// Frame n has n in red, and green in its bottom row.
  [[noreturn]] static void drawThreeFrames(int samples = 1) {
    {
      const Offscreen window(3, 2, {.visual = {.doubleBuffered = true, .samples = samples}});
      for (int frame = 1; frame <= 3; ++frame) {
        glClearColor(static_cast<float>(frame) / 255, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        glColor3f(0, 1, 0);
        glRectf(-1, -1, 1, 0);
        gl::endFrame(*window.drawable);
      }
    }
    std::exit(0);
  }

  static std::vector<Rgba8> readPng(const std::filesystem::path& path) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(&image, path.c_str()) == 0) return {};
    image.format = PNG_FORMAT_RGBA;
    std::vector<Rgba8> pixels(image.width * image.height);
    png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr);
    return pixels;
  }

  size_t fileCount() const {
    return std::distance(std::filesystem::directory_iterator(folder), {});
  }

  std::filesystem::path folder;
};

TEST_F(InNewProcess, CaptureWritesTheFrameAskedFor) {
  const ScopedSetting file("HELIO_CAPTURE", folder / "frame.PNG");
  const ScopedSetting frame("HELIO_FRAME", "2");
  for (const int samples : {1, 4}) {
    EXPECT_EXIT(drawThreeFrames(samples), testing::ExitedWithCode(0), "^$");
    constexpr Rgba8 kSecond = 0xFF000002;
    EXPECT_THAT(readPng(folder / "frame.PNG"),
                testing::ElementsAre(kSecond, kSecond, kSecond, kGreen, kGreen, kGreen));
    EXPECT_EQ(fileCount(), 1U);
  }
}

TEST_F(InNewProcess, CaptureLeavesWhatItCannotReplace) {
  std::filesystem::create_directories(folder / "taken.png" / "inside");
  const ScopedSetting file("HELIO_CAPTURE", folder / "taken.png");
  EXPECT_EXIT(drawThreeFrames(), testing::ExitedWithCode(0), "helio: cannot write .*taken.png");
  EXPECT_EQ(fileCount(), 1U);
}

TEST_F(InNewProcess, CaptureOfAFrameThatNeverComesKeepsTheOldFile) {
  std::ofstream(folder / "old.png") << "old";
  const ScopedSetting file("HELIO_CAPTURE", folder / "old.png");
  const ScopedSetting frame("HELIO_FRAME", "4");
  EXPECT_EXIT(drawThreeFrames(), testing::ExitedWithCode(0), "^$");
  EXPECT_EQ(std::filesystem::file_size(folder / "old.png"), 3U);
}

TEST(Capture, RefusesBadSettings) {
  {
    const ScopedSetting file("HELIO_CAPTURE", "frame.gif");
    EXPECT_THAT(refusalOf("tile"), HasSubstr("must end in .png"));
  }
  const ScopedSetting file("HELIO_CAPTURE", "frame.png");
  for (const char* bad : {"0", "-1", "2x", "99999999999999999999999"}) {
    const ScopedSetting frame("HELIO_FRAME", bad);
    EXPECT_THAT(refusalOf("tile"), HasSubstr("HELIO_FRAME")) << bad;
  }
}

TEST_F(InNewProcess, StatsNameTheAttributeBehindAFallback) {
  const ScopedSetting stats("HELIO_STATS", "1");
  const ScopedSetting pipeline("HELIO_PIPELINE", SPAN_PIPELINE);
  const auto program = [] {
    const Offscreen window(4, 4);
    glRectf(-1, -1, 1, 1);
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(GL_XOR);
    glRectf(-1, -1, 1, 1);
    glFinish();
    std::exit(0);
  };
  EXPECT_EXIT(program(), testing::ExitedWithCode(0),
              "li1MultiSimplePolygon +0 +2\n.*li3MultiSpan +[1-9][0-9]* +[1-9][0-9]*\n"
              "helio: +[0-9]+ declined because of Rop");
}

}  // namespace
}  // namespace helio::test
