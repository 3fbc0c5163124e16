#pragma once

#include "planner/lattice/Search.h"

namespace egoscope::lattice {

/// An approach with the costing that belongs to it.
struct CostedApproach {
    CostedApproach(const PlanningTask& task, const Forecast& forecast, Corridor corridor)
        : approach(task, forecast, std::move(corridor)), costing(approach)
    {
    }

    /// Sets the pacing anew, from a state at a step.
    void pace(TimeStep step, const CurvePoint& along)
    {
        approach.aim.pace(step, along);
        costing.updatePacing();
    }

    Approach approach;
    Costing costing;
};

struct Choice {
    CostedApproach* costed;
    SearchResult result;
};

/// The approaches worth trying for a task, the most natural first. Each is built when it is first asked for. The task
/// and the forecast must outlive it.
class Approaches {
public:
    Approaches(const PlanningTask& task, const Forecast& forecast);

    [[nodiscard]] std::size_t size() const { return m_built.size(); }
    [[nodiscard]] bool hasWayToGoal() const { return !m_ways.empty() && m_ways.front().lanesToGoal > 0; }
    [[nodiscard]] CostedApproach& operator[](std::size_t index);

    /// Searches each briefly from the start until one leads to a goal, and failing that the most promising at length.
    /// None when the ego faces across every line.
    [[nodiscard]] std::optional<Choice> choose();

private:
    const PlanningTask& m_task;
    const Forecast& m_forecast;
    RoadSections m_road;
    double m_cruisingRange;
    std::vector<Way> m_ways;
    std::vector<std::pair<const Way*, LineStyle>> m_outlines;
    std::vector<std::unique_ptr<CostedApproach>> m_built;
};

} // namespace egoscope::lattice
