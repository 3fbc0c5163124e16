#pragma once

#include "model/scene/Scenario.h"

namespace egoscope {

/// CommonRoad has no names, so an imported scenario lists those of its entities in its `source`.
struct EntityName {
    std::string name;
    Id id = 0;              ///< Of an obstacle or a planning problem.
    double centreAhead = 0; ///< Metres from its reference point.
};

void appendEntityNames(Scenario& scenario, std::span<const EntityName> entities);

/// None when the scenario lists no such name.
[[nodiscard]] std::optional<EntityName> entityNamed(const Scenario& scenario, std::string_view name);

} // namespace egoscope
