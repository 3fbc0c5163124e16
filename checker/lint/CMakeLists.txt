target_sources(egoscope_checker PRIVATE
    Goals.cpp
    Ids.cpp
    Lanelets.cpp
    Lint.cpp
    ObstacleSteps.cpp
    Reach.cpp
    Starts.cpp)
