#include "planner/lattice/Validation.h"

namespace egoscope::lattice {
namespace {

/// The KS model's limits on one step, less what tracking the curves needs in reserve.
class StepLimits {
public:
    StepLimits(const Vehicle& vehicle, const Limits& limits, double dt)
        : m_vehicle(vehicle), m_lateralAcceleration(limits.lateralAcceleration), m_dt(dt),
          m_lock(std::tan(share * vehicle.maxSteeringAngle)),
          m_turn(std::tan(std::min(share * vehicle.maxSteeringRate * dt, 1.0)))
    {
    }

    std::optional<Fault> faultOf(const AxleState& from, const AxleState& to) const
    {
        const double before = m_vehicle.wheelbase() * from.curvature;
        const double after = m_vehicle.wheelbase() * to.curvature;
        if (!(std::abs(after) <= m_lock))
            return Fault::Curvature;
        if (std::abs(after - before) > m_turn * (1 + after * before)) // The tangent of the angles' difference.
            return Fault::SteeringRate;
        const double sideways = std::abs(from.speed * from.speed * from.curvature);
        if (std::abs(to.speed * to.speed * to.curvature) > std::max(m_lateralAcceleration, sideways))
            return Fault::LateralAcceleration;
        const double acceleration = (to.speed - from.speed) / m_dt;
        if (acceleration > m_vehicle.accelerationsAt(to.speed).high + 1e-6)
            return Fault::Acceleration;
        if (norm({acceleration, sideways}) > share * m_vehicle.maxAcceleration)
            return Fault::Grip;
        return std::nullopt;
    }

private:
    static constexpr double share = 0.975;

    const Vehicle& m_vehicle;
    double m_lateralAcceleration;
    double m_dt;
    double m_lock;
    double m_turn;
};

/// Whether the goal holds with some room for errors in tracking.
bool isWellInside(const GoalState& goal, const LocalFrame& centre, double speed, double margin)
{
    if (const auto& speeds = goal.speed; speeds && (speed != 0 || !speeds->contains(0))) {
        // Tracking makes up for the last little error, which lets a goal ask for one exact speed.
        const double room =
            speeds->width() < narrowSpeeds && speeds->low > 0 ? -narrowSpeeds : std::min(margin, speeds->width() / 4);
        if (!Interval{speeds->low + room, speeds->high - room}.contains(speed))
            return false;
    }
    if (const auto& headings = goal.heading) {
        const double room = std::min(margin / 10, headings->width() / 4);
        if (Interval{headings->low + room, headings->high - room}.angleExcess(headingOf(centre.ahead())) != 0)
            return false;
    }
    return goal.region.empty() ||
           std::ranges::all_of(std::array{Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}},
                               [&](Point side) { return contains(goal.region, centre.toWorld(margin * side)); });
}

/// A map may end right after the goal.
bool leavesRoad(const Approach& approach, const Box& box, double station, bool isPastGoal)
{
    const Corridor& corridor = approach.corridor;
    return (!isPastGoal || station < corridor.endStation() - 2 * approach.vehicle().length) &&
           (station > corridor.line().length() - 1 || corridor.verges().touch(box, station));
}

/// Whether a step that is longer than the vehicle leaps over the road's edge.
bool leapsOffRoad(const Approach& approach, Pieces across, Interval stations, bool isPastGoal)
{
    const int parts =
        int(std::min(stations.width(), approach.corridor.line().length()) / (0.9 * approach.vehicle().length)) + 1;
    for (int part = 1; part < parts; ++part) {
        const double station = stations.low + stations.width() * part / parts;
        const std::optional<AxleState> axle = approach.corridor.line().toWorld({{station}, pointOn(across, station)});
        if (!axle || leavesRoad(approach, bodyAt(approach.vehicle(), axle->frame), station, isPastGoal))
            return true;
    }
    return false;
}

/// A run may start closer to something than its margin, which therefore takes a second to grow.
double marginAt(double time, const Limits& limits)
{
    return limits.margin * std::min(time * time, 1.0);
}

bool crossesRed(const Approach& approach, double from, double to, TimeStep step)
{
    const double front = approach.vehicle().rearAxleToFront();
    return std::ranges::any_of(approach.corridor.stops(), [&](const Stop& stop) {
        return from + front <= stop.station && to + front > stop.station &&
               (approach.corridor.isClosed(stop, step - 1) || approach.corridor.isClosed(stop, step));
    });
}

} // namespace

std::optional<Rejection> contactAt(Approach& approach, const AxleState& axle, double station, TimeStep step,
                                   std::optional<TimeStep> goalStep, double margin)
{
    const Vehicle& vehicle = approach.vehicle();
    const Box box = bodyAt(vehicle, axle.frame, margin);
    const bool isPastGoal = goalStep && step > *goalStep;

    if (leavesRoad(approach, box, station, isPastGoal))
        return Rejection{Fault::Road, step};

    const bool isCertain = step <= approach.forecast.certainUntil();
    if (!isCertain && !approach.forecast.hasFixedObstacles())
        return std::nullopt;
    const double radius = norm(box.halfSize());
    for (const Body& body : approach.graph.at(step).bodies) {
        const Point apart = body.box.centre() - box.centre();
        const double reach = radius + body.radius + 1;
        if (dot(apart, apart) > reach * reach)
            continue;
        const bool counts =
            body.endedAt ? isPastGoal && *body.endedAt >= *goalStep : isCertain || body.obstacle->isFixed();
        if (!counts)
            continue;
        // The checker looks only at whole steps. With a margin to spare, a corner is not cut between them either.
        const Point closing = approach.clock.dt * (axle.speed * axle.frame.ahead() - body.velocity);
        const auto touchesEarlier = [&](double share) {
            return body.touches(Box({box.centre() - share * closing, axle.frame.ahead()}, box.halfSize()));
        };
        if (body.touches(box) || (margin > 0.02 && (touchesEarlier(1.0 / 3) || touchesEarlier(2.0 / 3))))
            return Rejection{Fault::Obstacle, step, body.obstacle};
    }
    return std::nullopt;
}

Outcome validate(Approach& approach, const Trial& trial)
{
    const Clock& clock = approach.clock;
    const ReferenceLine& line = approach.corridor.line();
    const Interval seconds{clock.timeOf(trial.steps.first), clock.timeOf(trial.steps.last)};
    Outcome outcome{.goalStep = trial.goalStep};
    const auto rejected = [&](Fault fault, TimeStep step) { return Outcome{Rejection{fault, step}}; };
    if (const std::optional<Fault> fault = longitudinalFault(trial.along, seconds, trial.limits))
        return rejected(*fault, trial.steps.first + 1);

    const StepLimits stepLimits(approach.vehicle(), trial.limits, clock.dt);
    const TimeStep safeSteps = clock.stepsIn(safeSeconds);
    FrenetState before = stateOn(trial.along, trial.across, seconds.low);
    std::optional<AxleState> axleBefore = line.toWorld(before);
    for (TimeStep step = trial.steps.first + 1;
         step <= trial.steps.last && step - safeSteps <= outcome.goalStep.value_or(step); ++step) {
        const FrenetState state = stateOn(trial.along, trial.across, clock.timeOf(step));
        const std::optional<AxleState> axle = line.toWorld(state);
        const bool isPastGoal = outcome.goalStep && step > *outcome.goalStep;
        if (!axle || !axleBefore || !(std::abs(state.across.value) <= approach.corridor.reach()) ||
            leapsOffRoad(approach, trial.across, {before.along.value, state.along.value}, isPastGoal))
            outcome.rejection = {Fault::Road, step};
        else if (const std::optional<Fault> fault = stepLimits.faultOf(*axleBefore, *axle))
            outcome.rejection = {*fault, step};
        else
            outcome.rejection = contactAt(approach, *axle, state.along.value, step, outcome.goalStep,
                                          marginAt(clock.timeOf(step), trial.limits));
        // A run that has ended breaks no rule.
        if (!outcome.rejection && !isPastGoal && crossesRed(approach, before.along.value, state.along.value, step)) {
            outcome.runsRed = true;
            if (!trial.mayRunRed)
                outcome.rejection = {Fault::RedLight, step};
        }
        if (outcome.rejection)
            break;
        if (!outcome.goalStep && std::ranges::any_of(approach.aim.targets(), [&](const Target& target) {
                return target.steps.contains(step) && target.stations.contains(state.along.value) &&
                       isWellInside(*target.goal, bodyAt(approach.vehicle(), axle->frame).frame(), axle->speed,
                                    trial.limits.margin);
            }))
            outcome.goalStep = step;
        before = state;
        axleBefore = axle;
    }

    if (outcome.rejection && !outcome.goalStep)
        return outcome;
    const Interval driven{seconds.low, outcome.rejection ? clock.timeOf(outcome.rejection->step - 1) : seconds.high};
    if (!keepsLateralLimit(trial.along, trial.across, driven, trial.limits.lateralAcceleration))
        return rejected(Fault::LateralAcceleration, trial.steps.first + 1);
    return outcome;
}

} // namespace egoscope::lattice
