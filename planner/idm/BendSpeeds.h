#pragma once

#include "model/geometry/Path.h"

namespace egoscope {

struct Cornering {
    double lateralAcceleration = 0;
    double braking = 0;
    double chord = 0; ///< Curvature is measured over this many metres either way.
    double curvatureRate = std::numeric_limits<double>::infinity(); ///< The most that steering gives, in 1/(m·s).
};

/// The speed at each station of a path from which every later bend can be taken, and steered into, after braking.
class BendSpeeds {
public:
    BendSpeeds(const Path& path, double from, const Cornering& cornering);

    [[nodiscard]] double at(double station) const;

private:
    double m_from;
    std::vector<double> m_speeds; ///< A metre apart.
};

} // namespace egoscope
