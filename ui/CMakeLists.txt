egoscope_add_layer(ui
    Commands.cpp
    MainWindow.cpp
    PlaybackClock.cpp
    Theme.cpp
    export/FrameImage.cpp
    map/Camera.cpp
    map/MapPainting.cpp
    map/MapView.cpp
    panels/ErrorBanner.cpp
    panels/SidePanel.cpp
    panels/TextLabel.cpp
    panels/VerdictView.cpp
    panels/WelcomePage.cpp
    timeline/TimeAxis.cpp
    timeline/Timeline.cpp
    timeline/TransportBar.cpp)
set_target_properties(egoscope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(egoscope_ui PUBLIC egoscope::drawing egoscope::session Qt6::Widgets)

set(icons cancel egoscope fit-map fit-run follow next-failure open pause play previous-failure run step-back step-forward)
list(TRANSFORM icons REPLACE ".+" "${PROJECT_SOURCE_DIR}/resources/icons/\\0.svg")
qt_add_resources(egoscope_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})

egoscope_add_program(egoscope-gui main.cpp)
target_link_libraries(egoscope-gui PRIVATE egoscope::ui)
