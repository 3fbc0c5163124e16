#pragma once

#include "model/scene/Ranges.h"

namespace egoscope {

/// The state of an ego in any vehicle model. Members that its model lacks are zero.
struct VehicleState {
    TimeStep step = 0;
    Point position;     ///< Of the centre, in every model.
    double heading = 0; ///< For a point mass, that of its velocity.
    double speed = 0;   ///< Signed. For the multi-body model, the part along the heading.
    double steeringAngle = 0;
    double yawRate = 0;             ///< ST and MB
    double slipAngle = 0;           ///< ST
    double lateralSpeed = 0;        ///< MB
    double hitchAngle = 0;          ///< KST
    std::vector<double> suspension; ///< MB: its remaining 22 values, indexed by `Suspension`.

    [[nodiscard]] Pose pose() const { return {position, heading}; }

    /// The speed that goals judge: the norm for PM and MB, signed otherwise.
    [[nodiscard]] double travelSpeed() const { return suspension.empty() ? speed : norm({speed, lateralSpeed}); }

    [[nodiscard]] Point velocity() const
    {
        return LocalFrame({{}, heading + slipAngle}).toWorld({speed, lateralSpeed});
    }

    /// For a point mass.
    void setVelocity(Point vector)
    {
        heading = headingOf(vector);
        speed = norm(vector);
    }
};

/// Indices into `VehicleState::suspension`. Each axle has a block that starts at `FrontAxle` or `RearAxle`.
struct Suspension {
    enum Body {
        Roll,
        RollRate,
        Pitch,
        PitchRate,
        Drop,
        DropRate,
        FrontAxle,
        RearAxle = FrontAxle + 8,
        Count = RearAxle + 8
    };
    enum AxleOffset { AxleRoll, AxleRollRate, LateralSpeed, AxleDrop, AxleDropRate, LeftSpin, RightSpin, LateralShift };
};

/// An input that is held for one step. A point mass is driven by `planar` alone, every other model by the other two.
struct VehicleInput {
    TimeStep step = 0;
    double steeringRate = 0;
    double acceleration = 0;
    Point planar; ///< m/s² along the world's axes.
};

} // namespace egoscope
