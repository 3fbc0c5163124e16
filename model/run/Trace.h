#pragma once

#include "model/Version.h"
#include "model/scene/Ranges.h"

#include <optional>
#include <string_view>

namespace egoscope {

constexpr std::string_view traceSchema = "drawtonomy-planning-trace-v1";

struct TraceState {
    double time = 0; ///< Seconds.
    Pose pose;       ///< Of the centre or the rear axle: see `Trace::frame`.
    std::optional<double> speed;
};

/// Never empty, and strictly ascending in time.
using TraceStates = std::vector<TraceState>;

using NamedValues = std::vector<std::pair<std::string, double>>;

struct Candidate {
    TraceStates states;
    std::optional<double> cost;
    bool feasible = true;
    std::string reason;
    std::string kind;       ///< How it was made, such as `cruise`.
    NamedValues terms;      ///< The parts of the cost, weighted.
    std::string rejectedBy; ///< The limit that it broke, or `obstacle`.
    std::optional<Id> obstacleId;
};

/// What the planner intended in one cycle.
struct TracePlan {
    TraceStates states;
    std::vector<Candidate> candidates; ///< The best first.

    [[nodiscard]] double time() const { return states.front().time; }
};

struct TraceVehicle {
    double length = 0;
    double width = 0;
    std::optional<double> rearAxleToCentre;
    std::string type;
};

struct Track {
    std::optional<std::string> name; ///< None for the ego.
    std::optional<TraceVehicle> vehicle;
    TraceStates driven;
    std::vector<TracePlan> plans; ///< One or more, by time.
    std::string failure;          ///< Why the planner found no way to the goal.

    /// The latest plan issued at or before `time`, or null.
    [[nodiscard]] const TracePlan* planAt(double time) const;
};

enum class TraceFrame { Centre, RearAxle };

/// The planner that made a trace, and its settings.
struct TracePlanner {
    std::string name;
    std::string prediction;
    NamedValues weights;
};

/// A planner's record of its cycles. Text members are empty when the file has none.
struct Trace {
    std::string scenarioId;
    std::string scenarioFingerprint;
    std::string solutionFingerprint;
    Producer producer;
    TraceFrame frame = TraceFrame::Centre;
    std::vector<Track> tracks; ///< One or more.
    TracePlanner planner;
};

/// Two times in a trace that differ by no more than this, in seconds, are the same.
constexpr double traceTimeTolerance = 1e-6;

/// The state at `time`, or null.
[[nodiscard]] const TraceState* stateAt(const TraceStates& states, double time);

} // namespace egoscope
