#include "planner/idm/Idm.h"

#include <algorithm>
#include <cmath>

namespace egoscope {

double Idm::acceleration(double speed, double desiredSpeed, std::optional<Leader> leader) const
{
    constexpr double smallest = 1e-2; // Keeps both quotients finite.
    double share = 1 - std::pow(std::max(speed, 0.0) / std::max(desiredSpeed, smallest), exponent);
    if (leader) {
        const double approach = speed * (speed - leader->speed) / (2 * std::sqrt(maxAcceleration * comfortableBraking));
        const double desiredGap = standstillGap + std::max(0.0, speed * timeHeadway + approach);
        share -= std::pow(desiredGap / std::max(leader->gap, smallest), 2);
    }
    return maxAcceleration * share;
}

} // namespace egoscope
