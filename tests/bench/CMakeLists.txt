egoscope_add_program(egoscope-bench LoopBench.cpp)
target_link_libraries(egoscope-bench PRIVATE egoscope::ui)
set_target_properties(egoscope-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
