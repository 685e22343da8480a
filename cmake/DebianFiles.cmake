# Files that are the same on every CPU, and that conda-forge does not have.

# Unpacks a package with no need of root. Its version string differs between releases of Debian and
# Ubuntu, so the files are pinned instead: `expected` is the SHA-256 of their SHA-256s, joined.
function(helio_fetch_debian_files package unpacked folder expected)
  message(STATUS "Fetching Debian's ${package}")
  file(REMOVE_RECURSE ${unpacked})
  file(MAKE_DIRECTORY ${unpacked})
  execute_process(COMMAND sh -c "apt-get -qq download ${package} && dpkg-deb --extract *.deb ."
                  WORKING_DIRECTORY ${unpacked})
  set(hashes "")
  foreach(file IN LISTS ARGN)
    if(EXISTS ${unpacked}/usr/${folder}/${file})
      file(SHA256 ${unpacked}/usr/${folder}/${file} hash)
      string(APPEND hashes ${hash})
    endif()
  endforeach()
  string(SHA256 actual "${hashes}")
  if(NOT actual STREQUAL expected)
    file(REMOVE_RECURSE ${unpacked})
    message(FATAL_ERROR "${package} is not installed, and apt did not deliver its files as Debian 12 "
                        "has them. Unpack that package anywhere, and add its usr folder to "
                        "CMAKE_PREFIX_PATH.")
  endif()
endfunction()

# helio_debian_folder(VARIABLE PACKAGE FOLDER SHA256 FILE...) finds PREFIX/FOLDER, or fetches it.
function(helio_debian_folder variable package folder sha256 first_file)
  set(unpacked ${PROJECT_BINARY_DIR}/debian/${package})
  find_path(${variable} ${first_file} PATH_SUFFIXES ${folder} NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${variable})
    helio_fetch_debian_files(${package} ${unpacked} ${folder} ${sha256} ${first_file} ${ARGN})
    set_property(CACHE ${variable} PROPERTY VALUE ${unpacked}/usr/${folder})
  endif()
endfunction()
