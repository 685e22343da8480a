# Built by the preset "fuzz", which also instruments the library. See docs/development.md.
foreach(api IN ITEMS gl xgl)
  add_executable(fuzz_${api} EXCLUDE_FROM_ALL ${api}.cpp)
  target_link_libraries(fuzz_${api} PRIVATE helio_scenes)
  target_link_options(fuzz_${api} PRIVATE -fsanitize=fuzzer)
endforeach()

# The tests' sources are compiled for a quick build, but a fuzzer spends much of its time in these.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize-coverage")
  target_compile_options(helio_scenes PRIVATE -O2)
endif()
