egoscope_add_layer(tune
    Contest.cpp
    Grades.cpp
    Grading.cpp
    Minimiser.cpp
    Split.cpp
    TunablePlanner.cpp
    Tune.cpp
    WeightSpace.cpp)
target_link_libraries(egoscope_tune PUBLIC egoscope::batch PRIVATE Eigen3::Eigen PkgConfig::nlopt)
