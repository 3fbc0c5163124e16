egoscope_add_layer(session
    BatchLauncher.cpp
    BatchSession.cpp
    BatchTable.cpp
    BatchView.cpp
    Downloader.cpp
    EditSession.cpp
    Errand.cpp
    FolderWatcher.cpp
    Grip.cpp
    LibrarySession.cpp
    RunList.cpp
    Session.cpp
    Snapshot.cpp)
set_target_properties(egoscope_session PROPERTIES AUTOMOC ON)
target_link_libraries(egoscope_session PUBLIC egoscope::batch egoscope::library egoscope::sketch Qt6::Core)
