// The tile pipeline gives the software pipeline's bits, however many threads share the work.
#include <set>

#include "core/thread_pool.h"
#include "kernels/simd_target.h"
#include "pipelines/stage.h"
#include "scenes/gl_scene.h"
#include "scenes/xgl_scene.h"

namespace helio::test {
namespace {

class EverySimdTarget : public testing::TestWithParam<kernels::SimdTarget> {
 protected:
  EverySimdTarget() { kernels::setSimdTarget(GetParam()); }
  ~EverySimdTarget() override {
    kernels::setSimdTarget(before_);
    setThreadCount(0);
  }

  // `HELIO_TEST_SEED` names the first seed.
  static void comparePipelines(Play play, Temper temper, int scenes) {
    const char* text = std::getenv("HELIO_TEST_SEED");
    const int first = text != nullptr ? std::stoi(text) : 0;
    int failures = 0;
    for (int seed = first; seed < first + scaled(scenes) && failures < 8; ++seed) {
      const Choices choices(seed, temper);
      setThreadCount(1);
      const Transcript expected = playReference(play, choices);
      for (const int threads : {1, 2, 8}) {
        setThreadCount(threads);
        if (difference(expected, play(choices, kSceneSteps)).empty() || !expected.defined) continue;
        ADD_FAILURE() << "seed " << seed << ", " << threads
                      << " threads: " << explainDifference(play, choices);
        ++failures;
        break;
      }
    }
  }

 private:
  static inline const kernels::SimdTarget before_ = kernels::simdTarget();
};

TEST_P(EverySimdTarget, TileEqualsSoftware) { comparePipelines(playGlScene, Temper::Tame, 60); }

TEST_P(EverySimdTarget, TileEqualsSoftwareOnHostileValues) {
  comparePipelines(playGlScene, Temper::Hostile, 15);
}

TEST_P(EverySimdTarget, TileEqualsSoftwareThroughXgl) {
  comparePipelines(playXglScene, Temper::Tame, 10);
  comparePipelines(playXglScene, Temper::Hostile, 10);
}

TEST_P(EverySimdTarget, OwedPlanesEqualStoredOnes) {
  comparePipelines(playOwedPlanes, Temper::Tame, 40);
}

TEST_P(EverySimdTarget, RepeatedDrawsEqualSeparateOnes) {
  comparePipelines(playRepeatedDraws, Temper::Tame, 32);
  comparePipelines(playRepeatedDraws, Temper::Hostile, 3);
}

TEST_P(EverySimdTarget, RepeatedDrawsOutgrowTheirLogs) {
  comparePipelines(playFullLogs, Temper::Tame, 1);
}

TEST_P(EverySimdTarget, SeveralWavesEqualOne) { comparePipelines(playWaves, Temper::Tame, 1); }

TEST_P(EverySimdTarget, SearchedShadowMapsEqualRenderedOnes) {
  comparePipelines(playOccluders, Temper::Tame, 24);
  comparePipelines(playOccluders, Temper::Hostile, 6);
}

TEST_P(EverySimdTarget, SearchesThatAreAbandonedLoseNothing) {
  comparePipelines(playUnfitOccluders, Temper::Tame, 1);
}

INSTANTIATE_TEST_SUITE_P(Pipelines, EverySimdTarget,
                         testing::ValuesIn(kernels::usableSimdTargets().begin(),
                                           kernels::usableSimdTargets().end()),
                         [](const auto& each) { return kernels::simdTargetName(each.param); });

// Equal pictures prove little if they are blank, or if the calls that should make them fail.
TEST(RandomScenes, DrawSomethingAndAreMostlyValid) {
  constexpr int kScenes = 20;
  int colourful = 0;
  int errors = 0;
  for (int seed = 0; seed < kScenes; ++seed) {
    std::set<uint32_t> colours;
    for (const auto& [what, width, values] : playGlScene(Choices(seed)).readings) {
      if (what == std::string_view("colour")) colours.insert(values.begin(), values.end());
      if (what == std::string_view("error") && values[0] != GL_NO_ERROR) ++errors;
    }
    if (colours.size() > 100) ++colourful;
  }
  EXPECT_GE(colourful, kScenes * 3 / 4);
  EXPECT_LE(errors, kScenes * kSceneSteps / 20);
}

}  // namespace
}  // namespace helio::test
