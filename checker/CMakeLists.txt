egoscope_add_layer(checker
    Analysis.cpp
    Braking.cpp
    Checker.cpp
    Ego.cpp
    ObstacleTable.cpp
    OfficialNotes.cpp
    RoadArea.cpp
    RoadSections.cpp
    Sweep.cpp
    checks/Boundary.cpp
    checks/Collisions.cpp
    checks/Faults.cpp
    checks/Feasibility.cpp
    checks/Goal.cpp
    checks/Outcome.cpp
    checks/Problems.cpp
    checks/Start.cpp
    checks/Transition.cpp
    checks/UsualCauses.cpp)
target_link_libraries(egoscope_checker PUBLIC egoscope::model PRIVATE GEOS::geos_c)
egoscope_use_headers(egoscope_checker Boost::headers)
add_subdirectory(findings)
add_subdirectory(measures)
add_subdirectory(cost)
add_subdirectory(lint)

egoscope_install_layer(checker
    Analysis.h
    Checker.h
    Ego.h
    ObstacleTable.h
    RoadArea.h
    RoadSections.h
    cost/BenchmarkCost.h
    findings/Findings.h
    lint/Lint.h
    measures/Measures.h)
