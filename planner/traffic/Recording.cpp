#include "planner/traffic/Recording.h"

#include "planner/traffic/RoadUsers.h"

namespace egoscope::traffic {
namespace {

constexpr double joinLength = 25;

Pose turnedRound(Pose pose)
{
    return {pose.position, pose.heading + std::numbers::pi};
}

/// The points that follow a pose along the lanes, or else straight on for someone on foot.
Polyline beyondPose(Pose pose, const std::optional<Line>& line, bool isOnFoot, double length)
{
    if (!line)
        return {pose.position, pose.position + (isOnFoot ? length : 0.01) * direction(pose.heading)};
    return joining(pose, *line, joinLength, std::min(length, line->path.length() - line->start - 1));
}

std::optional<Line> reversed(const std::optional<Line>& line)
{
    if (!line)
        return std::nullopt;
    return Line{Path({line->path.points().rbegin(), line->path.points().rend()}), line->path.length() - line->start};
}

} // namespace

bool canBeDriven(const Obstacle& obstacle)
{
    return obstacle.role == ObstacleRole::Dynamic && !obstacle.states.empty() && obstacle.occupancies.empty() &&
           obstacle.unplacedSteps.empty();
}

const ObstacleState& stateBy(const Obstacle& obstacle, TimeStep step)
{
    const auto later = std::ranges::upper_bound(obstacle.states, step, {}, &ObstacleState::step);
    return later == obstacle.states.begin() ? *later : *(later - 1);
}

double speedOf(const Obstacle& obstacle, const ObstacleState& state, double dt)
{
    return std::max(0.0, dot(obstacle.velocityOf(state, dt), direction(state.pose.heading)));
}

ObstacleState startAt(const Obstacle& obstacle, TimeStep step, double dt)
{
    ObstacleState start = stateBy(obstacle, step);
    start.speed = speedOf(obstacle, start, dt);
    const double slack = kindOf(obstacle.type).maxBraking * dt / 2; // From the mean of a step to its end.
    const auto speedsUpTo = [&](TimeStep end) {
        const ObstacleState* state = obstacle.stateAt(end - 1) ? obstacle.stateAt(end) : nullptr;
        const double mean = state ? norm(obstacle.movementOf(*state, dt)) : 0;
        return state ? std::optional(Interval{mean - slack, mean + slack}) : std::nullopt;
    };
    // A first step may be a jump from rest, so the second counts there.
    const std::optional<Interval> next = speedsUpTo(start.step + 1);
    const std::optional<Interval> known = speedsUpTo(start.step + (obstacle.stateAt(start.step - 1) ? 0 : 2));
    if (known && (!next || !next->contains(*start.speed)))
        start.speed = known->clamp(*start.speed);
    return start;
}

Recording::Recording(const Obstacle& obstacle, const LaneletGraph& graph, double dt, double beyond)
    : m_dt(dt), m_path({obstacle.states.front().pose.position})
{
    const bool isOnFoot = kindOf(obstacle.type).isOnFoot();
    const Pose first = obstacle.states.front().pose;
    Polyline points = beyondPose(
        turnedRound(first), isOnFoot ? std::nullopt : reversed(lineThrough(graph, first, beyond, 0)), isOnFoot, beyond);
    std::ranges::reverse(points);

    // A position counts once it is well ahead of the last, since those of a standing vehicle jitter.
    constexpr double spacing = 0.5;
    double station = Path(points).length();
    for (const ObstacleState& state : obstacle.states) {
        const Point move = state.pose.position - points.back();
        double ahead = isOnFoot ? norm(move) : std::max(0.0, dot(move, direction(state.pose.heading)));
        if (ahead > spacing) {
            points.push_back(state.pose.position);
            station += norm(move);
            ahead = 0;
        }
        if (!m_steps.empty() && m_steps.back() == state.step)
            continue;
        m_steps.push_back(state.step);
        m_stations.push_back(std::max(station + ahead, m_stations.empty() ? 0 : m_stations.back()));
    }

    const Pose last{points.back(), obstacle.states.back().pose.heading};
    const Polyline onward =
        beyondPose(last, isOnFoot ? std::nullopt : lineThrough(graph, last, 0, beyond), isOnFoot, beyond);
    points.insert(points.end(), onward.begin(), onward.end());
    m_path = Path(points);
    const auto stepsASecond = TimeStep(std::ceil(1 / dt));
    for (const TimeStep step : m_steps) {
        m_topSpeed = std::max(m_topSpeed, speedAt(step));
        m_hardestBraking =
            std::max(m_hardestBraking, (speedAt(step) - speedAt(step + stepsASecond)) / (stepsASecond * dt));
    }
}

double Recording::stationAt(TimeStep step) const
{
    const TimeStep within = std::clamp(step, m_steps.front(), m_steps.back());
    const auto next = std::size_t(std::ranges::lower_bound(m_steps, within) - m_steps.begin());
    if (step != within)
        return m_stations[next] + speedAt(within) * (step - within) * m_dt;
    if (m_steps[next] == step)
        return m_stations[next];
    return std::lerp(m_stations[next - 1], m_stations[next],
                     double(step - m_steps[next - 1]) / (m_steps[next] - m_steps[next - 1]));
}

double Recording::speedToStayBehind(TimeStep step, double station, double braking) const
{
    double speed = m_topSpeed + 0.5;
    for (int seconds = 1; braking * (seconds - 1) < speed; ++seconds) {
        const double room = std::max(0.0, stationAt(step + TimeStep(std::round(seconds / m_dt))) - station);
        const double shed = braking * seconds;
        speed = std::min(speed, 2 * room > shed * seconds ? room / seconds + shed / 2 : std::sqrt(2 * braking * room));
    }
    return speed;
}

double Recording::speedAt(TimeStep step) const
{
    constexpr double seconds = 0.25;
    const auto reach = TimeStep(std::max(1.0, seconds / m_dt));
    const TimeStep within = std::clamp(step, m_steps.front(), m_steps.back());
    const StepRange around{std::max(within - reach, m_steps.front()), std::min(within + reach, m_steps.back())};
    return (stationAt(around.last) - stationAt(around.first)) / (std::max(around.last - around.first, 1) * m_dt);
}

} // namespace egoscope::traffic
