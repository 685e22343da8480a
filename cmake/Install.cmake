# The install tree, its CMake and pkg-config files, and the Debian package. The tree has the build
# tree's shape, with `lib` on every system: its parts find each other by relative paths.
include(CMakePackageConfigHelpers)

foreach(target heliograph xgl OSMesa)
  add_library(Heliograph::${target} ALIAS ${target})
endforeach()
add_executable(Heliograph::helio ALIAS helio)

set_target_properties(xgl PROPERTIES INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS heliograph xgl EXPORT Heliograph
        LIBRARY DESTINATION lib COMPONENT runtime NAMELINK_COMPONENT development)
install(DIRECTORY include/ DESTINATION include COMPONENT development)
install(FILES LICENSE DESTINATION share/doc/heliograph RENAME copyright COMPONENT runtime)
install(FILES NOTICE DESTINATION share/doc/heliograph COMPONENT runtime)

install(EXPORT Heliograph FILE HeliographConfig.cmake NAMESPACE Heliograph::
        DESTINATION lib/cmake/Heliograph COMPONENT development)
write_basic_package_version_file(HeliographConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/HeliographConfigVersion.cmake
        DESTINATION lib/cmake/Heliograph COMPONENT development)

function(helio_pkg_config name description library library_folder include_folder)
  configure_file(cmake/library.pc.in pkgconfig/${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${name}.pc
          DESTINATION lib/pkgconfig COMPONENT development)
endfunction()

helio_pkg_config(heliograph "Heliograph's interface for pipelines" heliograph lib include)
helio_pkg_config(xgl "Sun's XGL, on Heliograph" xgl lib include)
helio_pkg_config(heliograph-osmesa "OSMesa, on Heliograph" OSMesa lib/heliograph include/heliograph)

if(PROJECT_IS_TOP_LEVEL)
  # No file goes where glvnd or the loader would look, so the machine's own driver stays in charge.
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The Heliograph project")
  set(CPACK_PACKAGE_DESCRIPTION "Runs unmodified EGL, GLX and OSMesa programs through `helio run`.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1, libopengl0")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libgl-dev)
  set(CPACK_SOURCE_GENERATOR "")
  include(CPack)
endif()
