#include "checker/measures/Comfort.h"

namespace egoscope {

// The recorded steering angle and yaw rate are not used: a point mass has neither, and many planners write zeros.
Comfort comfortOf(std::span<const VehicleState> states, double dt)
{
    const auto signedSpeed = [](const VehicleState& state) { return std::copysign(state.travelSpeed(), state.speed); };
    Comfort comfort;
    for (std::size_t i = 0; i + 1 < states.size(); ++i) {
        const VehicleState& from = states[i];
        const VehicleState& to = states[i + 1];
        const double duration = (to.step - from.step) * dt;
        const double acceleration = (signedSpeed(to) - signedSpeed(from)) / duration;
        if (i > 0) {
            const double betweenMiddles = (to.step - states[i - 1].step) * dt / 2;
            comfort.jerk.push_back({from.step, (acceleration - comfort.acceleration.back().value) / betweenMiddles});
        }
        comfort.acceleration.push_back({from.step, acceleration});

        // The velocity's change across its own direction, which is nil for a stop or a reversal.
        const double meanSpeed = (std::abs(from.travelSpeed()) + std::abs(to.travelSpeed())) / 2;
        const double turn = meanSpeed > 0 ? cross(from.velocity(), to.velocity()) / meanSpeed : 0;
        comfort.lateralAcceleration.push_back({from.step, (from.speed < 0 ? -turn : turn) / duration});
    }
    return comfort;
}

} // namespace egoscope
