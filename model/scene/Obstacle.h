#pragma once

#include "model/geometry/Shape.h"
#include "model/scene/Ranges.h"

#include <optional>
#include <string>

namespace egoscope {

enum class ObstacleRole { Static, Dynamic, Environment, Phantom };

/// An uncertain value is held as its middle, beside its spread where that changes the area covered.
struct ObstacleState {
    TimeStep step = 0;
    Pose pose;
    std::optional<double> speed;
    std::optional<double> acceleration;
    double hitchAngle = 0;
    double headingSpread = 0; ///< Width of the heading interval.
    Region positionRegion;    ///< Empty when the position is exact.

    bool operator==(const ObstacleState&) const = default;
};

/// Part of a set-based prediction, in world coordinates.
struct Occupancy {
    StepRange steps;
    Region region;

    bool operator==(const Occupancy&) const = default;
};

/// The lights and horn that are on.
struct SignalState {
    StepRange steps;
    std::vector<std::string> active; ///< `brakingLights`, `indicatorLeft`, ...

    bool operator==(const SignalState&) const = default;
};

/// One rigid piece of an obstacle.
struct BodyPart {
    Shape shape;
    double pivotAhead = 0;  ///< Metres from the state's position to where the piece is attached, along the heading.
    double centreAhead = 0; ///< Metres from there to the piece's centre, along its own heading.
    bool isTrailer = false; ///< A trailer turns by the state's hitch angle too.

    bool operator==(const BodyPart&) const = default;
};

struct Obstacle {
    Id id = 0;
    ObstacleRole role = ObstacleRole::Static;
    std::string type; ///< `car`, `pedestrian`, `building`, ...
    std::vector<BodyPart> body;
    std::vector<ObstacleState> states; ///< By step, the initial one included. Steps may be skipped or repeated.
    std::vector<Occupancy> occupancies;
    std::vector<SignalState> signalStates;
    bool wasListedOutOfOrder = false;    ///< Whether the file has `states` in another order.
    std::vector<TimeStep> unplacedSteps; ///< Of states with no position, as in a curvilinear frame.

    /// Environment and phantom obstacles are drawn but never collided with.
    [[nodiscard]] bool isSolid() const { return role == ObstacleRole::Static || role == ObstacleRole::Dynamic; }

    /// Static and environment obstacles have one state, which holds at every step.
    [[nodiscard]] bool isFixed() const { return role == ObstacleRole::Static || role == ObstacleRole::Environment; }

    /// From the first to the last state or occupancy; every step for a fixed obstacle.
    [[nodiscard]] StepRange lifetime() const;

    /// The first state at `step`, or null.
    [[nodiscard]] const ObstacleState* stateAt(TimeStep step) const;

    /// Of one of `states`, in m/s: its speed along its heading, or else its movement to a neighbouring state.
    [[nodiscard]] Point velocityOf(const ObstacleState& state, double dt) const;

    /// That movement alone, whatever speed and heading the state claims.
    [[nodiscard]] Point movementOf(const ObstacleState& state, double dt) const;

    /// The area covered in a state. An uncertain state covers one rectangle around all that it allows.
    [[nodiscard]] Region footprint(const ObstacleState& state) const;

    /// All that is covered at `step`; empty when the obstacle is absent then.
    [[nodiscard]] Region regionAt(TimeStep step) const;

    bool operator==(const Obstacle&) const = default;
};

} // namespace egoscope
