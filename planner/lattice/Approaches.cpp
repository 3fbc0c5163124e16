#include "planner/lattice/Approaches.h"

#include "planner/lattice/FreeRoute.h"

namespace egoscope::lattice {
namespace {

constexpr std::size_t maxWays = 5;
constexpr double longestLine = 60'000;
constexpr double spareMetres = 25;

double secondsUntil(const PlanningTask& task, TimeStep step)
{
    return std::clamp(step - task.problem.initial.step, 0, maxRunSteps) * task.scenario.dt;
}

/// How far the ego gets, with some speed to spare, by the time that the last goal has been open for a while.
double cruisingRange(const PlanningTask& task, const Forecast& forecast)
{
    double seconds = task.problem.goals.empty() ? longestStayInGoal : 0;
    double speed = cruiseSpeed(task);
    const LocalFrame ego(task.problem.initial.pose);
    for (const Body& body : forecast.at(forecast.now())) // It may have to keep ahead of a follower.
        if (const Point place = ego.toLocal(body.box.centre()); place.x < 0 && std::abs(place.y) < 2 - place.x / 5)
            speed = std::max(speed, std::min(ego.vectorToLocal(body.velocity).x, task.dynamics.vehicle().speeds.high));
    for (const GoalState& goal : task.problem.goals) {
        seconds = std::max(seconds, std::min(secondsUntil(task, goal.steps.last),
                                             secondsUntil(task, goal.steps.first) + longestStayInGoal));
        speed = std::max(speed, goal.speed ? std::min(goal.speed->low, task.dynamics.vehicle().speeds.high) : 0);
    }
    return std::min(longestLine, spareMetres + (speed + 4) * (seconds + safeSeconds));
}

} // namespace

Approaches::Approaches(const PlanningTask& task, const Forecast& forecast)
    : m_task(task), m_forecast(forecast), m_road(task.scenario), m_cruisingRange(cruisingRange(task, forecast))
{
    // Ways that part only after a goal are alike.
    const auto add = [this](Way way) {
        const auto isAlike = [&](const Way& other) {
            const std::span lanes =
                std::span(other.lanes).first(other.lanesToGoal > 0 ? other.lanesToGoal : other.lanes.size());
            return (way.lanesToGoal == 0 || way.goal == other.goal) && lanes.size() <= way.lanes.size() &&
                   std::ranges::equal(lanes, std::span(way.lanes).first(lanes.size()));
        };
        if (!way.lanes.empty() && m_ways.size() < maxWays && std::ranges::none_of(m_ways, isAlike))
            m_ways.push_back(std::move(way));
    };
    std::vector<Way> ways = findWays(task.lanes, task.problem, m_cruisingRange, Links::Inferred);
    std::ranges::stable_partition(ways, [&](const Way& way) { // Goals that brisk driving reaches in time come first.
        const double seconds = way.lanesToGoal > 0 ? secondsUntil(task, way.goal->steps.last) : 0;
        return way.lanesToGoal > 0 && way.length <= seconds * (std::abs(task.problem.initial.speed) + 2 * seconds);
    });
    for (const Way& way : ways)
        if (way.lanesToGoal > 0)
            add(withoutChanges(way));
    std::ranges::for_each(ways, add);

    for (const Way& way : m_ways)
        m_outlines.emplace_back(&way, LineStyle::Lane);
    if (!m_ways.empty())
        m_outlines.emplace_back(m_ways.data(), LineStyle::Racing);
    // A goal that is a few lengths away, perhaps in a junction, is best reached directly.
    constexpr double near = 15;
    const bool isNear = std::ranges::any_of(task.problem.goals, [&](const GoalState& goal) {
        return !goal.region.empty() &&
               distance(boundsOf(goal.region).centre(), task.problem.initial.pose.position) < near;
    });
    m_outlines.emplace(isNear && !m_ways.empty() ? m_outlines.begin() + 1 : m_outlines.end(), nullptr, LineStyle::Free);
    m_built.resize(m_outlines.size());
}

CostedApproach& Approaches::operator[](std::size_t index)
{
    if (!m_built[index]) {
        const auto [way, style] = m_outlines[index];
        const Route route = way ? routeAlong(*way, m_task.problem.initial, m_cruisingRange)
                                : freeRoute(m_task.problem, m_task.dynamics.vehicle(), m_cruisingRange);
        double length = m_cruisingRange;
        if (route.goalStations) {
            const double furthest =
                m_task.dynamics.vehicle().speeds.high * secondsUntil(m_task, m_task.problem.deadline());
            const double toGoal = std::min({route.goalStations->low - route.startStation, furthest, longestLine});
            length = std::max(length, toGoal + 2 * spareMetres + 2 * safeSeconds * cruiseSpeed(m_task));
        }
        m_built[index] =
            std::make_unique<CostedApproach>(m_task, m_forecast, Corridor(m_task, m_road, route, length, style));
    }
    return *m_built[index];
}

std::optional<Choice> Approaches::choose()
{
    const TimeStep step = m_task.problem.initial.step;
    std::optional<Choice> best;
    const auto attempt = [&](CostedApproach& costed, bool isPersistent) {
        Choice choice{&costed, search(costed.approach, costed.costing, {step, *costed.approach.start, isPersistent})};
        if (!best || choice.result.isBetterThan(best->result))
            best = choice;
        return choice;
    };
    const auto isSolved = [&] { return best && best->result.reach >= Reach::OnTheWay; };

    std::vector<Choice> promising;
    for (std::size_t index = 0; index < size() && !isSolved(); ++index) {
        CostedApproach& costed = (*this)[index];
        Approach& approach = costed.approach;
        if (!approach.start || (best && approach.corridor.style() == LineStyle::Free && !approach.isDrivable()))
            continue;
        Choice choice = attempt(costed, false);
        if (!isSolved() && approach.aim.stopLingering()) {
            costed.pace(step, approach.start->along);
            choice = attempt(costed, false);
        }
        if (!isSolved() && approach.isDrivable())
            promising.push_back(std::move(choice));
    }

    constexpr std::size_t mostPromising = 2;
    std::ranges::stable_sort(promising, &SearchResult::isBetterThan, &Choice::result);
    for (const Choice& choice : std::span(promising).first(std::min(promising.size(), mostPromising)))
        if (!isSolved())
            attempt(*choice.costed, true);
    return best;
}

} // namespace egoscope::lattice
