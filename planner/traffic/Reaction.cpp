#include "planner/traffic/Reaction.h"

#include "planner/Planner.h"

namespace egoscope::traffic {

Reaction::Reaction(const Scenario& scenario, const LaneletGraph& lanes, Obstacle ego)
    : m_scenario(scenario), m_traffic(scenario, lanes, scenario.obstacles), m_ego(m_traffic.add(std::move(ego)))
{
    m_traffic.setUnyielding(m_ego);
}

void Reaction::respondTo(std::vector<ObstacleState> plan)
{
    const StepRange steps{plan.front().step, plan.front().step + stepsInPlan(m_scenario.dt)};
    while (plan.back().step < steps.last) { // A plan ends at its goal, but the ego would not stop dead there.
        const ObstacleState last = plan.back();
        plan.push_back({last.step + 1,
                        {LocalFrame(last.pose).toWorld({*last.speed * m_scenario.dt, 0}), last.pose.heading},
                        last.speed});
    }
    m_traffic.replace(m_ego, steps.first, std::move(plan));
    driveOn(steps);
}

std::vector<Obstacle> Reaction::finish(TimeStep last) &&
{
    m_traffic.replace(m_ego, last + 1, {});
    driveOn({last, lastPossibleStep});
    std::vector<Obstacle> obstacles = std::move(m_traffic).takeObstacles();
    obstacles.pop_back();
    return obstacles;
}

void Reaction::driveOn(StepRange steps)
{
    // One step more, so that whoever has no state after the present one is known to have left.
    steps.last = std::min(steps.last + 1, m_traffic.lastRecordedStep());
    for (std::size_t who = 0; who < m_ego; ++who)
        if (m_traffic.changedFrom(who) && obstacles()[who].states.back().step > steps.first)
            m_traffic.keepTo(who, m_scenario.obstacles[who], steps);
    m_traffic.makeRoom(steps);
}

} // namespace egoscope::traffic
