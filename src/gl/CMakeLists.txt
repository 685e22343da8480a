find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
helio_debian_folder(HELIO_KHRONOS_API khronos-api share/khronos-api
  b3723af7259fe60383b305a963cb18d18bf476eb1673ae6bd597c7afe6fb3363 gl.xml)
set(registry ${HELIO_KHRONOS_API}/gl.xml)

# A copy, since /usr/include as a whole would displace the headers of a compiler from conda.
helio_debian_folder(HELIO_STB libstb-dev include/stb
  4952380a914be917767e967fa847b595c86becec42bec1e416cac6cb9a70e3b5 stb_dxt.h)
configure_file(${HELIO_STB}/stb_dxt.h ${PROJECT_BINARY_DIR}/include/stb/stb_dxt.h COPYONLY)

set(generated ${PROJECT_BINARY_DIR}/generated/gl/generated)
set(generated_sources
    ${generated}/dispatch_tables.cpp ${generated}/entry_points.cpp ${generated}/state_tables.cpp)
set(descriptions description/api.toml description/state.toml description/objects.toml)
file(GLOB generator CONFIGURE_DEPENDS generator/*.py)
add_custom_command(
  OUTPUT ${generated_sources} ${generated}/exports.cpp ${generated}/commands.h
         ${generated}/dispatch_table.h
  COMMAND Python3::Interpreter -B generator/generate.py ${registry} ${generated} ${descriptions}
  DEPENDS ${generator} ${descriptions} ${registry}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating OpenGL's tables")
add_custom_target(helio_gl_generated DEPENDS ${generated}/commands.h)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
helio_layer(helio_gl ${sources} ${generated_sources})
target_include_directories(helio_gl PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_include_directories(helio_gl SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)
target_compile_definitions(helio_gl PRIVATE HELIO_GL_RELEASE="${PROJECT_VERSION}")
add_dependencies(helio_gl helio_gl_generated)

# Every gl* function, exported, for a library that programs link instead of libGL.
add_library(helio_gl_exports OBJECT ${generated}/exports.cpp)
target_include_directories(helio_gl_exports PRIVATE
                           $<TARGET_PROPERTY:helio_gl,INTERFACE_INCLUDE_DIRECTORIES>)
add_dependencies(helio_gl_exports helio_gl_generated)
