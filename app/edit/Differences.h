#pragma once

#include "model/scene/Scenario.h"

namespace egoscope {

/// The first step at which one could see that two trajectories differ: by 10 cm, 0.3 m/s or 0.05 rad, or by one of
/// them being absent.
[[nodiscard]] std::optional<TimeStep> firstVisibleChange(const Obstacle& before, const Obstacle& after, double dt);

struct Difference {
    std::string_view element; ///< `obstacle`, `ego`, `goal`, `lanelet`, `sign`, `light`, `intersection` or `scenario`.
    std::optional<Id> id;
    std::string_view change;      ///< `added`, `removed` or `changed`.
    std::string text;             ///< One line.
    std::optional<TimeStep> step; ///< At which a changed trajectory first differs.
};

/// All that differs but for the id, the author, the source and the date. Elements are paired by id.
[[nodiscard]] std::vector<Difference> differencesBetween(const Scenario& before, const Scenario& after);

/// `lanelet 3, steps 40..60, 0..5 m/s`
[[nodiscard]] std::string describe(const GoalState& goal);

} // namespace egoscope
