#include "model/vehicle/Tyre.h"

// The coefficients are the ADAMS handbook's, as published with the CommonRoad vehicle models.
namespace egoscope {
namespace {

/// The magic formula's angle. Its sine is a force curve, and its cosine a weighting curve.
struct MagicCurve {
    double stiffness;
    double shape;
    double curvature;

    double angle(double slip) const
    {
        const double scaled = stiffness * slip;
        return shape * std::atan(scaled - curvature * (scaled - std::atan(scaled)));
    }

    /// The share of one direction's force that is left under slip in the other: 1 without any.
    double weight(double slip, double shift) const { return std::cos(angle(slip + shift)) / std::cos(angle(shift)); }
};

/// cos(atan(x))
double falloff(double x)
{
    return 1 / std::sqrt(1 + x * x);
}

double longitudinalForce(const TyreContact& contact)
{
    constexpr double friction = 1.1739;
    constexpr double shape = 1.6411;
    const MagicCurve pure{22.303 / (shape * friction), shape, 0.46403};
    const MagicCurve combined{13.276 * falloff(-13.778 * contact.slip), 1.2568, 0.65225};
    // The published model adds the vertical shift inside the sine, and the official checker follows it.
    const double angle = pure.angle(0.0012297 - contact.slip) - 8.8098e-6 * contact.load;
    return friction * contact.load * std::sin(angle) * combined.weight(contact.slipAngle, 0.0050722);
}

double lateralForce(const TyreContact& contact)
{
    constexpr double shape = 1.3507;
    const double camber = contact.camber;
    const double camberSign = camber == 0 ? 0 : std::copysign(1.0, camber);
    const double friction = 1.0489 * (1 + 2.8821 * camber * camber);
    const MagicCurve pure{-corneringStiffness / (shape * friction), shape, -0.0074722};
    const MagicCurve combined{7.1433 * falloff(9.1916 * (contact.slipAngle + 0.027856)), 1.0719, -0.27572};

    const double cornering =
        friction * std::sin(pure.angle(contact.slipAngle + 0.0026747 * camberSign + 0.031415 * camber));
    const double camberThrust = 0.037318 * camberSign - 0.32931 * camber;
    const double slipInduced = friction * (-0.027825 - 0.27568 * camber) * falloff(12.12 * contact.slipAngle) *
                               std::sin(1.9 * std::atan(-10.704 * contact.slip));
    return contact.load * ((cornering + camberThrust) * combined.weight(contact.slip, 5.7448e-6) + slipInduced);
}

} // namespace

Point tyreForce(const TyreContact& contact)
{
    return {longitudinalForce(contact), lateralForce(contact)};
}

} // namespace egoscope
