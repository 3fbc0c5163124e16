#pragma once

#include "checker/ObstacleTable.h"
#include "checker/measures/Drive.h"
#include "model/run/Verdict.h"

/// One function for each kind of finding. Where it does not say otherwise, the ego must be `steadied`.
namespace egoscope {

/// For the ego as it is recorded. The table must hold its steps.
[[nodiscard]] std::vector<Evidence> findSweptContacts(const Scenario& scenario, const ObstacleTable& table,
                                                      const Ego& ego);

[[nodiscard]] std::vector<Evidence> findSpeedsOutOfRange(const Ego& ego);
[[nodiscard]] std::vector<Evidence> findSteeringOutOfRange(const Ego& ego);
[[nodiscard]] std::vector<Evidence> findUnphysicalStates(const Ego& ego);

[[nodiscard]] std::vector<Evidence> findRedLights(const Scenario& scenario, const Ego& ego,
                                                  std::span<const LaneVisit> visits);
[[nodiscard]] std::vector<Evidence> findSpeeding(const Ego& ego, std::span<const LaneVisit> visits);
[[nodiscard]] std::vector<Evidence> findWrongWay(const LaneLocator& locator, const Ego& ego);

} // namespace egoscope
