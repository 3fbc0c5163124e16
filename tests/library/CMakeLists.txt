# The example is also built here, for our warnings, for clang-tidy and for tests/peers/traces_agree.py.
add_executable(tiny-planner ${PROJECT_SOURCE_DIR}/examples/library/TinyPlanner.cpp)
egoscope_configure(tiny-planner)
target_include_directories(tiny-planner PRIVATE ${EGOSCOPE_PUBLIC_INCLUDE})
target_link_libraries(tiny-planner PRIVATE egoscope::planner)

add_executable(trace-dump TraceDump.cpp)
egoscope_configure(trace-dump)
target_link_libraries(trace-dump PRIVATE egoscope::model)

add_test(NAME InstalledPackageTest COMMAND ${CMAKE_COMMAND}
    -DSOURCE=${PROJECT_SOURCE_DIR}
    -DBUILD=${PROJECT_BINARY_DIR}
    -DWORK=${CMAKE_CURRENT_BINARY_DIR}/scratch
    -DGENERATOR=${CMAKE_GENERATOR}
    -DCOMPILER=${CMAKE_CXX_COMPILER}
    -DFLAGS=${CMAKE_CXX_FLAGS}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/InstalledPackageTest.cmake)
