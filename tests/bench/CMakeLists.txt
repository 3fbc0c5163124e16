egoscope_add_program(egoscope-bench LoopBench.cpp)
target_link_libraries(egoscope-bench PRIVATE egoscope::app)

egoscope_add_program(egoscope-window-bench WindowBench.cpp)
target_link_libraries(egoscope-window-bench PRIVATE egoscope::ui)

egoscope_add_program(egoscope-driving-bench DrivingBench.cpp)
target_link_libraries(egoscope-driving-bench PRIVATE egoscope_test_support)

set_target_properties(egoscope-bench egoscope-driving-bench egoscope-window-bench
    PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
