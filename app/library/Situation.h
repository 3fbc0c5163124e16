#pragma once

#include "app/library/Profile.h"

namespace egoscope {

/// One that moves, and is no pedestrian or bicycle.
[[nodiscard]] bool isMotorVehicle(const Obstacle& obstacle);

/// Adds what the roads and the traffic show, since tags are often missing or wrong. The profile must have the ego's
/// speed and the duration.
void addSituation(const Scenario& scenario, Profile& profile);

} // namespace egoscope
