// The library leaves the process as it found it, and lets it end in any way.
#include <sys/mman.h>

#include <cfenv>
#include <csignal>
#include <thread>

#include "core/thread_pool.h"
#include "scenes/xgl_scene.h"
#include "trust/process.h"

namespace helio::test {
namespace {

void runHost(const char* ending, const char* before = "", const char* after = "") {
  SCOPED_TRACE(testing::Message() << ending << ' ' << before << ' ' << after);
  inChild([&] {
    setenv("HELIO_THREADS", "4", 1);
    execl(HELIO_HOST, HELIO_HOST, ending, before, after, nullptr);
    FAIL() << "cannot run " << HELIO_HOST;
  });
}

TEST(Guest, ProcessesEndCleanlyInEveryWay) {
  for (int round = 0; round < scaled(kSanitized ? 1 : 200); ++round)
    for (const char* ending : {"destroy", "live", "dlclose", "atexit", "busy"}) runHost(ending);
}

TEST(Guest, LivesBesideLlvmAndAnotherCxxRuntime) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers replace parts of the runtime themselves";
  for (const char* library : {"libLLVM.so.19.1", "libc++.so.1"}) {
    runHost("destroy", library, "");
    runHost("destroy", "", library);
  }
}

TEST(Guest, LeavesSignalsAlone) {
  const auto handlersAndMask = [] {
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, nullptr, &mask);
    std::vector<std::pair<sighandler_t, int>> all;
    for (int number = 1; number < 32; ++number) {
      struct sigaction action{};
      sigaction(number, nullptr, &action);
      all.emplace_back(action.sa_handler, sigismember(&mask, number));
    }
    return all;
  };
  if (kSanitized) GTEST_SKIP() << "the sanitizers catch signals";
  inChild([&] {
    const auto before = handlersAndMask();
    setThreadCount(4);
    const Offscreen offscreen(256, 256);
    EXPECT_TRUE(drawsProperly(256, 256));
    EXPECT_EQ(handlersAndMask(), before);
    for (const auto& [handler, blocked] : before)
      EXPECT_TRUE(handler == SIG_DFL || handler == SIG_IGN);
    // A worker that did not block this signal would take it, and the process would end.
    sigset_t user;
    sigemptyset(&user);
    sigaddset(&user, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &user, nullptr);
    kill(getpid(), SIGUSR1);
    EXPECT_EQ(sigwaitinfo(&user, nullptr), SIGUSR1);
  });
}

// Crash reporters need this, and so do programs that protect pages to learn which get written.
TEST(Guest, AFaultOnAWorkerReachesTheProgramsHandler) {
  if (kThreadSanitized) GTEST_SKIP() << "ThreadSanitizer lets no such child start a thread";
  inChild([] {
    static void* page = mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    std::signal(SIGSEGV, [](int) { mprotect(page, 1, PROT_READ | PROT_WRITE); });
    setThreadCount(2);
    std::atomic<bool> written = false;
    parallelFor(2, [&, caller = std::this_thread::get_id()](size_t) {
      if (std::this_thread::get_id() == caller) return written.wait(false);
      *static_cast<char*>(page) = 1;
      written = true;
      written.notify_one();
    });
    EXPECT_EQ(*static_cast<char*>(page), 1);
  });
}

// Tame scenes never make the test's own arithmetic trap, while the kernels divide by zero freely.
TEST(Guest, WorksWithFloatingPointTrapsAndLeavesThemOn) {
  constexpr int kTraps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
  for (const Play play : {playGlScene, playXglScene})
    for (int seed = 0; seed < scaled(15); ++seed) {
      const uint64_t expected = play(Choices(seed), kSceneSteps).hash();
      std::feclearexcept(FE_ALL_EXCEPT);
      if (feenableexcept(kTraps) < 0) GTEST_SKIP() << "this CPU cannot trap";
      const uint64_t trapping = play(Choices(seed), kSceneSteps).hash();
      EXPECT_EQ(fedisableexcept(kTraps), kTraps);
      EXPECT_EQ(trapping, expected) << seed;
    }
}

TEST(Guest, IgnoresAndKeepsTheRoundingMode) {
  const auto drawn = [](int rounding) {
    std::fesetround(rounding);
    const Offscreen offscreen(99, 99);
    glFrustum(-0.3, 0.3, -0.3, 0.3, 0.7, 9.1);
    glTranslated(0.1, 0.1, -2.3);
    glRotated(33.3, 0.1, 0.7, 0.3);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glRectd(-1.1, -1.1, 1.3, 1.3);
    std::vector<float> depths(99 * 99);
    glReadPixels(0, 0, 99, 99, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
    EXPECT_EQ(std::fegetround(), rounding);
    std::fesetround(FE_TONEAREST);
    return depths;
  };
  EXPECT_TRUE(drawn(FE_UPWARD) == drawn(FE_TONEAREST));
}

}  // namespace
}  // namespace helio::test
