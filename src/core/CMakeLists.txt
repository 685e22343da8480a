helio_layer(helio_core
  capture.cpp context.cpp exact_math.cpp fork.cpp matrix.cpp memory.cpp module_folder.cpp
  object.cpp pipeline_loader.cpp resource.cpp stats.cpp stroke_groups.cpp text_layout.cpp
  thread_choice.cpp thread_pool.cpp view_cache.cpp)
