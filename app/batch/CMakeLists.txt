egoscope_add_layer(batch
    Batch.cpp
    BatchRecord.cpp
    BatchRow.cpp
    Chance.cpp
    Comparison.cpp
    HtmlReport.cpp
    JobList.cpp
    Journal.cpp
    Merge.cpp
    PathList.cpp
    RowFile.cpp
    ScenarioList.cpp
    Slurm.cpp
    StoredBatch.cpp
    Summary.cpp
    Tables.cpp
    Task.cpp)
target_link_libraries(egoscope_batch
    PUBLIC egoscope::drawing
    PRIVATE Boost::headers nlohmann_json::nlohmann_json simdjson::simdjson)
qt_add_resources(egoscope_batch report
    PREFIX /
    BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/report/report.css)
