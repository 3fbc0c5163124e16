egoscope_add_layer(tune
    Comparison.cpp
    Contest.cpp
    Grading.cpp
    Minimiser.cpp
    Split.cpp
    TunablePlanner.cpp
    Tune.cpp
    WeightSpace.cpp)
target_link_libraries(egoscope_tune PUBLIC egoscope::app PRIVATE Eigen3::Eigen PkgConfig::nlopt)
