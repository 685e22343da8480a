# The layers point one way. The target check_layers, part of every full build, fails if a file
# includes a private header that its layer may not see. It runs this file as a script.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  add_custom_target(check_layers ALL COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_LIST_FILE}
                    COMMENT "Checking the layers' includes")
  return()
endif()

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

# may_include(FOLDER PREFIX...): any other path that starts with a layer's name is an error.
function(may_include folder)
  list(JOIN ARGN "|" allowed)
  file(GLOB_RECURSE files ${root}/${folder}/*.h ${root}/${folder}/*.cpp)
  foreach(file IN LISTS files)
    file(STRINGS ${file} lines REGEX "^#include \"(\\.\\./|(core|kernels|pipelines|gl|xgl|winsys|cli)/)")
    if(allowed)
      list(FILTER lines EXCLUDE REGEX "^#include \"(${allowed})")
    endif()
    foreach(line IN LISTS lines)
      message(SEND_ERROR "${file}: ${folder} may not have ${line}")
    endforeach()
  endforeach()
endfunction()

may_include(include)
may_include(src/core core/)
may_include(src/kernels kernels/ core/exact_math.h core/float_mode.h core/streams.h)
may_include(src/pipelines pipelines/ core/ kernels/)
may_include(src/gl gl/ core/ kernels/pixel_rows.h kernels/simd_target.h)
may_include(src/xgl xgl/ core/ winsys/x11/module.h)
may_include(src/winsys winsys/ core/ gl/api.h)
may_include(src/cli cli/ core/ gl/api.h kernels/simd_target.h)
