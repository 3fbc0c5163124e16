#pragma once

#include "model/geometry/Box.h"
#include "model/road/LaneletGraph.h"
#include "model/road/Signals.h"

namespace egoscope::traffic {

/// An obstacle's outline, worked out once.
struct Body {
    explicit Body(const Obstacle& obstacle);

    Bounds bounds;     ///< In its own frame.
    double radius = 0; ///< About its position.
    Region fixed;      ///< What it covers, if it never moves.

    /// The box around it at a pose, made longer at the front.
    [[nodiscard]] Box at(const LocalFrame& frame, double extraAhead = 0) const;
    [[nodiscard]] Box at(Pose pose, double extraAhead = 0) const { return at(LocalFrame(pose), extraAhead); }

    /// Whether a box touches it where it stands, if it is fixed, and otherwise in the box `own`.
    [[nodiscard]] bool touches(const Box& own, const Box& other) const;
};

/// A map, which must outlive it, and everyone on it.
struct Crowd {
    const LaneletGraph& lanes;
    Signals signals;
    double dt = 0;
    std::vector<Obstacle> obstacles;
    std::vector<Body> bodies; ///< Of each of those.

    [[nodiscard]] TimeStep stepsIn(double seconds) const { return TimeStep(std::max(1.0, std::round(seconds / dt))); }
};

} // namespace egoscope::traffic
