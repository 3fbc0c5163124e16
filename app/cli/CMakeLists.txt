egoscope_add_program(egoscope
    BatchCommand.cpp
    BatchEnding.cpp
    CompareCommand.cpp
    Console.cpp
    ExplainCommand.cpp
    FindCommand.cpp
    InfoCommand.cpp
    Main.cpp
    OpenCommand.cpp
    PlanCommand.cpp
    PlannerOptions.cpp
    ResultJson.cpp
    TuneCommand.cpp
    VerdictCommand.cpp
    WindowCommands.cpp)
target_link_libraries(egoscope
    PRIVATE egoscope::library egoscope::server egoscope::tune CLI11::CLI11 nlohmann_json::nlohmann_json)
