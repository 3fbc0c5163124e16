target_sources(egoscope_checker PRIVATE
    Comfort.cpp
    Course.cpp
    Criticality.cpp
    Drive.cpp
    Encroachment.cpp
    Forecast.cpp
    LaneKeeping.cpp
    LaneLocator.cpp
    Measures.cpp
    RiskScore.cpp)
