cmake_minimum_required(VERSION 3.25)
project(Heliograph VERSION 0.1.0 DESCRIPTION "Fast OpenGL 1.5 and XGL on the CPU" LANGUAGES C CXX)

# A project that embeds us, or a wheel, wants the product alone.
set(developing OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD)
  set(developing ON)
endif()
option(HELIO_BUILD_TESTS "Build the tests" ${developing})
option(HELIO_BUILD_EXAMPLES "Build the examples" ${developing})

include(cmake/DebianFiles.cmake)
include(cmake/Layers.cmake)

add_subdirectory(src/core)
add_subdirectory(src/kernels)
add_subdirectory(src/pipelines)
add_subdirectory(src/gl)
add_subdirectory(src/xgl)
helio_link_layers()
add_subdirectory(src/winsys)
add_subdirectory(src/cli)

if(HELIO_BUILD_EXAMPLES)
  add_subdirectory(examples/knot)
  add_subdirectory(examples/xgl)
endif()

if(HELIO_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(fuzz)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()

include(cmake/Arrows.cmake)
include(cmake/Install.cmake)
include(cmake/Unity.cmake)
