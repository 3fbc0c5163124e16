egoscope_add_layer(library
    Download.cpp
    Find.cpp
    HttpClient.cpp
    Index.cpp
    Lexicon.cpp
    Profile.cpp
    Query.cpp
    QueryReader.cpp
    RoadShapes.cpp
    Search.cpp
    Situation.cpp
    WordedAmount.cpp)
target_link_libraries(egoscope_library PUBLIC egoscope::app PRIVATE Boost::headers nlohmann_json::nlohmann_json Qt6::Network)
