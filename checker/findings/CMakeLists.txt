target_sources(egoscope_checker PRIVATE
    Findings.cpp
    LaneRules.cpp
    RedLights.cpp
    Stretch.cpp
    SweptContacts.cpp
    VehicleLimits.cpp)
