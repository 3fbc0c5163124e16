#include "model/io/TraceWriter.h"

#include "model/io/Json.h"
#include "model/io/SolutionReader.h"
#include "model/io/SolutionWriter.h"

#include <fmt/compile.h>

namespace egoscope {
namespace {

constexpr double positionTolerance = 1e-6;

double rounded(double value)
{
    return std::round(value * 1e6) / 1e6;
}

/// What a reader would refuse in the states once they are written; empty when there is nothing.
std::string faultIn(const TraceStates& states)
{
    if (states.empty())
        return "has no states";
    for (std::size_t i = 0; i < states.size(); ++i) {
        const auto& [time, pose, speed] = states[i];
        for (const double number : {time, pose.position.x, pose.position.y, pose.heading, speed.value_or(0)})
            if (!std::isfinite(number) || std::abs(number) > largestNumber)
                return fmt::format("has the number {:g} in state {}; each must be finite and within 1e9", number, i);
        if (i > 0 && rounded(time) <= rounded(states[i - 1].time))
            return fmt::format("has a state at {:g} s after one at {:g} s; each must be later than the last", time,
                               states[i - 1].time);
    }
    return {};
}

/// Checks one track, and names it in what it throws.
class TrackCheck {
public:
    TrackCheck(const Track& track, std::string name) : m_track(track), m_name(std::move(name)) {}

    void isReadable() const
    {
        if (const std::string fault = faultIn(m_track.driven); !fault.empty())
            refuse("what was driven {}", fault);
        if (m_track.plans.empty())
            refuse("there is no plan; record at least one");
        for (std::size_t i = 0; i < m_track.plans.size(); ++i) {
            const TracePlan& plan = m_track.plans[i];
            if (const std::string fault = faultIn(plan.states); !fault.empty())
                refuse("plan {} {}", i, fault);
            if (i > 0 && rounded(plan.time()) <= rounded(m_track.plans[i - 1].time()))
                refuse("plan {} starts at {:g} s and the one before it at {:g} s; record one plan a cycle, in order", i,
                       plan.time(), m_track.plans[i - 1].time());
            for (std::size_t j = 0; j < plan.candidates.size(); ++j)
                if (const std::string fault = faultIn(plan.candidates[j].states); !fault.empty())
                    refuse("candidate {} of plan {} {}", j, i, fault);
        }
    }

    void droveTheSolution(TraceFrame frame, const Trajectory& trajectory, double dt) const
    {
        if (m_track.driven.size() != trajectory.states.size())
            refuse("{} states were driven, but the solution has {}", m_track.driven.size(), trajectory.states.size());
        for (std::size_t i = 0; i < m_track.driven.size(); ++i) {
            const TraceState& driven = m_track.driven[i];
            const VehicleState& state = trajectory.states[i];
            if (std::abs(driven.time - state.step * dt) > traceTimeTolerance)
                refuse("driven state {} is at {:g} s, but the solution's at {:g} s", i, driven.time, state.step * dt);
            const Point expected =
                frame == TraceFrame::Centre ? state.position : trajectory.dynamics.vehicle().rearAxle(state.pose());
            if (const double gap = distance(driven.pose.position, expected); std::isnan(gap) || gap > positionTolerance)
                refuse("what was driven is {:.3g} m from the solution at {:g} s", gap, driven.time);
        }
    }

    void droveEachPlan() const
    {
        const std::vector<TracePlan>& plans = m_track.plans;
        for (std::size_t i = 0; i < plans.size(); ++i) {
            const double replaced = i + 1 < plans.size() ? plans[i + 1].time() : m_track.driven.back().time;
            for (const TraceState& planned : plans[i].states) {
                if (planned.time > plans[i].time() && planned.time >= replaced - traceTimeTolerance)
                    break;
                const TraceState* driven = stateAt(m_track.driven, planned.time);
                const double gap = driven ? distance(driven->pose.position, planned.pose.position) : 0;
                if (gap > positionTolerance)
                    refuse("the plan of {:g} s is {:.3g} m from what was driven at {:g} s", plans[i].time(), gap,
                           planned.time);
            }
        }
    }

private:
    template <typename... Values>
    [[noreturn]] void refuse(fmt::format_string<Values...> problem, Values&&... values) const
    {
        throw std::invalid_argument(m_name + ": " + fmt::format(problem, std::forward<Values>(values)...));
    }

    const Track& m_track;
    std::string m_name;
};

std::string problemName(Id problem)
{
    return fmt::format("planning problem {}", problem);
}

void checkTrace(const Trace& trace, const Solution& solution, double dt)
{
    if (trace.tracks.size() < std::max<std::size_t>(solution.trajectories.size(), 1))
        throw std::invalid_argument("the trace needs a track for each of the solution's trajectories");
    for (std::size_t i = 0; i < trace.tracks.size(); ++i) {
        const Trajectory* trajectory = i < solution.trajectories.size() ? &solution.trajectories[i] : nullptr;
        const TrackCheck check(trace.tracks[i],
                               trajectory ? problemName(trajectory->problemId) : fmt::format("track {}", i));
        check.isReadable();
        if (trajectory)
            check.droveTheSolution(trace.frame, *trajectory, dt);
        check.droveEachPlan();
    }
}

Trace emptyTrace(const Scenario& scenario, Producer producer)
{
    return {.scenarioId = canonicalScenarioId(scenario.id),
            .scenarioFingerprint = scenario.fingerprint,
            .producer = std::move(producer)};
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

TraceWriter::TraceWriter(const Scenario& scenario, Producer producer)
    : m_dt(scenario.dt), m_header(outsideTrace(scenario, std::move(producer)))
{
}

void TraceWriter::addPlan(Id problem, const std::vector<VehicleState>& states, std::vector<Candidate> candidates)
{
    m_records[problem].plans.push_back({traceStatesOf(states, m_dt), std::move(candidates)});
}

Candidate TraceWriter::candidate(const std::vector<VehicleState>& states, std::optional<double> cost,
                                 std::string rejection) const
{
    return {traceStatesOf(states, m_dt), cost, rejection.empty(), std::move(rejection)};
}

void TraceWriter::setDriven(Id problem, const std::vector<VehicleState>& states)
{
    m_records[problem].driven = traceStatesOf(states, m_dt);
}

void TraceWriter::writeBeside(const std::filesystem::path& solutionPath) const
{
    writeFile(fileFor(readFile(solutionPath)));
}

void TraceWriter::writeWith(const Solution& solution, const std::filesystem::path& solutionPath) const
{
    const FileContent solutionFile{solutionPath, writeSolution(solution)};
    writeFiles(std::array{fileFor(solutionFile), solutionFile});
}

FileContent TraceWriter::fileFor(const FileContent& solutionFile) const
{
    const Solution solution = readSolution(solutionFile);
    for (const auto& [problem, record] : m_records)
        if (std::ranges::count(solution.trajectories, problem, &Trajectory::problemId) == 0)
            throw std::invalid_argument(problemName(problem) + ": it was recorded, but is not in the solution");

    Trace trace = m_header;
    trace.solutionFingerprint = solution.fingerprint;
    for (const Trajectory& trajectory : solution.trajectories) {
        if (trajectory.states.empty())
            throw std::invalid_argument(problemName(trajectory.problemId) +
                                        ": the solution holds inputs; a trace needs one of states");
        Track& track = addTrack(trace, trajectory);
        track.driven = traceStatesOf(trajectory.states, m_dt);
        if (const auto found = m_records.find(trajectory.problemId); found != m_records.end()) {
            track.plans = found->second.plans;
            track.driven = found->second.driven.value_or(track.driven);
        }
    }
    return {std::filesystem::path(solutionFile.path).replace_extension(".planning-trace.json"),
            writeTrace(trace, solution, m_dt)};
}

TraceStates traceStatesOf(const std::vector<VehicleState>& states, double dt)
{
    TraceStates result;
    result.reserve(states.size());
    for (const VehicleState& state : states)
        result.push_back({state.step * dt, state.pose(), state.travelSpeed()});
    return result;
}

Trace outsideTrace(const Scenario& scenario, Producer producer)
{
    if (producer.isEgoscope())
        throw std::invalid_argument("egoscope replaces the runs that name it as their producer; give your own name");
    return emptyTrace(scenario, std::move(producer));
}

Trace ownTrace(const Scenario& scenario)
{
    return emptyTrace(scenario, thisProgram());
}

Track& addTrack(Trace& trace, const Trajectory& trajectory)
{
    const Vehicle& body = trajectory.dynamics.vehicle();
    Track track{.vehicle = TraceVehicle{body.length, body.width, body.centreToRearAxle, std::string(body.name)}};
    if (!trace.tracks.empty())
        track.name = fmt::format("problem {}", trajectory.problemId);
    return trace.tracks.emplace_back(std::move(track));
}

std::string writeTrace(const Trace& trace, const Solution& solution, double dt)
{
    checkTrace(trace, solution, dt);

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
