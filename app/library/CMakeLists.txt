egoscope_add_layer(library
    Download.cpp
    Find.cpp
    Index.cpp
    Lexicon.cpp
    Profile.cpp
    Query.cpp
    QueryReader.cpp
    RoadShapes.cpp
    Search.cpp
    Situation.cpp
    WordedAmount.cpp)
target_link_libraries(egoscope_library PUBLIC egoscope::app PRIVATE Boost::headers egoscope::http nlohmann_json::nlohmann_json)
