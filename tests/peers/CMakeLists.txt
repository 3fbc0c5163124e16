egoscope_add_program(curve-dump CurveDump.cpp)
target_link_libraries(curve-dump PRIVATE egoscope::planner)
set_target_properties(curve-dump PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

egoscope_add_program(sketch-dump SketchDump.cpp)
target_link_libraries(sketch-dump PRIVATE egoscope::sketch)
set_target_properties(sketch-dump PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
