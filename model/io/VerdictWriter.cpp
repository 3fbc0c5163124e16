#include "model/io/VerdictWriter.h"

#include "model/io/Json.h"
#include "model/io/Rounding.h"

namespace egoscope {
namespace {

Json toJson(const Check& check)
{
    Json entry{{"name", check.name}, {"status", nameOf(check.status)}};
    setIfPresent(entry, "message", check.message);
    setIfPresent(entry, "note", check.note);
    if (const std::optional<StepRange> steps = check.steps())
        entry["timeSteps"] = {steps->first, steps->last};
    setIfPresent(entry, "obstacleId", check.obstacleId);
    if (const std::optional<Infeasibility>& detail = check.infeasibility) {
        entry["planningProblemId"] = detail->problemId;
        entry["reason"] = detail->reason;
        entry["infeasibleTransitions"] = detail->infeasibleTransitions;
        entry["transitions"] = detail->transitions;
        entry["maxPositionError"] = rounded(detail->maxPositionError);
        if (detail->maxOrientationError)
            entry["maxOrientationError"] = rounded(*detail->maxOrientationError);
        setIfPresent(entry, "steeringRateLimit", detail->steeringRateLimit);
        entry["accelerationLimit"] = detail->accelerationLimit;
    }
    setIfPresent(entry, "vehicleModel", check.vehicleModel);
    return entry;
}

} // namespace

std::string writeVerdict(const Verdict& verdict)
{
    Json root{{"schema", verdictSchema}, {"scenarioId", verdict.scenarioId}};
    setIfPresent(root, "scenarioFingerprint", verdict.scenarioFingerprint);
    setIfPresent(root, "solutionFingerprint", verdict.solutionFingerprint);
    root["benchmarkId"] = verdict.benchmarkId;
    root["dt"] = verdict.dt;
    root["tool"] = {{"name", verdict.tool.name}, {"version", verdict.tool.version}};
    root["generatedAt"] = verdict.generatedAt;
    for (const Check& check : verdict.checks)
        root["checks"].push_back(toJson(check));
    return jsonText(root) + "\n";
}

} // namespace egoscope
