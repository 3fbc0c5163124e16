#pragma once

#include "model/Version.h"
#include "model/geometry/Point.h"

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

struct Candidate {
    TraceStates states;
    std::optional<double> cost;
    bool feasible = true;
    std::string reason;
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

    /// The latest plan issued at or before `time`, or null.
    [[nodiscard]] const TracePlan* planAt(double time) const;
};

enum class TraceFrame { Centre, RearAxle };

/// A planner's record of its cycles. Text members are empty when the file has none.
struct Trace {
    std::string scenarioId;
    std::string scenarioFingerprint;
    std::string solutionFingerprint;
    Producer producer;
    TraceFrame frame = TraceFrame::Centre;
    std::vector<Track> tracks; ///< One or more.
};

/// Two times in a trace that differ by no more than this, in seconds, are the same.
constexpr double traceTimeTolerance = 1e-6;

/// The state at `time`, or null.
[[nodiscard]] const TraceState* stateAt(const TraceStates& states, double time);

} // namespace egoscope
