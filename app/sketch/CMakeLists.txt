egoscope_add_layer(sketch
    Alignment.cpp
    Carrying.cpp
    Sketch.cpp
    SketchDrawing.cpp
    SketchFile.cpp
    SketchedRoad.cpp
    Survey.cpp)
target_link_libraries(egoscope_sketch PUBLIC egoscope::compose egoscope::drawing egoscope::edit)
