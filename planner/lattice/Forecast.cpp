#include "planner/lattice/Forecast.h"

#include "model/geometry/Overlap.h"

namespace egoscope::lattice {
namespace {

constexpr Bounds everywhere{{-10 * largestNumber, -10 * largestNumber}, {10 * largestNumber, 10 * largestNumber}};

Body movedFor(Body body, double seconds)
{
    body.shift = seconds * body.velocity;
    body.box = {{body.box.centre() + body.shift, body.box.frame().ahead()}, body.box.halfSize()};
    return body;
}

} // namespace

bool Body::touches(const Box& other) const
{
    if (!box.overlaps(other))
        return false;
    return !shape ||
           overlaps(Box({other.centre() - shift, other.frame().ahead()}, other.halfSize()).rectangle(), *shape);
}

Forecast::Forecast(const PlanningTask& task)
    : m_task(task), m_hasFixedObstacles(std::ranges::count(task.traffic, ObstacleRole::Static, &Obstacle::role) > 0)
{
    observe(task.problem.initial.step);
    if (isGuessing() || task.problem.goals.empty())
        return;
    const TimeStep opening =
        std::ranges::min(task.problem.goals, {}, [](const GoalState& goal) { return goal.steps.first; }).steps.first;
    std::vector<TimeStep> ends;
    for (const Obstacle& obstacle : task.traffic)
        if (const TimeStep end = obstacle.lifetime().last;
            !obstacle.isFixed() && end >= opening && std::ranges::count(ends, end) == 0)
            ends.push_back(end);
    for (const TimeStep end : ends) {
        for (Body& body : recordedAt(end)) {
            body.endedAt = end;
            if (body.obstacle->lifetime().last == end)
                m_ended.push_back(body);
        }
    }
}

void Forecast::observe(TimeStep now)
{
    m_now = now;
    if (isGuessing())
        m_present = recordedAt(now);
}

TimeStep Forecast::certainUntil() const
{
    constexpr double certainSeconds = 2;
    return isGuessing() ? m_now + TimeStep(std::min(std::ceil(certainSeconds / m_task.scenario.dt), 1e6))
                        : std::numeric_limits<TimeStep>::max();
}

double Forecast::certaintyAt(TimeStep step) const
{
    constexpr double guessSeconds = 6;
    return isGuessing() ? std::pow(std::max(0.0, 1 - (step - m_now) * m_task.scenario.dt / guessSeconds), 2) : 1;
}

bool Forecast::isParked(const Obstacle& obstacle) const
{
    constexpr double noise = 0.5;
    return obstacle.isFixed() ||
           (!isGuessing() && obstacle.occupancies.empty() &&
            distance(obstacle.states.front().pose.position, obstacle.states.back().pose.position) < noise);
}

std::vector<Body> Forecast::at(TimeStep step) const
{
    const double dt = m_task.scenario.dt;
    std::vector<Body> bodies = isGuessing() ? std::vector<Body>() : recordedAt(step);
    const bool counts = certaintyAt(step) > 0;
    for (const Body& body : m_present)
        if (counts || body.obstacle->isFixed())
            bodies.push_back(movedFor(body, (step - m_now) * dt));
    for (const Body& body : m_ended)
        if (step > *body.endedAt && (step - 1 - *body.endedAt) * dt < aftermathSeconds)
            bodies.push_back(movedFor(body, (step - *body.endedAt) * dt));
    return bodies;
}

std::vector<Body> Forecast::recordedAt(TimeStep step) const
{
    const std::vector<const Footprint*> footprints = m_task.obstacles.near(step, everywhere);
    std::vector<Body> bodies;
    bodies.reserve(footprints.size());
    for (const Footprint* footprint : footprints) {
        const auto* rectangle = std::get_if<Rectangle>(&footprint->shape);
        const Box box = rectangle ? Box(*rectangle)
                                  : Box({footprint->bounds.centre(), Point{1, 0}}, 0.5 * footprint->bounds.size());
        bodies.push_back({box, norm(box.halfSize()), velocityOf(*footprint, step), footprint->obstacle,
                          rectangle ? nullptr : &footprint->shape});
    }
    return bodies;
}

/// From the latest state up to `step`. One with no speed and no state before it could only be told from the future.
Point Forecast::velocityOf(const Footprint& footprint, TimeStep step) const
{
    const Obstacle& obstacle = *footprint.obstacle;
    const ObstacleState* state = footprint.state;
    if (!state) {
        const auto later = std::ranges::upper_bound(obstacle.states, step, {}, &ObstacleState::step);
        state = later == obstacle.states.begin() ? nullptr : &*(later - 1);
    }
    return state && (state->speed || obstacle.stateAt(state->step - 1))
               ? obstacle.velocityOf(*state, m_task.scenario.dt)
               : Point{};
}

} // namespace egoscope::lattice
