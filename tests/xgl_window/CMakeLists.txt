find_package(X11 REQUIRED)

helio_add_test(xgl_window SOURCES window_test.cpp LINK xgl xgl_spy X11::X11 NEEDS helio_x11
               ENVIRONMENT LD_LIBRARY_PATH=../../lib
               LAUNCHER xvfb-run -a -s "-screen 0 640x480x24 -nolisten tcp -noreset")
set_tests_properties(xgl_window PROPERTIES RESOURCE_LOCK xvfb)
