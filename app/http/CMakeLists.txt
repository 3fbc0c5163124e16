egoscope_add_layer(http HttpClient.cpp)
target_link_libraries(egoscope_http PUBLIC egoscope::app Qt6::Network)
