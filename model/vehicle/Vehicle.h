#pragma once

#include "model/geometry/Shape.h"
#include "model/scene/Ranges.h"

#include <optional>
#include <string_view>

namespace egoscope {

/// The numbers are those of a benchmark id.
enum class VehicleType { FordEscort = 1, Bmw320i = 2, VwVanagon = 3, Truck = 4 };

enum class VehicleModel { PointMass, KinematicSingleTrack, SingleTrack, MultiBody, KinematicTrailer };

/// Parameters of one axle in the multi-body model.
struct Axle {
    double track;
    double rollInertia;
    double springRate;
    double damping;
    double torsionStiffness;
    double camberPerTravel; ///< rad/m
    double brakeShare;
    double driveShare;
};

/// Masses, inertias and suspension, for the models that have tyre forces.
struct Chassis {
    double mass;
    double sprungMass;
    double axleMass;
    double sprungHeight; ///< Of the sprung mass's centre of gravity.
    double rollInertia;
    double pitchInertia;
    double yawInertia;
    double tyreSpringRate;
    double tyreLateralCompliance;
    Axle front;
    Axle rear;
};

/// The parameters published with the CommonRoad vehicle models (Althoff and Würsching, 2020), in SI units.
struct Vehicle {
    std::string_view name;
    double length;
    double width;
    double centreToFrontAxle;
    double centreToRearAxle;
    double maxSteeringAngle;
    double maxSteeringRate;
    Interval speeds;
    double switchingSpeed; ///< Above it engine power, not grip, limits the acceleration.
    double maxAcceleration;
    std::optional<Chassis> chassis; ///< None is published for the truck.

    [[nodiscard]] double wheelbase() const { return centreToFrontAxle + centreToRearAxle; }
    [[nodiscard]] double rearAxleToFront() const { return centreToRearAxle + length / 2; }
    [[nodiscard]] Rectangle footprint(Pose centre) const { return {length, width, centre.position, centre.heading}; }
    [[nodiscard]] Point rearAxle(Pose centre) const
    {
        return centre.position - centreToRearAxle * direction(centre.heading);
    }
    [[nodiscard]] Point centreFromRearAxle(Pose axle) const
    {
        return axle.position + centreToRearAxle * direction(axle.heading);
    }

    /// The accelerations that the vehicle can produce at a speed: limited by grip, by power and by its speed range.
    [[nodiscard]] Interval accelerationsAt(double speed) const;

    /// The steering rates that it can produce at a steering angle: none further into the lock.
    [[nodiscard]] Interval steeringRatesAt(double steeringAngle) const;
};

[[nodiscard]] const Vehicle& vehicleOf(VehicleType type);

/// `PM`, `KS`, `ST`, `MB` or `KST`.
[[nodiscard]] std::string_view abbreviation(VehicleModel model);
[[nodiscard]] std::optional<VehicleModel> modelFromAbbreviation(std::string_view text);

} // namespace egoscope
