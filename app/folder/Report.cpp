#include "app/folder/Report.h"

#include "model/io/Diagnostic.h"
#include "model/io/Json.h"

namespace egoscope {

NLOHMANN_JSON_SERIALIZE_ENUM(Ending, {{Ending::Crashed, "crashed"},
                                      {Ending::Finished, "finished"},
                                      {Ending::TimedOut, "timed_out"}})

namespace {

constexpr std::string_view schema = "egoscope-run/1";

std::optional<double> figureIn(const Json& object, const char* key)
{
    return object.contains(key) ? std::optional(object.at(key).get<double>()) : std::nullopt;
}

Report reportOf(const Json& json)
{
    Report report{.planner = json.at("planner"),
                  .command = json.at("command"),
                  .scenarioId = json.at("scenarioId"),
                  .scenarioFingerprint = json.at("scenarioFingerprint"),
                  .solutionFingerprint = json.value("solutionFingerprint", ""),
                  .traceFingerprint = json.value("traceFingerprint", ""),
                  .otherFiles = json.at("files"),
                  .ending = json.at("ending"),
                  .seconds = json.at("seconds"),
                  .failure = json.value("failure", ""),
                  .lastLines = json.at("lastLines")};
    for (const auto& [name, value] : json.at("weights").items())
        report.weights.emplace_back(name, value);
    if (const auto claim = json.find("claim"); claim != json.end())
        report.claim = {claim->at("success"), claim->at("message"), figureIn(*claim, "cost"), figureIn(*claim, "step"),
                        std::filesystem::path(claim->value("animation", "")).filename()};
    return report;
}

} // namespace

std::string Claim::text() const
{
    return (isSuccess ? "success" : "failure") + (message.empty() ? "" : ": " + message);
}

std::string Report::outcome() const
{
    if (ending != Ending::Finished)
        return ending == Ending::Crashed ? "crashed" : "timed out";
    return !solutionFingerprint.empty() ? "judged" : claim ? "self-reported" : "no solution";
}

std::string writeReport(const Report& report)
{
    Json json{{"schema", schema},
              {"scenarioId", report.scenarioId},
              {"scenarioFingerprint", report.scenarioFingerprint},
              {"planner", report.planner},
              {"command", report.command},
              {"weights", Json::object()},
              {"ending", report.ending},
              {"seconds", report.seconds}};
    for (const auto& [name, value] : report.weights)
        json["weights"][name] = value;
    setIfPresent(json, "solutionFingerprint", report.solutionFingerprint);
    setIfPresent(json, "traceFingerprint", report.traceFingerprint);
    setIfPresent(json, "failure", report.failure);
    if (report.claim) {
        Json& claim = json["claim"] = {{"success", report.claim->isSuccess}, {"message", report.claim->message}};
        setIfPresent(claim, "cost", report.claim->cost);
        setIfPresent(claim, "step", report.claim->step);
        setIfPresent(claim, "animation", report.claim->animation);
    }
    json["lastLines"] = report.lastLines;
    json["files"] = report.otherFiles;
    return jsonText(json) + '\n';
}

Report readReport(const FileContent& file)
{
    try {
        if (const Json json = Json::parse(file.bytes); json.at("schema") == schema)
            return reportOf(json);
    } catch (const Json::parse_error& error) {
        throw InputError({file.path, lineAt(file.bytes, error.byte - 1), "this is not JSON", "run the planner again"});
    } catch (const Json::exception& error) {
        throw InputError(
            {file.path, 0, std::string("is not a run's report: ") + error.what(), "run the planner again"});
    }
    throw InputError({file.path, 1, "its schema is not " + std::string(schema), "run the planner again"});
}

} // namespace egoscope
