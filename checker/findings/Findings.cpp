#include "checker/findings/Findings.h"

#include "checker/checks/Outcome.h"
#include "checker/findings/Kinds.h"

namespace egoscope {

std::vector<Finding> findingsOf(const Scenario& scenario, std::span<const Ego> egos)
{
    const ObstacleTable table(scenario.obstacles, stepsOf(egos));
    const LaneletGraph graph(scenario);
    std::vector<Ego> steady;
    std::vector<LaneLocator> locators;
    std::vector<std::vector<LaneVisit>> visits;
    for (const Ego& ego : egos) {
        steady.push_back(steadied(ego));
        locators.emplace_back(graph, ego);
        visits.push_back(visitsOf(locators.back(), steady.back()));
    }
    const auto indexOf = [&steady](const Ego& ego) { return &ego - steady.data(); };

    std::vector<Finding> findings;
    const auto add = [&findings](std::string_view kind, std::span<const Ego> of, const auto& find) {
        for (Evidence& evidence : gather(of, find))
            findings.push_back({kind, std::move(evidence)});
    };
    add("swept_contact", egos, [&](const Ego& ego) { return findSweptContacts(scenario, table, ego); });
    add("speed_range", steady, findSpeedsOutOfRange);
    add("steering_range", steady, findSteeringOutOfRange);
    add("unphysical_state", steady, findUnphysicalStates);
    add("red_light", steady, [&](const Ego& ego) { return findRedLights(scenario, ego, visits[indexOf(ego)]); });
    add("speed_limit", steady, [&](const Ego& ego) { return findSpeeding(ego, visits[indexOf(ego)]); });
    add("wrong_way", steady, [&](const Ego& ego) { return findWrongWay(locators[indexOf(ego)], ego); });
    std::ranges::stable_sort(findings, {}, [](const Finding& finding) { return finding.evidence.steps->first; });
    return findings;
}

} // namespace egoscope
