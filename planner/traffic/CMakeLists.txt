target_sources(egoscope_planner PRIVATE
    Blockage.cpp
    Crowd.cpp
    Driver.cpp
    Lines.cpp
    Outlook.cpp
    Reaction.cpp
    Recording.cpp
    RoadUsers.cpp
    Traffic.cpp)
