add_library(egoscope_test_demo_folder STATIC DemoFolder.cpp)
egoscope_configure(egoscope_test_demo_folder)
target_link_libraries(egoscope_test_demo_folder PUBLIC egoscope::app egoscope_test_support)

egoscope_add_test(SceneDrawingTest egoscope::drawing)
egoscope_add_test(StepDrawingTest egoscope::drawing)
egoscope_add_test(SessionTest egoscope::session egoscope_test_demo_folder)
egoscope_add_test(PlayheadTest egoscope::ui)
egoscope_add_test(WindowTest egoscope::ui egoscope_test_demo_folder)
egoscope_add_test(FrameImageTest egoscope::ui egoscope_test_demo_folder)

add_dependencies(FrameImageTest egoscope-gui)
target_compile_definitions(FrameImageTest PRIVATE EGOSCOPE_GUI="$<TARGET_FILE:egoscope-gui>")
