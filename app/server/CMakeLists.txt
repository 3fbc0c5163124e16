egoscope_add_layer(server
    Bundle.cpp
    Connection.cpp
    FolderFiles.cpp
    Http.cpp
    HttpServer.cpp
    RunServer.cpp)
set_target_properties(egoscope_server PROPERTIES AUTOMOC ON)
target_link_libraries(egoscope_server PUBLIC egoscope::session PRIVATE nlohmann_json::nlohmann_json Qt6::Network)
