set(lowerings annotation.cpp arcs.cpp batch.cpp dashes.cpp dots.cpp image.cpp polygon.cpp
  polylines.cpp smooth_triangles.cpp stroker.cpp triangulation.cpp)
list(TRANSFORM lowerings PREPEND software/lowering/)
helio_layer(helio_lowering software/table.cpp ${lowerings})

include(Modules.cmake)
helio_layer(helio_pipelines
  programs/block_pool.cpp programs/geometry_programs.cpp programs/mesh.cpp
  programs/pixel_programs.cpp programs/prepared_meshes.cpp programs/programs.cpp
  programs/texture_program.cpp
  software/blit.cpp software/buffers.cpp software/geometry.cpp software/rasterize.cpp
  tile/bins.cpp tile/depth_on_demand.cpp tile/pass.cpp tile/plane_use.cpp tile/recorder.cpp
  tile/repeats.cpp tile/tile_pipeline.cpp)
