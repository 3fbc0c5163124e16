#include "model/io/VerdictReader.h"

#include "model/io/JsonFile.h"

namespace egoscope {
namespace {

using Value = JsonFile::Value;

constexpr Id largestId = Id{1} << 62;

Status readStatus(const JsonFile& json, Value entry)
{
    for (const Status status : {Status::Pass, Status::Fail, Status::Skip})
        if (json.text(entry, "status") == nameOf(status))
            return status;
    json.fail(entry, R"(needs a "status" of PASS, FAIL or SKIP)");
}

Infeasibility readInfeasibility(const JsonFile& json, Value entry)
{
    const auto whole = [&](const char* key, std::int64_t limit) {
        const std::optional<Value> value = json.find(entry, key);
        return value ? json.integer(*value, limit) : 0;
    };
    return {.problemId = whole("planningProblemId", largestId),
            .reason = json.text(entry, "reason"),
            .infeasibleTransitions = int(whole("infeasibleTransitions", lastPossibleStep)),
            .transitions = int(whole("transitions", lastPossibleStep)),
            .maxPositionError = json.optionalNumber(entry, "maxPositionError").value_or(0),
            .maxOrientationError = json.optionalNumber(entry, "maxOrientationError"),
            .steeringRateLimit = json.optionalNumber(entry, "steeringRateLimit"),
            .accelerationLimit = json.optionalNumber(entry, "accelerationLimit").value_or(0)};
}

Check readCheck(const JsonFile& json, Value entry)
{
    Check check{.name = json.text(entry, "name"),
                .status = readStatus(json, entry),
                .message = json.text(entry, "message"),
                .note = json.text(entry, "note"),
                .vehicleModel = json.text(entry, "vehicleModel")};
    if (check.name.empty())
        json.fail(entry, "has no \"name\"");
    if (const std::vector<Value> steps = json.optionalList(entry, "timeSteps"); !steps.empty()) {
        const StepRange range{TimeStep(json.integer(steps.front(), lastPossibleStep)),
                              TimeStep(json.integer(steps.back(), lastPossibleStep))};
        if (range.first > range.last)
            json.fail(entry, "has \"timeSteps\" that end before they start");
        check.spans = {range};
    }
    if (const std::optional<Value> obstacle = json.find(entry, "obstacleId"))
        check.obstacleId = json.integer(*obstacle, largestId);
    if (json.find(entry, "infeasibleTransitions"))
        check.infeasibility = readInfeasibility(json, entry);
    return check;
}

} // namespace

Verdict readVerdict(const FileContent& file)
{
    const JsonFile json(file, FileKind::Verdict, verdictSchema);
    const Value root = json.root();
    Verdict verdict{.scenarioFingerprint = json.text(root, "scenarioFingerprint"),
                    .solutionFingerprint = json.text(root, "solutionFingerprint"),
                    .benchmarkId = json.text(root, "benchmarkId"),
                    .scenarioId = json.text(root, "scenarioId"),
                    .dt = json.optionalNumber(root, "dt").value_or(0),
                    .tool = json.producer("tool"),
                    .generatedAt = json.text(root, "generatedAt")};
    for (const Value entry : json.list(root, "checks"))
        verdict.checks.push_back(readCheck(json, entry));
    return verdict;
}

} // namespace egoscope
