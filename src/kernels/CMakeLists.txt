find_path(HELIO_HIGHWAY_INCLUDE hwy/highway.h REQUIRED)

# These are built once for each instruction set, in a namespace of its own.
set(vector_sources
  assembly.cpp
  binning.cpp
  blend.cpp
  clusters.cpp
  combine.cpp
  coverage.cpp
  deferred_depth.cpp
  depth_tile.cpp
  kernels.cpp
  occluder_index.cpp
  occluders.cpp
  pixel_rows.cpp
  raster.cpp
  sampling.cpp
  shader.cpp
  spans.cpp
  texel_filter.cpp
  tile_renderer.cpp
  triangle_tree.cpp
  varyings.cpp
  vertex_fetch.cpp
  vertex_shading.cpp
)

helio_layer(helio_kernels arena.cpp simd_target.cpp)

foreach(target IN LISTS HELIO_SIMD_TARGETS)
  helio_layer(helio_kernels_${target} ${vector_sources})
  target_include_directories(helio_kernels_${target} SYSTEM PRIVATE ${HELIO_HIGHWAY_INCLUDE})
  target_compile_definitions(helio_kernels_${target} PRIVATE
    HWY_COMPILE_ONLY_STATIC HWY_BASELINE_TARGETS=HWY_${target} HELIO_SIMD_TARGET=${target})
  # In a debug or sanitized build Highway's assertions would need a library that we do not link.
  target_compile_definitions(helio_kernels_${target} PRIVATE HWY_IS_DEBUG_BUILD=0)
endforeach()
