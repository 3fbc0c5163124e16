egoscope_add_layer(drawing
    Actor.cpp
    Attributes.cpp
    FailurePicture.cpp
    Fan.cpp
    Legend.cpp
    Look.cpp
    Markings.cpp
    Overlays.cpp
    PathPieces.cpp
    Replay.cpp
    RoadEdges.cpp
    SceneDrawing.cpp
    Series.cpp
    Stage.cpp
    StepDrawing.cpp
    Subject.cpp)
target_link_libraries(egoscope_drawing PUBLIC egoscope::app)
