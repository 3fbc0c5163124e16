egoscope_add_layer(session
    FolderWatcher.cpp
    Session.cpp
    Snapshot.cpp)
set_target_properties(egoscope_session PROPERTIES AUTOMOC ON)
target_link_libraries(egoscope_session PUBLIC egoscope::app Qt6::Core)
