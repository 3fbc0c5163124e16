egoscope_add_layer(ui
    Bindings.cpp
    Commands.cpp
    Docks.cpp
    FlatStyle.cpp
    FocusKeys.cpp
    MainWindow.cpp
    PlaybackClock.cpp
    Preferences.cpp
    RecentFolders.cpp
    Theme.cpp
    Workbench.cpp
    create/CreateBindings.cpp
    create/CreateDialog.cpp
    create/DrawDialog.cpp
    create/GenerateDialog.cpp
    create/ImportDialog.cpp
    create/Preview.cpp
    create/WishForm.cpp
    dashboard/BatchBar.cpp
    dashboard/BatchBindings.cpp
    dashboard/BatchDialog.cpp
    dashboard/ChartView.cpp
    dashboard/Dashboard.cpp
    dashboard/FigureTables.cpp
    dashboard/Headlines.cpp
    dashboard/RowModel.cpp
    dashboard/RowsView.cpp
    dashboard/SideLook.cpp
    edit/EditBindings.cpp
    edit/EditMenu.cpp
    edit/EditPanel.cpp
    edit/EditTool.cpp
    edit/OperationForm.cpp
    edit/RoadForm.cpp
    export/Export.cpp
    export/ExportDialog.cpp
    export/GifPalette.cpp
    export/Shot.cpp
    export/Video.cpp
    library/LibraryDialogs.cpp
    library/LibraryPanel.cpp
    library/MatchList.cpp
    library/Thumbnails.cpp
    library/WorkBar.cpp
    map/Camera.cpp
    map/MapKey.cpp
    map/MapPainting.cpp
    map/MapView.cpp
    map/SceneCache.cpp
    panels/CandidatePanel.cpp
    panels/CandidateTable.cpp
    panels/ConsolePanel.cpp
    panels/Controls.cpp
    panels/ErrorBanner.cpp
    panels/FindBox.cpp
    panels/Inspector.cpp
    panels/KeySheet.cpp
    panels/PlannerBox.cpp
    panels/PlannerDialogs.cpp
    panels/PlannerPanel.cpp
    panels/ReportView.cpp
    panels/RunsPanel.cpp
    panels/ServeBar.cpp
    panels/TextLabel.cpp
    panels/VerdictPanel.cpp
    panels/VerdictView.cpp
    panels/WeightControl.cpp
    panels/WeightList.cpp
    panels/WelcomePage.cpp
    plots/Plot.cpp
    timeline/TimeAxis.cpp
    timeline/TimeStrips.cpp
    timeline/TimeView.cpp
    timeline/Timeline.cpp
    timeline/TransportBar.cpp)
set_target_properties(egoscope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(egoscope_ui PUBLIC egoscope::server Qt6::Widgets PRIVATE egoscope::generate egoscope::import Qt6::Svg PkgConfig::cgif)

set(icons add cancel edit egoscope find fit-map fit-run float follow heading-up layers library loop next-failure
    open pause play plots previous-failure redo remove ruler run save serve step-back step-forward undo)
list(TRANSFORM icons REPLACE ".+" "${PROJECT_SOURCE_DIR}/resources/icons/\\0.svg")
qt_add_resources(egoscope_ui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${icons})

egoscope_add_program(egoscope-gui main.cpp)
target_link_libraries(egoscope-gui PRIVATE egoscope::ui CLI11::CLI11)
