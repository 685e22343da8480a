# Scenes made from bytes, which the tests take from a seed and the fuzzers from libFuzzer.
add_library(helio_scenes STATIC EXCLUDE_FROM_ALL
  gl_draws.cpp gl_images.cpp gl_scene.cpp gl_states.cpp gl_wild.cpp transcript.cpp xgl_scene.cpp
  xgl_wild.cpp)
target_link_libraries(helio_scenes PUBLIC helio_gl_fixture xgl)
