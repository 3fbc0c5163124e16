#include "app/tune/TunablePlanner.h"

#include "app/WeightsFile.h"
#include "app/runner/Attempt.h"
#include "app/runner/WeightsLoan.h"

#include <fmt/core.h>

namespace egoscope {

TunablePlanner::TunablePlanner(PlannerChoice planner) : m_planner(std::move(planner))
{
    m_planner.settings.candidates = 0;
    if (m_planner.outside)
        m_start = weightsOf(*m_planner.outside);
    else if (findPlanner(m_planner.name).usesSettings)
        m_start = m_planner.settings.weights.named();
    if (m_start.empty())
        throw InputError({.problem = fmt::format("the planner {} has no cost weights to tune", m_planner.name),
                          .remedy = "use lattice, or register an outside planner with a weights file"});

    if (m_planner.outside) {
        m_ownFile = readOwnWeights(m_planner.outside->weightsFile);
        return;
    }
    m_ownFile.bytes =
        fmt::format("# Weights for {}, from egoscope tune. Load them with --weights.\ncost_weights:\n", m_planner.name);
    for (const auto& [name, value] : m_start)
        m_ownFile.bytes += fmt::format("  {}: 0\n", name);
}

PlannerChoice TunablePlanner::with(const NamedValues& weights) const
{
    PlannerChoice planner = m_planner;
    if (planner.outside)
        planner.outside->changedWeights = changesBetween(weightsIn(m_ownFile), weights);
    else
        applyWeightsFile({{}, presetOf(weights)}, planner.settings.weights);
    return planner;
}

std::string TunablePlanner::presetOf(const NamedValues& weights) const
{
    return withWeights(m_ownFile, changesBetween(weightsIn(m_ownFile), weights));
}

} // namespace egoscope
