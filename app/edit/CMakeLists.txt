egoscope_add_layer(edit
    Additions.cpp
    Defaults.cpp
    Differences.cpp
    Draft.cpp
    Editor.cpp
    Manoeuvres.cpp
    Operation.cpp
    OperationText.cpp
    Places.cpp
    ProblemEdits.cpp
    Variant.cpp
    Verification.cpp)
target_link_libraries(egoscope_edit PUBLIC egoscope::app)
