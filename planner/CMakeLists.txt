egoscope_add_layer(planner
    ClosedLoop.cpp
    Planner.cpp
    idm/Idm.cpp
    idm/LaneFollower.cpp
    idm/Planners.cpp)
target_link_libraries(egoscope_planner PUBLIC egoscope::checker)
