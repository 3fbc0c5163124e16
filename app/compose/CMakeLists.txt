egoscope_add_layer(compose
    NewScenario.cpp
    RoadBuilder.cpp)
target_link_libraries(egoscope_compose PUBLIC egoscope::app PRIVATE Boost::headers)
