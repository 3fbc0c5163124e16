egoscope_add_layer(planner
    ClosedLoop.cpp
    CostWeights.cpp
    Planner.cpp
    Steering.cpp
    idm/Idm.cpp
    idm/LaneFollower.cpp
    idm/Planners.cpp)
target_link_libraries(egoscope_planner PUBLIC egoscope::checker PRIVATE Boost::headers)

add_subdirectory(lattice)
