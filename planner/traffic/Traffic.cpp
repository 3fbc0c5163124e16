#include "planner/traffic/Traffic.h"

#include "model/io/Rounding.h"

namespace egoscope::traffic {
namespace {

void round(ObstacleState& state)
{
    state.pose = rounded(state.pose);
    for (std::optional<double>* value : {&state.speed, &state.acceleration})
        if (*value)
            *value = rounded(**value);
}

/// Whether the first, with `headway` seconds of its travel kept free before it, touches the second.
bool touch(const Obstacle& first, const Body& body, const ObstacleState& state, const Body& otherBody,
           const ObstacleState& otherState, double headway, double dt)
{
    const double extra = headway > 0 ? headway * (1 + speedOf(first, state, dt)) : 0;
    return otherBody.touches(otherBody.at(otherState.pose), body.at(state.pose, extra));
}

} // namespace

Traffic::Traffic(const Scenario& map, const LaneletGraph& lanes, std::span<const Obstacle> recorded)
    : m_recorded(recorded),
      m_crowd{lanes, Signals(map), map.dt, {recorded.begin(), recorded.end()}, {recorded.begin(), recorded.end()}},
      m_members(recorded.size())
{
    for (const Obstacle& obstacle : recorded)
        if (canBeDriven(obstacle))
            m_lastRecordedStep = std::max(m_lastRecordedStep, obstacle.states.back().step);
}

std::size_t Traffic::add(Obstacle obstacle)
{
    std::vector<ObstacleState> states = std::move(obstacle.states);
    m_crowd.bodies.emplace_back(obstacle);
    m_crowd.obstacles.push_back(std::move(obstacle));
    m_members.emplace_back();
    replace(m_members.size() - 1, -lastPossibleStep, std::move(states));
    return m_members.size() - 1;
}

void Traffic::replace(std::size_t who, TimeStep from, std::vector<ObstacleState> states)
{
    Obstacle& obstacle = m_crowd.obstacles[who];
    std::erase_if(obstacle.states, [from](const ObstacleState& state) { return state.step >= from; });
    std::ranges::for_each(states, round);
    std::ranges::move(states, std::back_inserter(obstacle.states));
    if (obstacle.isFixed())
        m_crowd.bodies[who] = Body(obstacle);
    Member& member = m_members[who];
    member.changedFrom = std::min(member.changedFrom.value_or(from), from);
    member.version = ++m_version;
    if (std::ranges::count(m_unsettled, who) == 0)
        m_unsettled.push_back(who);
}

void Traffic::drive(std::size_t who, const Intent& intent, TimeStep last)
{
    std::vector<ObstacleState> states = traffic::drive(m_crowd, who, intent, last);
    const bool keepsStart = intent.start == startAt(m_crowd.obstacles[who], intent.start.step, m_crowd.dt);
    if (keepsStart)
        states.erase(states.begin());
    replace(who, intent.start.step + (keepsStart ? 1 : 0), std::move(states));
}

void Traffic::keepTo(std::size_t who, const Obstacle& model, StepRange steps)
{
    constexpr double beyond = 30;
    ObstacleState start = startAt(m_crowd.obstacles[who], steps.first, m_crowd.dt);
    Recording recording(model, m_crowd.lanes, m_crowd.dt, beyond);
    const double station =
        recording.path().project(start.pose.position, 0, recording.stationAt(start.step) + beyond).station;
    drive(who, keepingTo(std::move(recording), std::move(start), station), steps.last);
}

std::optional<TimeStep> Traffic::firstNewTouch(std::size_t who, std::size_t other, double headway) const
{
    const Obstacle& first = m_crowd.obstacles[who];
    const Obstacle& second = m_crowd.obstacles[other];
    const Body& body = m_crowd.bodies[who];
    const Body& otherBody = m_crowd.bodies[other];
    const auto wasRecorded = [&](TimeStep step) {
        const ObstacleState* state = who < m_recorded.size() ? m_recorded[who].stateAt(step) : nullptr;
        const ObstacleState* otherState = other < m_recorded.size() ? m_recorded[other].stateAt(step) : nullptr;
        return state && otherState &&
               touch(m_recorded[who], body, *state, second.isFixed() ? Body(m_recorded[other]) : otherBody, *otherState,
                     headway, m_crowd.dt);
    };
    const double reach = body.radius + otherBody.radius + headway * (1 + kindOf(first.type).topSpeed);
    auto otherState = second.states.begin();
    for (const ObstacleState& state : first.states) {
        while (!second.isFixed() && otherState != second.states.end() && otherState->step < state.step)
            ++otherState;
        if (otherState == second.states.end())
            break;
        const Point gap = state.pose.position - otherState->pose.position;
        if ((second.isFixed() || otherState->step == state.step) && dot(gap, gap) < reach * reach &&
            touch(first, body, state, otherBody, *otherState, headway, m_crowd.dt) && !wasRecorded(state.step))
            return state.step;
    }
    return std::nullopt;
}

bool Traffic::mayYield(std::size_t who, std::size_t to) const
{
    constexpr int mostTimes = 4;
    const Member& member = m_members[who];
    return canBeDriven(m_crowd.obstacles[who]) && !member.isUnyielding && member.timesYielded < mostTimes &&
           member.version < m_members[to].version;
}

/// `changed` was driven knowing of `other`, or could not be, so it is up to `other`.
std::optional<std::pair<std::size_t, TimeStep>> Traffic::whoYields(std::size_t changed, std::size_t other) const
{
    constexpr double headway = 0.3;
    if (other == changed || !mayYield(other, changed))
        return std::nullopt;
    const std::optional<TimeStep> step = firstNewTouch(other, changed, headway);
    return step ? std::optional(std::pair(other, *step)) : std::nullopt;
}

void Traffic::makeRoom(StepRange steps)
{
    constexpr double warningSeconds = 5;
    for (Member& member : m_members)
        member.timesYielded = 0;
    while (!m_unsettled.empty()) {
        const std::size_t changed = m_unsettled.front();
        m_unsettled.erase(m_unsettled.begin());
        for (std::size_t other = 0; other < m_members.size(); ++other) {
            const auto yielding = whoYields(changed, other);
            if (!yielding || yielding->second <= steps.first || yielding->second > steps.last)
                continue;
            ++m_members[other].timesYielded;
            const Obstacle& model = m_crowd.obstacles[other];
            const TimeStep from = std::max(steps.first, yielding->second - m_crowd.stepsIn(warningSeconds));
            keepTo(other, model, {from, std::min(steps.last, std::max(m_lastRecordedStep, model.states.back().step))});
        }
    }
}

std::optional<Contact> Traffic::newContact() const
{
    for (std::size_t who = 0; who < m_members.size(); ++who) {
        for (std::size_t other = 0; m_members[who].changedFrom && other < m_members.size(); ++other) {
            if (other == who || !m_crowd.obstacles[other].isSolid())
                continue;
            const bool isSwapped = m_crowd.obstacles[who].isFixed();
            if (const std::optional<TimeStep> step =
                    isSwapped ? firstNewTouch(other, who, 0) : firstNewTouch(who, other, 0))
                return Contact{who, other, *step};
        }
    }
    return std::nullopt;
}

} // namespace egoscope::traffic
