find_package(PkgConfig REQUIRED)
pkg_check_modules(HELIO_X11 REQUIRED IMPORTED_TARGET x11 x11-xcb xcb-shm)

add_library(helio_winsys STATIC common/binding.cpp common/request.cpp common/drawables.cpp)
target_include_directories(helio_winsys PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(helio_winsys PUBLIC heliograph)

add_library(helio_x11 MODULE x11/pixel_layout.cpp x11/presenter.cpp x11/transport.cpp)
target_link_libraries(helio_x11 PRIVATE helio_winsys PkgConfig::HELIO_X11)
set_target_properties(helio_x11 PROPERTIES PREFIX "" OUTPUT_NAME helio-x11)
helio_export_only(helio_x11 helio_x11_module)
helio_private_library(helio_x11)

add_library(EGL_helio SHARED
  egl/configs.cpp egl/contexts.cpp egl/displays.cpp egl/surfaces.cpp egl/vendor.cpp)
target_link_libraries(EGL_helio PRIVATE helio_winsys ${CMAKE_DL_LIBS})
set_target_properties(EGL_helio PROPERTIES SOVERSION 0)
helio_export_only(EGL_helio __egl_Main)
helio_private_library(EGL_helio)
configure_file(egl/egl_vendor.json ${PROJECT_BINARY_DIR}/lib/heliograph/egl_vendor.json COPYONLY)
install(FILES egl/egl_vendor.json DESTINATION lib/heliograph COMPONENT runtime)

add_library(GLX_helio SHARED
  glx/configs.cpp glx/contexts.cpp glx/drawables.cpp glx/font.cpp glx/server.cpp glx/vendor.cpp)
target_link_libraries(GLX_helio PRIVATE helio_winsys PkgConfig::HELIO_X11 ${CMAKE_DL_LIBS})
target_compile_definitions(GLX_helio PRIVATE HELIO_VERSION_NUMBERS=${PROJECT_VERSION_MAJOR},${PROJECT_VERSION_MINOR},${PROJECT_VERSION_PATCH})
set_target_properties(GLX_helio PROPERTIES SOVERSION 0)
helio_export_only(GLX_helio __glx_Main)
helio_private_library(GLX_helio)

add_library(OSMesa SHARED osmesa/color_buffer.cpp osmesa/osmesa.cpp)
target_include_directories(OSMesa PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/heliograph> $<INSTALL_INTERFACE:include/heliograph>)
target_link_libraries(OSMesa PRIVATE helio_winsys helio_gl_exports)
set_target_properties(OSMesa PROPERTIES SOVERSION 8)
helio_export_only(OSMesa OSMesa* gl*)
helio_private_library(OSMesa EXPORT Heliograph)
set(old_name ${PROJECT_BINARY_DIR}/lib/heliograph/libOSMesa.so.6)
file(CREATE_LINK libOSMesa.so.8 ${old_name} SYMBOLIC)
install(FILES ${old_name} DESTINATION lib/heliograph COMPONENT runtime)

# An empty library that is named libOSMesa.so and needs ours. Once heliograph.activate() has loaded
# it, `dlopen` of that name finds it ahead of any file on the loader's path.
file(CONFIGURE OUTPUT alias.c CONTENT "")
add_library(osmesa-alias MODULE ${CMAKE_CURRENT_BINARY_DIR}/alias.c)
target_link_libraries(osmesa-alias PRIVATE OSMesa)
target_link_options(osmesa-alias PRIVATE LINKER:-soname,libOSMesa.so LINKER:--no-as-needed)
set_target_properties(osmesa-alias PROPERTIES PREFIX "")
helio_private_library(osmesa-alias)
set_target_properties(osmesa-alias PROPERTIES INSTALL_RPATH $ORIGIN)
