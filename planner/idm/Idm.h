#pragma once

#include <optional>

namespace egoscope {

struct Leader {
    double gap = 0; ///< Bumper to bumper, in metres.
    double speed = 0;
};

/// The intelligent driver model (Treiber, Hennecke and Helbing, 2000).
struct Idm {
    double maxAcceleration = 1.5;    ///< a
    double comfortableBraking = 2.0; ///< b
    double timeHeadway = 1.5;        ///< T
    double standstillGap = 2.0;      ///< s0
    double exponent = 4;             ///< δ

    /// a·(1 − (v/v0)^δ − (s*/gap)²), with s* = s0 + max(0, v·T + v·Δv / (2·√(a·b))). It has no lower bound.
    [[nodiscard]] double acceleration(double speed, double desiredSpeed, std::optional<Leader> leader) const;
};

} // namespace egoscope
