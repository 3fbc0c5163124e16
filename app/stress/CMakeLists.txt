egoscope_add_layer(stress
    Probes.cpp
    Search.cpp
    Stress.cpp
    Witness.cpp)
target_link_libraries(egoscope_stress PUBLIC egoscope::batch egoscope::edit)
