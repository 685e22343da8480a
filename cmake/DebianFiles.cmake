# helio_debian_folder(VARIABLE PACKAGE FOLDER FILE) finds PREFIX/FOLDER, which must hold FILE.
# It is for files that are the same on every CPU and that conda-forge does not have. Where PACKAGE
# is not installed, apt fetches it into the build tree, which needs no root.
function(helio_debian_folder variable package folder file)
  set(unpacked ${PROJECT_BINARY_DIR}/debian/${package})
  set(search ${file} PATHS ${unpacked}/usr PATH_SUFFIXES ${folder} NO_CMAKE_FIND_ROOT_PATH)
  find_path(${variable} ${search})
  if(NOT ${variable})
    message(STATUS "Fetching Debian's ${package}")
    file(REMOVE_RECURSE ${unpacked})
    file(MAKE_DIRECTORY ${unpacked})
    execute_process(COMMAND sh -c "apt-get -qq download ${package} && dpkg-deb --extract *.deb ."
                    WORKING_DIRECTORY ${unpacked})
    find_path(${variable} ${search})
  endif()
  if(NOT ${variable})
    message(FATAL_ERROR "${file} is missing, and apt could not fetch it. Unpack Debian's package "
                        "${package} anywhere, and add its usr folder to CMAKE_PREFIX_PATH.")
  endif()
endfunction()
