#include "app/edit/Manoeuvres.h"

#include "app/edit/Places.h"
#include "checker/checks/Outcome.h"

#include <fmt/format.h>

namespace egoscope::edit {
namespace {

using namespace traffic;

/// Whether any of its states from a step on passes a test.
bool ever(const Obstacle& obstacle, TimeStep from, const std::function<bool(const ObstacleState&)>& test)
{
    from = std::min(from, obstacle.states.back().step);
    return std::ranges::any_of(obstacle.states,
                               [&](const ObstacleState& state) { return state.step >= from && test(state); });
}

/// Whatever is not bound to lanes moves as a whole.
void shiftRigidly(Draft& draft, const Operation& operation, const Obstacle& obstacle)
{
    if (operation.heading && !obstacle.isFixed())
        throw Objection("only a fixed obstacle can be turned", "leave out heading");
    const ObstacleState& state = stateBy(obstacle, draft.stepAt(operation.at.value_or(0)));
    const Pose from{boundsOf(obstacle.footprint(state)).centre(), state.pose.heading};
    Pose to{LocalFrame(from).toWorld({operation.ahead.value_or(0), 0}), from.heading};
    if (operation.x)
        to.position = {*operation.x, *operation.y};
    if (operation.lanelet || operation.lanes)
        to = lanePlaceOf(draft, operation, to, 0).pose;
    const Point move = LocalFrame(to).toWorld({0, operation.left.value_or(0)}) - from.position;
    std::vector<ObstacleState> states = obstacle.states;
    for (ObstacleState& moved : states) {
        moved.pose = {moved.pose.position + move,
                      obstacle.isFixed() ? operation.heading.value_or(to.heading) : moved.pose.heading};
        moved.positionRegion.clear();
        moved.headingSpread = 0;
    }
    draft.start = draft.scenario.steps().first;
    draft.traffic.replace(*draft.subject, -lastPossibleStep, std::move(states));
    draft.traffic.setUnyielding(*draft.subject);
}

/// One operation on a recorded road user. Each starts from the intent to keep to its recording, and alters that.
class Manoeuvre {
public:
    Manoeuvre(Draft& draft, const Operation& operation, const Obstacle& obstacle)
        : m_draft(draft), m_operation(operation), m_obstacle(obstacle), m_name(describe(obstacle)),
          m_kind(kindOf(obstacle.type)), m_dt(draft.scenario.dt), m_step(stepOf(operation.at)), m_reach(reach()),
          m_recording(obstacle, draft.lanes(), m_dt, m_reach),
          m_intent(keepingFrom(operation.verb == Verb::Shift ? m_recording.steps().first : m_step))
    {
    }

    void carryOut()
    {
        const Verb verb = m_operation.verb;
        if (m_kind.isOnFoot() && verb != Verb::Delay && verb != Verb::Speed && verb != Verb::Brake)
            throw Objection(m_name + " does not drive in lanes", "use shift, delay, speed or brake");
        switch (verb) {
        case Verb::Reroute:
            reroute();
            break;
        case Verb::Shift:
            shift();
            break;
        case Verb::Delay:
            delay();
            break;
        case Verb::Speed:
            changeSpeed();
            break;
        case Verb::CutIn:
            cutIn();
            break;
        case Verb::ChangeLane:
            changeLane();
            break;
        case Verb::Brake:
            brake();
            break;
        default:
            behave();
        }
        m_draft.start = m_intent.start.step;
        if (verb == Verb::Delay && !m_operation.at)
            m_draft.traffic.replace(*m_draft.subject, -lastPossibleStep, {m_intent.start});
        m_draft.traffic.drive(*m_draft.subject, m_intent, m_draft.traffic.lastRecordedStep());
    }

private:
    TimeStep stepOf(Operation::Value seconds) const
    {
        const StepRange life = m_obstacle.lifetime();
        const TimeStep step = seconds ? m_draft.stepAt(*seconds) : life.first;
        if (!life.contains(step) || (step == life.last && m_operation.verb != Verb::Shift))
            throw Objection(fmt::format("{} is there only from {} s to {} s", m_name, m_draft.secondsAt(life.first),
                                        m_draft.secondsAt(life.last)),
                            "choose a time before the last");
        return stateBy(m_obstacle, step).step;
    }

    /// More metres than the operation can take it beyond its recording.
    double reach() const
    {
        double fastest = std::max(townSpeed, m_operation.to.value_or(0));
        for (const ObstacleState& state : m_obstacle.states)
            fastest = std::max(fastest, speedOf(m_obstacle, state, m_dt));
        const double seconds = (m_draft.traffic.lastRecordedStep() - m_obstacle.states.front().step) * m_dt;
        const double by = std::abs(m_operation.by.value_or(0));
        constexpr double furthest = 50'000;
        return std::min(furthest, 50 + std::abs(m_operation.ahead.value_or(0)) + (fastest + by) * (seconds + by));
    }

    Intent keepingFrom(TimeStep step, TimeStep delay = 0) const
    {
        return keepingTo(m_recording, startAt(m_obstacle, step, m_dt), m_recording.stationAt(step), delay);
    }

    double startSpeed() const { return *m_intent.start.speed; }

    void expect(TimeStep from, std::function<bool(const ObstacleState&, double speed)> test, std::string problem,
                std::string_view remedy)
    {
        m_draft.checkEffect = [=, dt = m_dt, test = std::move(test),
                               problem = std::move(problem)](const Obstacle& edited) {
            if (!ever(edited, from,
                      [&](const ObstacleState& state) { return test(state, speedOf(edited, state, dt)); }))
                throw Objection(problem, remedy);
        };
    }

    void refuseRateAbove(double limit) const
    {
        if (m_operation.rate > limit)
            throw Objection(fmt::format("{} cannot change its speed by more than {} m/s²", m_name, limit),
                            "lower rate");
    }

    /// For a driver that finds its own pace.
    void cruise(double speed, const Style& style)
    {
        m_intent.style = style;
        m_intent.style.idm.maxAcceleration = std::min(style.idm.maxAcceleration, m_kind.maxAcceleration);
        m_intent.wantedSpeed = [speed](TimeStep, double) { return speed; };
        m_intent.rate.reset();
    }

    void reroute()
    {
        const Pose pose = m_intent.start.pose;
        const Lane& target = m_operation.lanelet ? laneNamed(m_draft, *m_operation.lanelet)
                                                 : laneNear(m_draft, {*m_operation.x, *m_operation.y}, {});
        const PlanningProblem errand{.initial = {.pose = pose},
                                     .goals = {{.region = {target.polygon}, .lanelets = {target.lanelet->id}}}};
        const Way way = findWays(m_draft.lanes(), errand, m_reach, Links::Inferred).front();
        if (way.lanesToGoal == 0)
            throw Objection(fmt::format("no lanes lead {} to lanelet {}", m_name, target.lanelet->id),
                            "choose one that lies ahead of it");
        m_intent.line = lineAlong(way, pose, startSpeed());
        Style style = recordedStyle;
        style.cornering = Style().cornering;
        cruise(std::max(m_recording.topSpeed(), std::min(townSpeed, m_kind.usualTopSpeed)), style);
        m_intent.leavingStep = lastPossibleStep;
        m_intent.leavingDistance = 0;
        expect(
            m_step,
            [path = m_recording.path()](const ObstacleState& state, double) {
                return std::abs(path.project(state.pose.position).offset) > 1;
            },
            m_name + " goes that way already, or does not get to the turn before the traffic ends",
            "choose another way, or raise its speed first");
    }

    void shift()
    {
        const double recorded = m_recording.stationAt(m_step);
        Line line{m_recording.path(), recorded + m_operation.ahead.value_or(0)};
        const Pose origin = poseAhead({line.path, recorded}, m_operation.ahead.value_or(0));
        if (m_operation.x || m_operation.lanelet || m_operation.lanes) {
            const Pose place = lanePlaceOf(m_draft, m_operation, origin, m_kind.length / 2).pose;
            const auto [station, offset] = line.path.project(place.position);
            const bool isOnOwnPath = std::abs(offset) < 1 &&
                                     std::cos(place.heading - line.path.headingAt(station)) > 0.9 && !m_operation.lanes;
            line =
                isOnOwnPath ? Line{line.path, station} : lineThrough(m_draft.lanes(), place, m_reach, m_reach).value();
        }
        line = offsetLine(line, m_operation.left.value_or(0));
        const Point wanted = line.path.pointAt(line.start);
        line.start -= recorded - m_recording.stationAt(m_recording.steps().first);
        if (line.start < 0)
            throw Objection(m_name + " would have to start before the road begins",
                            "choose a place further ahead, or an earlier at");
        m_intent.start = {m_intent.start.step, poseOn(line.path, {line.start}), startSpeed(),
                          m_intent.start.acceleration};
        m_intent.line = std::move(line);
        m_intent.leavingDistance =
            std::min(m_intent.leavingDistance, m_intent.line.path.length() - m_intent.line.start - m_kind.length / 2);
        const double tolerance = 0.5 + distance(wanted, stateBy(m_obstacle, m_step).pose.position) / 4;
        expect(
            m_step,
            [wanted, tolerance, step = m_step](const ObstacleState& state, double) {
                return state.step == step && distance(state.pose.position, wanted) < tolerance;
            },
            "traffic keeps " + m_name + " from getting there in time", "choose an earlier at");
    }

    void delay()
    {
        const TimeStep steps = m_draft.stepAt(*m_operation.by);
        m_intent = keepingFrom(m_step, steps);
        if (!m_operation.at) {
            // The schema wants those who are there at the start to stay so.
            const TimeStep beginning = m_draft.scenario.steps().first;
            const TimeStep first = m_step == beginning ? beginning : std::max(beginning, m_step + steps);
            const double station =
                Interval{std::min(m_kind.length / 2, m_intent.line.start), m_recording.path().length()}.clamp(
                    m_recording.stationAt(first - steps));
            m_intent = keepingTo(m_recording,
                                 {first, poseOn(m_recording.path(), {station}), m_recording.speedAt(first - steps)},
                                 station, steps);
        }
        const auto isNearerToWanted = [recording = m_recording, steps](const ObstacleState& state, double) {
            const auto gapTo = [&](TimeStep step) {
                return distance(state.pose.position, recording.path().pointAt(recording.stationAt(step)));
            };
            return gapTo(state.step - steps) + 0.05 < gapTo(state.step) / 2;
        };
        expect(m_intent.start.step + m_draft.stepAt(1), isNearerToWanted,
               fmt::format("{} cannot {} that much time", m_name, steps > 0 ? "lose" : "gain"), "make by smaller");
    }

    void changeSpeed()
    {
        const auto wanted = [recording = m_recording, to = m_operation.to, by = m_operation.by](TimeStep step, double) {
            return to ? *to : std::max(0.0, recording.speedAt(step) + *by);
        };
        const double target = wanted(m_step, 0);
        const double present = startSpeed();
        const double change = std::abs(m_operation.by ? target - m_recording.speedAt(m_step) : target - present);
        if (target > m_kind.topSpeed)
            throw Objection(fmt::format("{} cannot go faster than {} m/s", m_name, m_kind.topSpeed),
                            "choose a lower speed");
        refuseRateAbove(target > present ? m_kind.maxAcceleration : m_kind.maxBraking);
        const double rate = m_operation.rate.value_or(2);
        const double tolerance = std::min(change / 2, std::max(0.5, change / 10));
        m_intent.wantedSpeed = wanted;
        m_intent.rate = rate;
        m_intent.choosesLanes = !m_kind.isOnFoot() && target > present;
        if (!m_operation.at)
            m_intent.start.speed = target;
        expect(
            m_step + m_draft.stepAt(1),
            [wanted, tolerance,
             sign = m_operation.by.value_or(target - present) > 0 ? 1 : -1](const ObstacleState& state, double speed) {
                return sign * (wanted(state.step, 0) - speed) <= tolerance;
            },
            "traffic, a bend, a red light or the end of its recording keeps " + m_name + " from that speed",
            "make the change smaller, sooner or at a higher rate, or remove the vehicle ahead");
    }

    void moveTo(Line line)
    {
        const double gap = std::abs(line.path.project(m_intent.start.pose.position).offset);
        expect(
            m_step,
            [path = line.path, gap](const ObstacleState& state, double) {
                return std::abs(path.project(state.pose.position).offset) < gap / 2;
            },
            m_name + " does not get into that lane before it stops or the traffic ends",
            "choose an earlier at, or a shorter over");
        m_intent.line = std::move(line);
        m_intent.joinSeconds = m_operation.over.value_or(3);
        m_intent.style.cornering = m_kind.maxLateralAcceleration;
        m_intent.leavingDistance =
            std::min(m_intent.leavingDistance, m_intent.line.path.length() - m_intent.line.start - m_kind.length / 2);
    }

    void cutIn()
    {
        constexpr Interval nextLane{1.5, 6.5};
        Line line = m_draft.egoLine(m_draft.problemOf(m_operation), m_reach);
        const Pose pose = m_intent.start.pose;
        const auto [station, offset] = line.path.project(pose.position);
        if (!nextLane.contains(std::abs(offset)) || std::cos(pose.heading - line.path.headingAt(station)) < 0.8 ||
            station > line.path.length())
            throw Objection(
                fmt::format("at {} s {} is not in a lane beside the ego's", m_draft.secondsAt(m_step), m_name),
                "choose another vehicle or time, or use change-lane");
        moveTo({std::move(line.path), station});
    }

    void changeLane()
    {
        const Pose place =
            lanePlaceOf(m_draft, {.lanes = m_operation.choice == "left" ? 1 : -1}, m_intent.start.pose, 0).pose;
        moveTo(lineThrough(m_draft.lanes(), place, m_kind.length, m_reach).value());
    }

    void brake()
    {
        refuseRateAbove(m_kind.maxBraking);
        const double from = startSpeed();
        const double rate = m_operation.rate.value();
        const TimeStep release = m_operation.until ? m_draft.stepAt(*m_operation.until) : lastPossibleStep;
        const auto after = [&](TimeStep step) {
            return std::max(m_operation.to.value_or(0), from - rate * (step - m_step) * m_dt);
        };
        const double lowest = after(release);
        if (from < lowest + 0.1)
            throw Objection(fmt::format("at {} s {} does only {:.1f} m/s", m_draft.secondsAt(m_step), m_name, from),
                            "choose another vehicle or time");
        m_intent.rate = std::max(rate, *m_intent.rate);
        m_intent.wantedSpeed = [=, dt = m_dt, start = m_step, resuming = m_kind.maxAcceleration / 2,
                                catchingUp = m_intent.wantedSpeed](TimeStep step, double driven) {
            return step < release ? std::max(lowest, from - rate * (step + 1 - start) * dt)
                                  : std::min(catchingUp(step, driven), lowest + resuming * (step + 1 - release) * dt);
        };
        expect(
            m_step + 1,
            [expected = std::max(lowest, after(m_recording.steps().last))](const ObstacleState&, double speed) {
                return speed < expected + 0.1;
            },
            m_name + " leaves the map before it has slowed down", "choose an earlier at, or a higher rate");
    }

    void behave()
    {
        Style style = *std::ranges::find(styles(), m_operation.choice, &Style::name);
        if (m_kind.type != "car")
            style.idm.standstillGap = m_kind.usualDriver.standstillGap;
        // A hasty preset never makes a driver slower than it was, nor a careful one faster.
        const Lane* lane = laneAt(m_draft.lanes(), m_intent.start.pose);
        const double recorded = m_recording.topSpeed() > 2 ? m_recording.topSpeed() : townSpeed;
        const double limit = std::min(lane ? lane->lanelet->speedLimit.value_or(recorded) : recorded,
                                      std::max(recorded, m_kind.usualTopSpeed));
        const double usual = style.speedFactor == 1  ? limit
                             : style.speedFactor > 1 ? std::max(limit, recorded)
                                                     : std::min(limit, recorded);
        cruise(style.speedFactor * usual, style);
        m_intent.choosesLanes = true;
    }

    Draft& m_draft;
    const Operation& m_operation;
    const Obstacle& m_obstacle;
    std::string m_name;
    const Kind& m_kind;
    double m_dt;
    TimeStep m_step; ///< That of `at`, or its first.
    double m_reach;
    Recording m_recording;
    Intent m_intent;
};

} // namespace

void changeMotion(Draft& draft, const Operation& operation)
{
    draft.subject = draft.indexOf(operation);
    const Obstacle& obstacle = draft.scenario.obstacles[*draft.subject];
    const bool isStatic = obstacle.role == ObstacleRole::Static;
    if (!canBeDriven(obstacle) && (!isStatic || operation.verb != Verb::Shift))
        throw Objection(describe(obstacle) + (obstacle.isFixed() ? " does not move" : " has no exact trajectory"),
                        isStatic ? "shift or remove it" : "it can only be removed");
    if (operation.verb == Verb::Shift && (isStatic || kindOf(obstacle.type).isOnFoot()))
        shiftRigidly(draft, operation, obstacle);
    else if (operation.heading)
        throw Objection("a vehicle faces along its lane", "leave out heading");
    else
        Manoeuvre(draft, operation, obstacle).carryOut();
}

} // namespace egoscope::edit
