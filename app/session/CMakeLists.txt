egoscope_add_layer(session
    FolderWatcher.cpp
    RunList.cpp
    Session.cpp
    Snapshot.cpp)
set_target_properties(egoscope_session PROPERTIES AUTOMOC ON)
target_link_libraries(egoscope_session PUBLIC egoscope::batch Qt6::Core)
