egoscope_add_layer(app
    Csv.cpp
    Demo.cpp
    EntityNames.cpp
    ExplainSolution.cpp
    JudgeSolution.cpp
    Lineage.cpp
    Parallel.cpp
    PlanScenario.cpp
    Platform.cpp
    WeightsFile.cpp
    YamlFile.cpp
    folder/FolderListing.cpp
    folder/FolderWalk.cpp
    folder/Report.cpp
    folder/Run.cpp
    folder/RunSlot.cpp
    folder/Sidecars.cpp
    runner/Attempt.cpp
    runner/CommandText.cpp
    runner/FileLock.cpp
    runner/ForgeLogs.cpp
    runner/Process.cpp
    runner/Registration.cpp
    runner/Registry.cpp
    runner/WeightsLoan.cpp
    runner/Yield.cpp)
target_link_libraries(egoscope_app PUBLIC egoscope::planner Qt6::Core PRIVATE nlohmann_json::nlohmann_json yaml-cpp)
qt_add_resources(egoscope_app demos
    PREFIX /demo
    BASE ${PROJECT_SOURCE_DIR}/resources/demo
    FILES
        ${PROJECT_SOURCE_DIR}/resources/demo/car-following.xml
        ${PROJECT_SOURCE_DIR}/resources/demo/cut-in.xml
        ${PROJECT_SOURCE_DIR}/resources/demo/junction.xml)

add_subdirectory(batch)
add_subdirectory(cli)
add_subdirectory(compose)
add_subdirectory(drawing)
add_subdirectory(edit)
add_subdirectory(generate)
add_subdirectory(http)
add_subdirectory(import)
add_subdirectory(library)
add_subdirectory(server)
add_subdirectory(session)
add_subdirectory(sketch)
add_subdirectory(stress)
add_subdirectory(tune)
