# helio_pipeline_module(NAME SOURCE...) is the loadable pipeline NAME, as the target pipeline-NAME.
# It sees the public headers alone.
function(helio_pipeline_module name)
  add_library(pipeline-${name} MODULE ${ARGN})
  target_link_libraries(pipeline-${name} PRIVATE heliograph)
  set_target_properties(pipeline-${name} PROPERTIES PREFIX "")
  helio_export_only(pipeline-${name} helio_pipeline_module)
  helio_private_library(pipeline-${name})
endfunction()

helio_pipeline_module(trace trace/names.cpp trace/trace.cpp)

find_package(PNG REQUIRED)
helio_pipeline_module(png png/png.cpp)
target_link_libraries(pipeline-png PRIVATE PNG::PNG)

find_package(PkgConfig REQUIRED)
pkg_check_modules(Cairo REQUIRED IMPORTED_TARGET cairo>=1.16)
set(vector_sources box_tree.cpp canvas.cpp convex.cpp embedding.cpp figure.cpp flattener.cpp look.cpp
  mesh.cpp mosaic.cpp outline.cpp painter.cpp recorder.cpp recording.cpp sample_map.cpp scene.cpp
  shading.cpp sheets.cpp stroke_parts.cpp strokes.cpp undercoat.cpp vector.cpp visibility.cpp)
list(TRANSFORM vector_sources PREPEND vector/)
helio_pipeline_module(vector ${vector_sources})
target_link_libraries(pipeline-vector PRIVATE PkgConfig::Cairo)
