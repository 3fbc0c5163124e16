#pragma once

#include "model/geometry/Point.h"

namespace egoscope {

/// Lateral force per load and radian of slip, for the tyre that all CommonRoad vehicles share.
constexpr double corneringStiffness = 21.92;

struct TyreContact {
    double load = 0; ///< Newtons.
    double slip = 0; ///< Longitudinal: 0 rolling freely, 1 locked.
    double slipAngle = 0;
    double camber = 0;
};

/// Newtons along (x) and across (y) the wheel, by Pacejka's 2002 magic formula for combined slip.
[[nodiscard]] Point tyreForce(const TyreContact& contact);

} // namespace egoscope
