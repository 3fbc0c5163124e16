egoscope_add_layer(app
    Demo.cpp
    ExplainSolution.cpp
    JudgeSolution.cpp
    PlanScenario.cpp
    Platform.cpp
    WeightsFile.cpp
    batch/Batch.cpp
    batch/ResultsTable.cpp
    batch/ScenarioList.cpp
    folder/FolderListing.cpp
    folder/Run.cpp
    folder/Sidecars.cpp)
target_link_libraries(egoscope_app PUBLIC egoscope::planner Qt6::Core PRIVATE yaml-cpp)
qt_add_resources(egoscope_app demos
    PREFIX /demo
    BASE ${PROJECT_SOURCE_DIR}/resources/demo
    FILES
        ${PROJECT_SOURCE_DIR}/resources/demo/car-following.xml
        ${PROJECT_SOURCE_DIR}/resources/demo/cut-in.xml
        ${PROJECT_SOURCE_DIR}/resources/demo/junction.xml)

add_subdirectory(cli)
add_subdirectory(drawing)
add_subdirectory(server)
add_subdirectory(session)
