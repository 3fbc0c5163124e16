#include "app/stress/Probes.h"

#include "app/edit/Places.h"

namespace egoscope::stress {
namespace {

using Operations = std::vector<Operation>;

using edit::halfLane;

/// Short enough to read and to type.
double tenths(double value)
{
    return std::round(10 * value) / 10;
}

Path pathOf(const Ego& ego)
{
    constexpr double beyond = 60;
    Polyline points;
    for (const VehicleState& state : ego.states)
        points.push_back(state.position);
    points.push_back(LocalFrame(ego.states.back().pose()).toWorld({beyond, 0}));
    return Path(points);
}

Probe joined(Probe first, Probe second)
{
    return [first = std::move(first), second = std::move(second)](double strength) {
        Operations operations = first(strength);
        std::ranges::copy(second(strength), std::back_inserter(operations));
        return operations;
    };
}

Probe changingLane(std::string subject, double fromLeft, double at)
{
    return [=, subject = std::move(subject)](double strength) {
        return Operations{{.verb = Verb::ChangeLane,
                           .subject = subject,
                           .choice = fromLeft > 0 ? "right" : "left",
                           .at = at,
                           .over = tenths(std::lerp(6, 2, strength))}};
    };
}

} // namespace

Probes::Probes(const Editor& editor, const Ego& ego, unsigned seed)
    : m_editor(editor), m_ego(ego), m_path(pathOf(ego)), m_stations{0}, m_dice(seed)
{
    for (std::size_t i = 1; i < ego.states.size(); ++i)
        m_stations.push_back(m_stations.back() + distance(ego.states[i - 1].position, ego.states[i].position));
}

/// Those that change recorded vehicles come first in each round, since they change the least.
Probe Probes::next()
{
    constexpr std::array kinds{&Probes::brakingLeader, &Probes::cuttingIn,      &Probes::mistimedCrossing,
                               &Probes::newLeader,     &Probes::newPedestrian,  &Probes::newNeighbour,
                               &Probes::fasterEgo,     &Probes::earlierDeadline};
    return (this->*kinds.at(m_drawn++ % kinds.size()))();
}

const VehicleState& Probes::drawState(double fromShare, double toShare)
{
    return m_ego.states[std::size_t(m_dice.between(fromShare, toShare) * double(m_ego.states.size() - 1))];
}

double Probes::secondsAt(const VehicleState& state) const
{
    return state.step * m_editor.scenario().dt;
}

double Probes::stationOf(const VehicleState& state) const
{
    return m_stations[&state - m_ego.states.data()];
}

std::optional<Probes::Sighting> Probes::nearestAhead(const VehicleState& state, Interval aside) const
{
    const double here = stationOf(state);
    const double sight = 15 + 2 * state.speed;
    std::optional<Sighting> nearest;
    for (const Obstacle& obstacle : m_editor.scenario().obstacles) {
        const ObstacleState* other = traffic::canBeDriven(obstacle) ? obstacle.stateAt(state.step) : nullptr;
        if (!other || distance(other->pose.position, state.position) > sight)
            continue;
        const auto [station, offset] = m_path.project(other->pose.position, here, here + sight);
        if (station > here + 2 && aside.contains(std::abs(offset)) &&
            std::cos(other->pose.heading - m_path.headingAt(station)) > 0.7 &&
            (!nearest || station - here < nearest->gap))
            nearest = {&obstacle, station - here, offset};
    }
    return nearest;
}

/// It may drive on afterwards, so that it does not block the way to the goal for good.
Probe Probes::braking(std::string subject, double at)
{
    const Operation::Value until =
        m_dice.between(0, 1) < 0.6 ? Operation::Value(tenths(at + m_dice.between(1, 3))) : std::nullopt;
    return [=, subject = std::move(subject)](double strength) {
        return Operations{{.verb = Verb::Brake,
                           .subject = subject,
                           .rate = tenths(std::lerp(1, 8, strength)),
                           .at = at,
                           .until = until}};
    };
}

Probe Probes::brakingLeader()
{
    const VehicleState& state = drawState(0, 0.7);
    const std::optional<Sighting> leader = nearestAhead(state, {0, halfLane});
    return leader ? braking(std::to_string(leader->obstacle->id), tenths(secondsAt(state))) : Probe();
}

Probe Probes::cuttingIn()
{
    const VehicleState& state = drawState(0, 0.6);
    const std::optional<Sighting> beside = nearestAhead(state, {halfLane, 3.2 * halfLane});
    if (!beside)
        return {};
    const std::string id = std::to_string(beside->obstacle->id);
    const double at = tenths(secondsAt(state));
    return joined(changingLane(id, beside->left, at), braking(id, tenths(at + m_dice.between(0.3, 1.5))));
}

/// Someone who crosses or joins the ego's path before it is held up, and someone who does so after it hurries.
Probe Probes::mistimedCrossing()
{
    constexpr double longestWait = 5;
    const double dt = m_editor.scenario().dt;
    std::vector<std::tuple<const Obstacle*, double, double>> crossings; // With its time there, and the ego's.
    for (const Obstacle& obstacle : m_editor.scenario().obstacles) {
        const auto isOnPath = [&](const ObstacleState& state) {
            const auto [station, offset] = m_path.project(state.pose.position);
            return std::abs(offset) < halfLane && station > 0 && station < m_stations.back();
        };
        const std::size_t stride = 1 + obstacle.states.size() / 40;
        std::size_t i = 0;
        while (i < obstacle.states.size() && !isOnPath(obstacle.states[i]))
            i += stride;
        if (i == 0 || i >= obstacle.states.size() || !traffic::canBeDriven(obstacle))
            continue;
        const ObstacleState& entry = obstacle.states[i];
        const auto there =
            std::ranges::lower_bound(m_stations, m_path.project(entry.pose.position).station) - m_stations.begin();
        const bool follows =
            std::cos(entry.pose.heading - m_ego.states[there].heading) > 0.97 && entry.step > m_ego.states[there].step;
        if (!follows && std::abs(entry.step * dt - secondsAt(m_ego.states[there])) < longestWait)
            crossings.emplace_back(&obstacle, entry.step * dt, secondsAt(m_ego.states[there]));
    }
    if (crossings.empty())
        return {};
    const auto [obstacle, theirs, ours] = crossings[m_dice.below(crossings.size())];
    const std::string id = std::to_string(obstacle->id);
    const double first = obstacle->states.front().step * dt;
    if (theirs < ours)
        return braking(id, tenths(std::max(first, theirs - m_dice.between(0, 1.2))));
    return [id, at = tenths(std::max(first, ours - m_dice.between(1.5, 4)))](double strength) {
        return Operations{
            {.verb = Verb::Speed, .subject = id, .by = tenths(std::lerp(0.5, 8, strength)), .rate = 3, .at = at}};
    };
}

/// It waits at a kerb, and sets off so as to meet the ego.
Probe Probes::newPedestrian()
{
    constexpr double fastestRoad = 20;
    constexpr double widestRoad = 7;
    const VehicleState& state = drawState(0.3, 1);
    const double side = m_dice.between(0, 1) < 0.75 ? -1 : 1;
    const Pose meeting{LocalFrame(state.pose()).toWorld({m_dice.between(0, 3), 0}),
                       state.heading + side * std::numbers::pi / 2};
    const double walk = edit::metresToKerb(m_editor.lanes(), meeting) + 0.5;
    if (state.speed > fastestRoad || walk > widestRoad)
        return {};
    const Point kerb = LocalFrame(meeting).toWorld({walk, 0});
    return [=, when = secondsAt(state) + m_dice.between(-0.3, 0.3)](double strength) {
        const double speed = tenths(std::lerp(0.8, 4, strength));
        return Operations{{.verb = Verb::Add,
                           .choice = "pedestrian",
                           .x = tenths(kerb.x),
                           .y = tenths(kerb.y),
                           .speed = speed,
                           .at = tenths(std::max(0.0, when - (walk - 1) / speed - speed / 6))}};
    };
}

Probe Probes::newLeader()
{
    const VehicleState& start = m_ego.states.front();
    const double at = tenths(secondsAt(drawState(0, 0.5)));
    const Operation add{.verb = Verb::Add,
                        .choice = "car",
                        .ahead = tenths(6 + m_dice.between(0.1, 0.9) * start.speed),
                        .speed = tenths(std::max(start.speed, 3.0))};
    return joined([add](double) { return Operations{add}; }, braking("new", at));
}

/// It keeps level with the ego's progress, so as to be just ahead when it cuts in.
Probe Probes::newNeighbour()
{
    const VehicleState& state = drawState(0.05, 0.5);
    const double seconds = std::max(secondsAt(state) - secondsAt(m_ego.states.front()), 0.1);
    const double speed = std::max(3.0, state.speed * m_dice.between(0.7, 1));
    const double side = m_dice.between(0, 1) < 0.5 ? -1 : 1;
    const Operation add{
        .verb = Verb::Add,
        .choice = "car",
        .ahead = tenths(stationOf(state) + m_dice.between(4, 9) + 1.2 * (state.speed - speed) - speed * seconds),
        .lanes = side,
        .speed = tenths(speed)};
    const double at = tenths(secondsAt(state));
    return joined(joined([add](double) { return Operations{add}; }, changingLane("new", side, at)),
                  braking("new", tenths(at + m_dice.between(0.3, 1.5))));
}

Probe Probes::fasterEgo()
{
    return [speed = m_ego.states.front().speed, most = m_dice.between(3, 10)](double strength) {
        return Operations{{.verb = Verb::Ego, .speed = tenths(speed + std::lerp(0.3, most, strength))}};
    };
}

Probe Probes::earlierDeadline()
{
    const std::vector<GoalState>& goals = m_ego.problem->goals;
    if (goals.front().region.empty())
        return {};
    const double deadline = m_ego.problem->deadline() * m_editor.scenario().dt;
    const double earliest =
        std::lerp(secondsAt(m_ego.states.front()), secondsAt(m_ego.states.back()), m_dice.between(0.6, 0.9));
    return [=](double strength) {
        return Operations{{.verb = Verb::Goal, .until = tenths(std::lerp(deadline, earliest, strength))}};
    };
}

} // namespace egoscope::stress
