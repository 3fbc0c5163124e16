find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# egoscope_add_test(model/ShapeTest LIBRARY...) builds model/ShapeTest.cpp as a Qt Test program and registers it.
function(egoscope_add_test path)
    cmake_path(GET path FILENAME name)
    add_executable(${name} ${path}.cpp)
    egoscope_configure(${name})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE egoscope_test_support Qt6::Test ${ARGN})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen" SKIP_REGULAR_EXPRESSION "SKIP +: \\w+::initTestCase")
endfunction()

add_library(egoscope_test_support STATIC
    support/Corpus.cpp
    support/Driving.cpp
    support/Fixtures.cpp
    support/Scenes.cpp
    support/ScratchFolder.cpp)
set_source_files_properties(support/Fixtures.cpp
    PROPERTIES COMPILE_DEFINITIONS EGOSCOPE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
egoscope_configure(egoscope_test_support)
target_link_libraries(egoscope_test_support PUBLIC egoscope::planner Qt6::Core)

add_library(egoscope_test_hub STATIC support/HttpStandIn.cpp support/HubStandIn.cpp support/MapStandIn.cpp)
egoscope_configure(egoscope_test_hub)
target_link_libraries(egoscope_test_hub PUBLIC Qt6::Network)

add_subdirectory(model)
add_subdirectory(checker)
add_subdirectory(planner)
add_subdirectory(library)
add_subdirectory(app)
add_subdirectory(ui)
add_subdirectory(bench)
add_subdirectory(peers)
