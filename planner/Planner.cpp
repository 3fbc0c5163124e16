#include "planner/Planner.h"

#include "planner/idm/Planners.h"
#include "planner/lattice/LatticePlanner.h"

namespace egoscope {

std::span<const BundledPlanner> bundledPlanners()
{
    static constexpr std::array planners{
        BundledPlanner{"lattice", "changes lanes, yields and overtakes to meet the goal", createLatticePlanner, true},
        BundledPlanner{"idm", "follows the lane toward the goal and keeps its distance", createIdmPlanner},
        BundledPlanner{"naive", "follows the lane and holds its speed, whatever is ahead", createNaivePlanner},
    };
    return planners;
}

Prediction predictionOf(const BundledPlanner& planner, const PlannerSettings& settings)
{
    return planner.usesSettings && settings.traffic == TrafficMode::Recorded ? settings.prediction
                                                                             : Prediction::ConstantVelocity;
}

const BundledPlanner& findPlanner(std::string_view name)
{
    std::vector<std::string_view> names;
    for (const BundledPlanner& planner : bundledPlanners()) {
        if (planner.name == name)
            return planner;
        names.push_back(planner.name);
    }
    throw InputError(unknownName("planner", name, names));
}

} // namespace egoscope
