egoscope_add_layer(drawing
    Actor.cpp
    Look.cpp
    Markings.cpp
    PathPieces.cpp
    Replay.cpp
    RoadEdges.cpp
    SceneDrawing.cpp
    StepDrawing.cpp)
target_link_libraries(egoscope_drawing PUBLIC egoscope::app)
