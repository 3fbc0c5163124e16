target_sources(egoscope_planner PRIVATE
    Aim.cpp
    Approach.cpp
    Approaches.cpp
    BandedProgram.cpp
    Beam.cpp
    Corridor.cpp
    Costing.cpp
    Curve.cpp
    Cycle.cpp
    Edges.cpp
    EndConditions.cpp
    Fallback.cpp
    Forecast.cpp
    FreeRoute.cpp
    Kernel.cpp
    LateralOptimiser.cpp
    LatticePlanner.cpp
    Limits.cpp
    Pacing.cpp
    PathTimeGraph.cpp
    Polynomial.cpp
    ReferenceLine.cpp
    Search.cpp
    Smoothing.cpp
    Swerves.cpp
    Targets.cpp
    Tracking.cpp
    Validation.cpp
    Verges.cpp)
egoscope_use_headers(egoscope_planner Eigen3::Eigen)

# Highway's headers alone: see Kernel.cpp.
target_include_directories(egoscope_planner SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
