target_sources(egoscope_checker PRIVATE
    BenchmarkCost.cpp
    LaneFrame.cpp
    LaneMatch.cpp
    LaneTrack.cpp
    ReferenceLine.cpp
    Samples.cpp
    Terms.cpp)
