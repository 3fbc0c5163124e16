egoscope_add_layer(planner
    ClosedLoop.cpp
    CostWeights.cpp
    Planner.cpp
    Steering.cpp
    idm/BendSpeeds.cpp
    idm/Idm.cpp
    idm/LaneFollower.cpp
    idm/Planners.cpp)
target_link_libraries(egoscope_planner PUBLIC egoscope::checker)
egoscope_use_headers(egoscope_planner Boost::headers)

add_subdirectory(lattice)
add_subdirectory(traffic)

egoscope_install_layer(planner
    ClosedLoop.h
    CostWeights.h
    Planner.h
    Progress.h
    Steering.h
    idm/Idm.h)
