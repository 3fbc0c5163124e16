egoscope_add_program(curve-dump CurveDump.cpp)
target_link_libraries(curve-dump PRIVATE egoscope::planner)
set_target_properties(curve-dump PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
