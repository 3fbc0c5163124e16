#include "model/io/TraceReader.h"

#include "model/io/JsonFile.h"
#include "model/scene/Ranges.h"

namespace egoscope {
namespace {

using Value = JsonFile::Value;

/// A member that egoscope adds to the format. Another producer may use its name for anything, so one of another type
/// is ignored.
template <typename Type>
std::optional<Type> extra(Value object, const char* key)
{
    Type value;
    const std::optional<Value> member = JsonFile::memberOf(object, key);
    return !member || member->get(value) ? std::nullopt : std::optional(value);
}

std::string extraText(Value object, const char* key)
{
    return std::string(extra<std::string_view>(object, key).value_or(""));
}

NamedValues extraNumbers(Value object, const char* key)
{
    NamedValues values;
    if (const auto members = extra<simdjson::dom::object>(object, key))
        for (const auto [name, value] : *members)
            if (value.is_number())
                values.emplace_back(name, double(value));
    return values;
}

TraceStates readStates(const JsonFile& json, Value parent, const char* key)
{
    const std::vector<Value> entries = json.list(parent, key);
    TraceStates states;
    states.reserve(entries.size());
    for (const Value entry : entries) {
        const TraceState state{json.number(entry, "t"),
                               {{json.number(entry, "x"), json.number(entry, "y")}},
                               json.optionalNumber(entry, "v")};
        if (std::max({std::abs(state.time), std::abs(state.pose.position.x), std::abs(state.pose.position.y),
                      std::abs(state.speed.value_or(0))}) > largestNumber)
            json.fail(entry, "has a time, position or speed beyond the limit of 1e9");
        if (!states.empty() && state.time <= states.back().time)
            json.fail(entry, "is not later than the state before it");
        states.push_back(state);
    }

    // A state with no heading faces the next one, and keeps the previous heading where it stands or ends.
    double heading = 0;
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (const std::optional<double> written = json.optionalNumber(entries[i], "h"))
            heading = std::abs(*written) > largestNumber ? wrapAngle(*written) : *written;
        else if (i + 1 < states.size() && states[i + 1].pose.position != states[i].pose.position)
            heading = headingOf(states[i + 1].pose.position - states[i].pose.position);
        states[i].pose.heading = heading;
    }
    return states;
}

TracePlan readPlan(const JsonFile& json, Value entry)
{
    TracePlan plan{readStates(json, entry, "states")};
    if (std::abs(json.number(entry, "t") - plan.time()) > traceTimeTolerance)
        json.fail(entry, "has a \"t\" that differs from its first state's");
    for (const Value candidate : json.optionalList(entry, "candidates")) {
        const std::optional<Value> feasible = json.find(candidate, "feasible");
        if (feasible && !feasible->is_bool())
            json.fail(*feasible, "is neither true nor false");
        plan.candidates.push_back({readStates(json, candidate, "states"), json.optionalNumber(candidate, "cost"),
                                   !feasible || bool(*feasible), json.text(candidate, "reason"),
                                   extraText(candidate, "kind"), extraNumbers(candidate, "terms"),
                                   extraText(candidate, "rejectedBy"), extra<Id>(candidate, "obstacleId")});
    }
    return plan;
}

TraceVehicle readVehicle(const JsonFile& json, Value entry)
{
    TraceVehicle vehicle{json.number(entry, "length"), json.number(entry, "width"),
                         json.optionalNumber(entry, "refToCenter"), json.text(entry, "type")};
    if (vehicle.length <= 0 || vehicle.width <= 0 || vehicle.rearAxleToCentre.value_or(0) < 0)
        json.fail(entry, "needs a positive length and width, and a refToCenter that is not negative");
    if (std::max({vehicle.length, vehicle.width, vehicle.rearAxleToCentre.value_or(0)}) > largestNumber)
        json.fail(entry, "has a size beyond the limit of 1e9");
    return vehicle;
}

Track readTrack(const JsonFile& json, Value entry)
{
    const bool isNamed = json.find(entry, "name").has_value();
    if (json.text(entry, "role") != (isNamed ? "" : "ego"))
        json.fail(entry, R"(needs either "role": "ego" or a "name")");

    Track track{.driven = readStates(json, entry, "driven"), .failure = extraText(entry, "failure")};
    if (isNamed)
        track.name = json.text(entry, "name");
    if (const std::optional<Value> vehicle = json.find(entry, "vehicle"))
        track.vehicle = readVehicle(json, *vehicle);
    for (const Value plan : json.list(entry, "plans"))
        track.plans.push_back(readPlan(json, plan));
    std::ranges::sort(track.plans, {}, &TracePlan::time);
    if (std::ranges::adjacent_find(track.plans, {}, &TracePlan::time) != track.plans.end())
        json.fail(entry, "has two plans with the same \"t\"");
    return track;
}

} // namespace

Trace readTrace(const FileContent& file)
{
    const JsonFile json(file, FileKind::Trace, traceSchema);
    const Value root = json.root();
    const std::string frame = json.text(root, "frame");
    if (frame != "center" && frame != "ref")
        json.fail(root, R"(needs a "frame" of "center" or "ref")");

    Trace trace{json.text(root, "scenario"), json.text(root, "scenarioFingerprint"),
                json.text(root, "solutionFingerprint"), json.producer("producer"),
                frame == "ref" ? TraceFrame::RearAxle : TraceFrame::Centre};
    if (const std::optional<Value> planner = json.find(root, "planner"))
        trace.planner = {extraText(*planner, "name"), extraText(*planner, "prediction"),
                         extraNumbers(*planner, "weights")};
    for (const Value track : json.list(root, "tracks"))
        trace.tracks.push_back(readTrack(json, track));
    return trace;
}

} // namespace egoscope
