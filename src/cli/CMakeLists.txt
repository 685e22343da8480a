find_package(CLI11 REQUIRED)

# `helio run` stands before every start of a program, so it loads as little as it can.
add_executable(helio capture.cpp launch.cpp main.cpp rivals.cpp)
target_include_directories(helio PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(helio PRIVATE HELIO_VERSION="${PROJECT_VERSION}")
target_compile_options(helio PRIVATE -O1)
target_link_libraries(helio PRIVATE CLI11::CLI11 -static-libstdc++)
target_link_options(helio PRIVATE LINKER:--gc-sections)
install(TARGETS helio EXPORT Heliograph DESTINATION bin COMPONENT runtime)
install(FILES helio.1 DESTINATION share/man/man1 COMPONENT runtime)

add_executable(helio-probe probe.cpp)
target_include_directories(helio-probe PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(helio-probe PRIVATE HELIO_VERSION="${PROJECT_VERSION}")
target_link_libraries(helio-probe PRIVATE heliograph ${CMAKE_DL_LIBS} -static-libstdc++)
target_link_options(helio-probe PRIVATE LINKER:--gc-sections)
helio_private_library(helio-probe)

add_dependencies(helio helio-probe helio_x11 EGL_helio GLX_helio OSMesa pipeline-png
  pipeline-vector)
