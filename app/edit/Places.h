#pragma once

#include "app/edit/Draft.h"

/// The places that operations name. Each throws an `Objection` for one that the map does not have.
namespace egoscope::edit {

constexpr double halfLane = 1.75;

[[nodiscard]] const Lane& laneNamed(const Setting& setting, double id);

/// The lane for vehicles that a point is in or beside. Where several overlap, the one that runs most like `heading`.
[[nodiscard]] const Lane& laneNear(const Setting& setting, Point point, std::optional<double> heading);

/// The pose some metres along a line from its start.
[[nodiscard]] Pose poseAhead(const traffic::Line& line, double metres);

/// The same along the ego's route, or back along its lane.
[[nodiscard]] Pose poseAheadOfEgo(const Setting& setting, const PlanningProblem& problem, double metres);

struct LanePlace {
    const Lane* lane = nullptr;
    Pose pose; ///< On its centre line.
};

/// By the operation's point or lanelet, or else `origin`, and then its `lanes` to the side. A place by lanelet keeps
/// `halfLength` metres from its ends.
[[nodiscard]] LanePlace lanePlaceOf(const Setting& setting, const Operation& operation, std::optional<Pose> origin,
                                    double halfLength);

/// The same, with the ego's route as what `ahead` goes along.
[[nodiscard]] LanePlace lanePlaceOf(const Setting& setting, const Operation& operation, double halfLength);

/// That pose moved by the operation's `left` and turned to its `heading`. A point with a heading is taken as it is.
[[nodiscard]] Pose adjusted(Pose onLane, const Operation& operation);

/// How far ahead of a pose the lanes for vehicles end. They may begin a few metres away.
[[nodiscard]] double metresToKerb(const LaneletGraph& graph, Pose from);

/// A line moved sideways.
[[nodiscard]] traffic::Line offsetLine(const traffic::Line& line, double left);

/// The lanes that branch off at the next fork ahead of a pose, from its own lane and then from those beside it.
struct Branch {
    const Lane* lane = nullptr;
    Turn turn = Turn::Straight;
};
[[nodiscard]] std::vector<Branch> branchesAhead(const LaneletGraph& graph, Pose pose);

} // namespace egoscope::edit
