add_library(egoscope_test_demo_folder STATIC DemoFolder.cpp)
egoscope_configure(egoscope_test_demo_folder)
target_link_libraries(egoscope_test_demo_folder PUBLIC egoscope::app egoscope_test_support)

add_library(egoscope_test_user STATIC User.cpp)
egoscope_configure(egoscope_test_user)
target_link_libraries(egoscope_test_user PUBLIC egoscope::ui egoscope_test_demo_folder Qt6::Network Qt6::Test)

egoscope_add_test(SceneDrawingTest egoscope::drawing)
egoscope_add_test(StageTest egoscope::drawing)
egoscope_add_test(StepDrawingTest egoscope::drawing)
egoscope_add_test(SessionTest egoscope::session egoscope_test_demo_folder)
egoscope_add_test(PlayheadTest egoscope::ui)
egoscope_add_test(CreatingTest egoscope_test_user egoscope_test_hub egoscope::generate)
egoscope_add_test(LibraryPanelTest egoscope_test_user egoscope_test_hub)
foreach(test DashboardTest DrawingTest EditingTest ExportTest HabitsTest MapTest OwnPlannerTest PlannerPanelTest
        PlotsTest RunsTest WindowTest)
    egoscope_add_test(${test} egoscope_test_user)
endforeach()

add_dependencies(ExportTest egoscope egoscope-gui)
target_compile_definitions(ExportTest PRIVATE EGOSCOPE_PROGRAM="$<TARGET_FILE:egoscope>")

# The window runs outside planners through the egoscope beside it.
file(CREATE_LINK ${PROJECT_BINARY_DIR}/bin/egoscope ${CMAKE_CURRENT_BINARY_DIR}/egoscope SYMBOLIC)
add_dependencies(DashboardTest egoscope)
add_dependencies(OwnPlannerTest egoscope)
