helio_add_test(pipelines
  SOURCES coverage_test.cpp equality_test.cpp formulas_test.cpp
          occluders_scene.cpp owed_planes_scene.cpp repeats_scene.cpp stage.cpp
  LINK helio_scenes)
