# How the layers are compiled, and joined into libheliograph.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# Several times faster to build, also in a project that embeds us. See Unity.cmake.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

find_package(Threads REQUIRED)

# No contraction: a fused multiply-add that the source does not ask for changes pixels.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
# In a unity build GCC takes every source for a header, and warns of its file-local types.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
# A project that embeds us and names no build type still wants a fast renderer.
add_compile_options($<$<CONFIG:>:-O2>)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(HELIO_SIMD_TARGETS NEON CACHE STRING "The instruction sets that kernels are built for")
else()
  set(HELIO_SIMD_TARGETS AVX2 SSE4 CACHE STRING "The instruction sets that kernels are built for")
endif()

list(TRANSFORM HELIO_SIMD_TARGETS PREPEND HELIO_BUILT_ OUTPUT_VARIABLE built_targets)
add_compile_definitions(${built_targets})

# helio_layer(NAME SOURCE...) is a part of libheliograph. Layers include each other's private
# headers by their path under src/.
function(helio_layer name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  set_property(GLOBAL APPEND PROPERTY HELIO_LAYERS ${name})
endfunction()

function(helio_link_layers)
  get_property(layers GLOBAL PROPERTY HELIO_LAYERS)
  add_library(heliograph SHARED)
  target_link_libraries(heliograph PRIVATE ${layers} Threads::Threads ${CMAKE_DL_LIBS})
  target_include_directories(heliograph PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_compile_features(heliograph PUBLIC cxx_std_20)
  set_target_properties(heliograph PROPERTIES SOVERSION 0)
  # What is marked HELIO_API: functions, methods, virtual tables and type information.
  helio_export_only(heliograph helio* xgl_* _ZN5helio* _ZNK5helio* _ZT?N5helio*)
endfunction()

# helio_private_library(TARGET) puts a vendor, module or helper in lib/heliograph, the one folder
# that `helio run` adds to a program's library path.
function(helio_private_library target)
  set(folder ${PROJECT_BINARY_DIR}/lib/heliograph)
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${folder} RUNTIME_OUTPUT_DIRECTORY ${folder}
    INSTALL_RPATH "$ORIGIN/.." BUILD_WITH_INSTALL_RPATH ON)
  install(TARGETS ${target} ${ARGN} DESTINATION lib/heliograph COMPONENT runtime)
endfunction()

# helio_export_only(TARGET PATTERN...) hides every other symbol, such as the C++ library's templates.
function(helio_export_only target)
  list(JOIN ARGN "; " patterns)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${patterns}; local: *; };\n")
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${script} LINKER:-z,nodelete LINKER:-Bsymbolic)
  # A process can hold one libstdc++.so, and conda's and the system's each lack what the other's
  # users need. A private copy leaves that choice to the program. Sanitizers must see every `new`.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_options(${target} PRIVATE $<$<LINK_LANGUAGE:CXX>:-static-libstdc++> LINKER:--gc-sections)
  endif()
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()
