// Threads change how long a picture takes, and nothing else.
#include <sched.h>

#include <barrier>
#include <deque>
#include <filesystem>
#include <thread>

#include "core/thread_pool.h"
#include "trust/process.h"

namespace helio::test {
namespace {

class Threads : public testing::Test {
 protected:
  static constexpr int kThreads = 8, kContexts = 32;

  Threads() { setThreadCount(4); }
  ~Threads() override { setThreadCount(0); }

  /// Calls `work(context)` once a round for each context, on another thread each round.
  template <class Work>
  static void passRound(int rounds, const Work& work) {
    gl::makeCurrent(nullptr, nullptr, nullptr);
    std::barrier endOfRound(kThreads);
    std::array<std::jthread, kThreads> threads;
    for (int thread = 0; thread < kThreads; ++thread)
      threads[thread] = std::jthread([&, thread] {
        for (int round = 0; round < rounds; ++round) {
          for (int i = (thread + round) % kThreads; i < kContexts; i += kThreads) work(i);
          gl::makeCurrent(nullptr, nullptr, nullptr);
          endOfRound.arrive_and_wait();
        }
      });
  }
};

TEST_F(Threads, ContextsThatMoveBetweenThreadsDrawWhatOneThreadDraws) {
  constexpr int kRounds = 4, kSteps = 6;
  std::deque<GlScene> scenes;
  for (int seed = 0; seed < kContexts; ++seed) scenes.emplace_back(Choices(seed));
  passRound(kRounds, [&](int i) {
    scenes[i].makeCurrent();
    advance(scenes[i], kSteps);
  });
  setThreadCount(1);
  for (int seed = 0; seed < kContexts; ++seed) {
    scenes[seed].makeCurrent();
    const Transcript threaded = scenes[seed].finish();
    EXPECT_EQ(difference(playGlScene(Choices(seed), kRounds * kSteps), threaded), "") << seed;
  }
}

// A list, a buffer, and a shadow map whose drawing is still recorded when the others sample it.
void makeSharedObjects() {
  Choices in(0);
  std::vector<float> points(3 * 3 * 200);
  for (float& coordinate : points) coordinate = in.real(-1, 1);
  glBindBuffer(GL_ARRAY_BUFFER, 1);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(points.size() * sizeof(float)),
               points.data(), GL_STATIC_DRAW);
  glVertexPointer(3, GL_FLOAT, 0, nullptr);
  glEnableClientState(GL_VERTEX_ARRAY);
  glNewList(1, GL_COMPILE);
  glDrawArrays(GL_TRIANGLES, 0, 300);
  glEndList();
  glBindTexture(GL_TEXTURE_2D, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT, 256, 256, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
               nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
  glBindFramebufferEXT(GL_FRAMEBUFFER, 1);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, 1, 0);
  glViewport(0, 0, 256, 256);
  glEnable(GL_DEPTH_TEST);
  glClear(GL_DEPTH_BUFFER_BIT);
  glCallList(1);
  glFlush();
}

void drawSharedObjects(int turn) {
  glBindTexture(GL_TEXTURE_2D, 1);
  glEnable(GL_TEXTURE_2D);
  glEnable(GL_DEPTH_TEST);
  glBindBuffer(GL_ARRAY_BUFFER, 1);
  glVertexPointer(3, GL_FLOAT, 0, nullptr);
  glTexCoordPointer(3, GL_FLOAT, 0, nullptr);
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glRotatef(static_cast<float>(turn), 1, 2, 3);
  glColor3f(1, 0, 0);
  glDrawArrays(GL_TRIANGLES, 0, 600);
  glColor3f(0, 1, 0);
  glTexCoord3f(0.5F, 0.5F, 0);
  glCallList(1);
}

TEST_F(Threads, SharedObjectsDrawWhatOneThreadDraws) {
  static constexpr int kSide = 48, kRounds = 3;
  const auto pictures = [](bool threaded) {
    const Offscreen owner(1, 1);
    makeSharedObjects();
    std::deque<Offscreen> sharers;
    while (sharers.size() < kContexts)
      sharers.emplace_back(kSide, kSide, gl::ContextOptions{kFullVisual, owner.context.get()});
    std::vector<std::vector<Rgba8>> drawn(kContexts);
    const auto draw = [&](int i) {
      sharers[i].makeCurrent();
      drawSharedObjects(i);
      drawn[i] = readPixels(0, 0, kSide, kSide);
    };
    if (threaded) passRound(kRounds, draw);
    for (int i = 0; !threaded && i < kRounds * kContexts; ++i) draw(i % kContexts);
    return drawn;
  };
  const auto expected = pictures(false);
  EXPECT_GT(std::count(expected[0].begin(), expected[0].end(), kRed), 20);
  EXPECT_TRUE(pictures(true) == expected);
}

TEST_F(Threads, ContextsShareOnePoolWhichSleepsWhenIdle) {
  if (kSanitized) GTEST_SKIP() << "the sanitizers have threads of their own";
  inChild([] {
    std::deque<Offscreen> contexts;
    while (contexts.size() < 8) {
      contexts.emplace_back(256, 256);
      EXPECT_TRUE(drawsProperly(256, 256));
    }
    EXPECT_EQ(processStatus("Threads"), 4);
    const auto workersRest = [] {
      const auto workersTime = [] {
        timespec all{};
        timespec own{};
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &all);
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &own);
        return (all.tv_sec - own.tv_sec) * 1'000'000 + (all.tv_nsec - own.tv_nsec) / 1000;
      };
      const long before = workersTime();
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      return workersTime() - before < 100;
    };
    int tries = 50;
    while (tries > 0 && !workersRest()) --tries;
    EXPECT_GT(tries, 0);
  });
}

TEST_F(Threads, ThePoolFollowsTheAffinity) {
  inChild([] {
    unsetenv("HELIO_THREADS");
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    setThreadCount(0);
    EXPECT_EQ(threadChoice().count, 1);
    const long before = processStatus("Threads");
    const Offscreen offscreen(256, 256);
    EXPECT_TRUE(drawsProperly(256, 256));
    EXPECT_EQ(processStatus("Threads"), before);
  });
}

/// A machine of 64 cores whose /proc and /sys are folders of the test's.
class CgroupQuota : public testing::Test {
 protected:
  static constexpr int kCores = 64;

  CgroupQuota() { EXPECT_NE(mkdtemp(root_.data()), nullptr); }
  ~CgroupQuota() override { std::filesystem::remove_all(root_); }

  void join(const char* groups) const { write("/proc/self/cgroup", groups); }
  void limitV2(const std::string& group, const char* limit) const {
    write("/sys/fs/cgroup" + group + "/cpu.max", limit);
  }
  void limitV1(const std::string& group, const char* quota, const char* period = "100000") const {
    write("/sys/fs/cgroup/cpu" + group + "/cpu.cfs_quota_us", quota);
    write("/sys/fs/cgroup/cpu" + group + "/cpu.cfs_period_us", period);
  }
  ThreadChoice choice(int affinity = kCores) const {
    return allowedThreads(affinity, root_.c_str());
  }

 private:
  void write(const std::string& name, const char* text) const {
    const std::filesystem::path path = root_ + name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text << '\n';
  }

  std::string root_ = testing::TempDir() + "helio-cgroups-XXXXXX";
};

TEST_F(CgroupQuota, IsRoundedUpToWholeCoresOrIgnoredIfItIsNone) {
  EXPECT_EQ(choice().count, kCores);
  join("0::/job");
  for (const auto& [limit, cores] : {std::pair{"1000 100000", 1},
                                     {"200000 100000", 2},
                                     {"200001 100000", 3},
                                     {"30000 10000", 3},
                                     {"max 100000", kCores},
                                     {"", kCores},
                                     {"5 0", kCores},
                                     {"9223372036854775807 1000", kCores}}) {
    limitV2("/job", limit);
    EXPECT_EQ(choice().count, cores) << limit;
  }
}

TEST_F(CgroupQuota, OrTheAffinityDecidesWhicheverIsLess) {
  join("0::/");
  limitV2("", "400000 100000");
  EXPECT_EQ(choice(5).count, 4);
  EXPECT_STREQ(choice(5).reason, "the cgroup's CPU quota");
  EXPECT_EQ(choice(3).count, 3);
  EXPECT_STREQ(choice(3).reason, "the CPU affinity");
}

TEST_F(CgroupQuota, IsTheTightestOfNestedGroupsInVersion2) {
  join("0::/pods/pod:7/task");
  limitV2("/pods/other", "100000 100000");
  limitV2("/pods/pod:7/task", "800000 100000");
  limitV2("/pods/pod:7", "max 100000");
  limitV2("/pods", "1200000 100000");
  EXPECT_EQ(choice().count, 8);
  limitV2("/pods", "300000 100000");
  EXPECT_EQ(choice().count, 3);
}

TEST_F(CgroupQuota, IsTheTightestOfNestedGroupsOfTheCpuControllerInVersion1) {
  join(
      "5:cpuset:/other\n4:memory:/other\n3:cpuacct,cpu:/slurm/job/step\n1:name=systemd:/"
      "other\n0::/");
  limitV1("/other", "100000");
  limitV1("/slurm/job/step", "400000", "50000");
  limitV1("/slurm/job", "-1");
  limitV1("/slurm", "1200000");
  EXPECT_EQ(choice().count, 8);
  limitV1("/slurm", "300000");
  EXPECT_EQ(choice().count, 3);
}

// Such a container is told its group's path on the host, and has that group mounted as the top.
TEST_F(CgroupQuota, IsFoundInAContainerWithNoCgroupNamespace) {
  join("3:cpu,cpuacct:/docker/5d41402a");
  limitV1("", "250000");
  EXPECT_EQ(choice().count, 3);
}

}  // namespace
}  // namespace helio::test
