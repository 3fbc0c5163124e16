#include "model/io/TraceWriter.h"

#include "model/io/Json.h"

#include <fmt/compile.h>

namespace egoscope {
namespace {

constexpr double positionTolerance = 1e-6;

void checkAgainstTrajectory(const Track& track, TraceFrame frame, const Trajectory& trajectory, double dt)
{
    const auto isSame = [&](const TraceState& driven, const VehicleState& state) {
        const Point expected =
            frame == TraceFrame::Centre ? state.position : trajectory.dynamics.vehicle().rearAxle(state.pose());
        return std::abs(driven.time - state.step * dt) <= traceTimeTolerance &&
               distance(driven.pose.position, expected) <= positionTolerance;
    };
    if (!std::ranges::equal(track.driven, trajectory.states, isSame))
        throw std::invalid_argument(
            fmt::format("the driven states differ from the solution of planning problem {}", trajectory.problemId));
}

void checkExecutedHeads(const Track& track)
{
    for (std::size_t i = 0; i < track.plans.size(); ++i) {
        const double replaced = i + 1 < track.plans.size() ? track.plans[i + 1].time() : track.driven.back().time;
        for (const TraceState& planned : track.plans[i].states) {
            if (planned.time >= replaced - traceTimeTolerance)
                break;
            const TraceState* driven = stateAt(track.driven, planned.time);
            if (driven && distance(driven->pose.position, planned.pose.position) > positionTolerance)
                throw std::invalid_argument(fmt::format("the plan of {:g} s differs from what was driven at {:g} s",
                                                        track.plans[i].time(), planned.time));
        }
    }
}

double rounded(double value)
{
    return std::round(value * 1e6) / 1e6;
}

/// An object's text without its closing brace, ready for more members. States are nearly all of a trace, and go
/// straight into the text: a tree of them would take ten times as long as the planning.
std::string opened(const Json& members)
{
    std::string text = jsonText(members, -1);
    text.back() = ',';
    return members.empty() ? "{" : text;
}

template <typename Item>
void appendList(std::string& out, std::string_view key, const std::vector<Item>& items,
                void (*append)(std::string&, const Item&))
{
    fmt::format_to(std::back_inserter(out), "\n\"{}\":[", key);
    for (const Item& item : items) {
        if (&item != items.data())
            out += ',';
        append(out, item);
    }
    out += ']';
}

void appendState(std::string& out, const TraceState& state)
{
    fmt::memory_buffer text;
    fmt::format_to(fmt::appender(text), FMT_COMPILE(R"({{"t":{},"x":{},"y":{},"h":{})"), rounded(state.time),
                   rounded(state.pose.position.x), rounded(state.pose.position.y), rounded(state.pose.heading));
    if (state.speed)
        fmt::format_to(fmt::appender(text), FMT_COMPILE(R"(,"v":{})"), rounded(*state.speed));
    out.append(text.data(), text.size()) += '}';
}

void setNumbers(Json& object, const char* key, const NamedValues& values)
{
    for (const auto& [name, value] : values)
        object[key][name] = value;
}

void appendCandidate(std::string& out, const Candidate& candidate)
{
    Json members{{"feasible", candidate.feasible}};
    if (candidate.cost && std::isfinite(*candidate.cost))
        members["cost"] = *candidate.cost;
    setIfPresent(members, "reason", candidate.reason);
    setIfPresent(members, "rejectedBy", candidate.rejectedBy);
    setIfPresent(members, "obstacleId", candidate.obstacleId);
    setIfPresent(members, "kind", candidate.kind);
    setNumbers(members, "terms", candidate.terms);
    out += opened(members);
    appendList(out, "states", candidate.states, appendState);
    out += '}';
}

void appendPlan(std::string& out, const TracePlan& plan)
{
    fmt::format_to(std::back_inserter(out), R"({{"t":{},)", rounded(plan.time()));
    appendList(out, "states", plan.states, appendState);
    if (!plan.candidates.empty())
        appendList(out += ',', "candidates", plan.candidates, appendCandidate);
    out += '}';
}

void appendTrack(std::string& out, const Track& track)
{
    Json members = track.name ? Json{{"name", *track.name}} : Json{{"role", "ego"}};
    if (track.vehicle) {
        Json& vehicle = members["vehicle"] = {{"length", track.vehicle->length}, {"width", track.vehicle->width}};
        setIfPresent(vehicle, "refToCenter", track.vehicle->rearAxleToCentre);
        setIfPresent(vehicle, "type", track.vehicle->type);
    }
    setIfPresent(members, "failure", track.failure);
    out += opened(members);
    appendList(out, "driven", track.driven, appendState);
    appendList(out += ',', "plans", track.plans, appendPlan);
    out += '}';
}

} // namespace

TraceStates traceStatesOf(const std::vector<VehicleState>& states, double dt)
{
    TraceStates result;
    result.reserve(states.size());
    for (const VehicleState& state : states)
        result.push_back({state.step * dt, state.pose(), state.travelSpeed()});
    return result;
}

std::string writeTrace(const Trace& trace, const Solution& solution, double dt)
{
    if (trace.tracks.size() < solution.trajectories.size())
        throw std::invalid_argument("the trace has fewer tracks than the solution has trajectories");
    for (std::size_t i = 0; i < solution.trajectories.size(); ++i)
        checkAgainstTrajectory(trace.tracks[i], trace.frame, solution.trajectories[i], dt);
    std::ranges::for_each(trace.tracks, checkExecutedHeads);

    Json members{{"schema", traceSchema}};
    setIfPresent(members, "scenario", trace.scenarioId);
    setIfPresent(members, "scenarioFingerprint", trace.scenarioFingerprint);
    setIfPresent(members, "solutionFingerprint", trace.solutionFingerprint);
    members["producer"] = {{"name", trace.producer.name}, {"version", trace.producer.version}};
    if (!trace.planner.name.empty()) {
        Json& planner = members["planner"] = {{"name", trace.planner.name}};
        setIfPresent(planner, "prediction", trace.planner.prediction);
        setNumbers(planner, "weights", trace.planner.weights);
    }
    members["frame"] = trace.frame == TraceFrame::Centre ? "center" : "ref";
    std::string out = opened(members);
    appendList(out, "tracks", trace.tracks, appendTrack);
    return out += "}\n";
}

} // namespace egoscope
