# The stroke fonts are Debian's hershey-fonts-data, compiled in as text.
set(font_names rowmans rowmand rowmant timesr timesi timesib greeks greekc scripts scriptc gothiceng
  futural)
list(TRANSFORM font_names APPEND .jhf OUTPUT_VARIABLE font_files)
helio_debian_folder(HELIO_HERSHEY_FONTS hershey-fonts-data share/hershey-fonts
  3ae5cd9c9f8b399a53162e4726f7caf2d25106ec7027e8d270da0b62893faf8a ${font_files})
set(fonts "")
foreach(font IN LISTS font_names)
  file(READ ${HELIO_HERSHEY_FONTS}/${font}.jhf glyphs)
  string(APPEND fonts "{\"${font}\", R\"hershey(${glyphs})hershey\"},\n")
endforeach()
set(generated ${PROJECT_BINARY_DIR}/generated/xgl)
file(WRITE ${generated}/hershey_fonts.new "${fonts}")
file(COPY_FILE ${generated}/hershey_fonts.new ${generated}/hershey_fonts.inc ONLY_IF_DIFFERENT)

file(GLOB sources CONFIGURE_DEPENDS *.cpp context/*.cpp devices/*.cpp draw/*.cpp objects/*.cpp)
helio_layer(helio_xgl ${sources})
target_include_directories(helio_xgl PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(helio_xgl PRIVATE HELIO_XGL_RELEASE="${PROJECT_VERSION}")

add_library(xgl SHARED shell/libxgl.cpp)
target_include_directories(xgl PRIVATE ${PROJECT_SOURCE_DIR}/src
                           PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(xgl PRIVATE heliograph)
helio_export_only(xgl xgl_*)
set_target_properties(xgl PROPERTIES SOVERSION 3)
