#include "checker/cost/Terms.h"

#include "checker/ObstacleTable.h"
#include "checker/cost/Samples.h"

namespace egoscope::cost {
namespace {

Samples sampled(const auto& items, const auto& valueOf)
{
    Samples values(items.size());
    std::ranges::transform(items, values.begin(), valueOf);
    return values;
}

/// The `velocity` of a solution file, which for a point mass is only the part along x.
Samples speedsOf(const Ego& ego)
{
    return sampled(ego.states, [&ego](const VehicleState& state) {
        return ego.dynamics.isPointMass() ? state.velocity().x : state.speed;
    });
}

Samples steeringAnglesOf(const Ego& ego)
{
    return sampled(ego.states, std::mem_fn(&VehicleState::steeringAngle));
}

Samples offsetsOf(const TrackedRun& run)
{
    return sampled(run.track, [](const TrackPoint& point) { return point.place.offset; });
}

/// Adds up moves to a smooth motion from zero. A move that is unknown, or differs from the one before by more than
/// `largestChange`, is taken for a change of frame and replaced by the one before.
Samples motionOf(std::span<const std::optional<double>> moves, double moveBefore, double largestChange)
{
    Samples positions{0};
    for (const std::optional<double>& move : moves) {
        if (move && std::abs(*move - moveBefore) <= largestChange)
            moveBefore = *move;
        positions.push_back(positions.back() + moveBefore);
    }
    return smoothed(std::move(positions));
}

double durationOf(const TrackedRun& run)
{
    return (run.ego.states.back().step - run.ego.states.front().step) * run.scenario.dt;
}

/// The benchmark caps the duration where it means to floor it, so this is 10 for any run of 0.1 s or more.
double inverseDurationOf(const TrackedRun& run)
{
    return 1 / std::min(durationOf(run), 0.1);
}

double pathLengthOf(const TrackedRun& run)
{
    return integral(speedsOf(run.ego), run.scenario.dt);
}

double accelerationOf(const TrackedRun& run)
{
    const double dt = run.scenario.dt;
    return integralOfSquares(differences(speedsOf(run.ego), dt), dt);
}

double jerkOf(const TrackedRun& run)
{
    const double dt = run.scenario.dt;
    return integralOfSquares(differences(differences(speedsOf(run.ego), dt), dt), dt);
}

double steeringAngleOf(const TrackedRun& run)
{
    return integralOfSquares(steeringAnglesOf(run.ego), run.scenario.dt);
}

double steeringRateOf(const TrackedRun& run)
{
    const double dt = run.scenario.dt;
    return integralOfSquares(differences(steeringAnglesOf(run.ego), dt), dt);
}

/// A lowest goal speed of zero counts as none.
double speedOffsetOf(const TrackedRun& run)
{
    std::optional<double> lowest;
    for (const GoalState& goal : run.ego.problem->goals)
        if (goal.speed)
            lowest = std::min(goal.speed->low, lowest.value_or(goal.speed->low));
    if (lowest.value_or(0) == 0)
        return 0;
    return integralOfSquares(sampled(speedsOf(run.ego), [&](double speed) { return speed - *lowest; }),
                             run.scenario.dt);
}

/// The benchmark looks for a goal attribute that no scenario file can hold.
double longitudinalSpeedOffsetOf(const TrackedRun& /*run*/)
{
    return 0;
}

double laneOffsetOf(const TrackedRun& run)
{
    return integralOfSquares(offsetsOf(run), run.scenario.dt);
}

double headingOffsetOf(const TrackedRun& run)
{
    return integralOfSquares(sampled(run.track, std::mem_fn(&TrackPoint::headingError)), run.scenario.dt);
}

double longitudinalJerkOf(const TrackedRun& run)
{
    constexpr double largestChange = 1;
    const double dt = run.scenario.dt;
    std::vector<std::optional<double>> moves(run.track.size() - 1);
    std::ranges::transform(run.track.subspan(1), moves.begin(), &TrackPoint::progress);
    const Samples stations = motionOf(moves, speedsOf(run.ego).front() * dt, largestChange);
    return integralOfSquares(gradient(gradient(gradient(stations, dt), dt), dt), dt);
}

/// Despite its name, the benchmark differentiates only once: this is the lateral speed.
double lateralJerkOf(const TrackedRun& run)
{
    constexpr double largestChange = 0.5;
    const double dt = run.scenario.dt;
    const Samples changes = differences(offsetsOf(run), 1);
    const std::vector<std::optional<double>> moves(changes.begin(), changes.end());
    return integralOfSquares(gradient(motionOf(moves, 0, largestChange), dt), dt);
}

/// The benchmark overlooks polygons, and rectangles whose heading is exactly zero.
bool isSeen(const Shape& shape)
{
    const auto* rectangle = std::get_if<Rectangle>(&shape);
    return rectangle ? rectangle->heading != 0 : std::holds_alternative<Circle>(shape);
}

/// Along the lanes from the ego's centre to the nearest centre ahead; infinite when there is none.
double distanceAhead(const VehicleState& state, const TrackPoint& point, const ObstacleTable& table)
{
    constexpr double range = 100;
    constexpr double corridorHalfWidth = 2.8;
    double nearest = std::numeric_limits<double>::infinity();
    for (const Footprint* footprint : table.near(state.step, Bounds::around(state.position).grown(range))) {
        if (!isSeen(footprint->shape))
            continue;
        if (const std::optional<LanePlace> place = point.frame->locate(centreOf(footprint->shape));
            place && place->station > point.place.station &&
            std::abs(place->offset - point.place.offset) < corridorHalfWidth)
            nearest = std::min(nearest, place->station - point.place.station);
    }
    return nearest;
}

double closenessOf(const TrackedRun& run)
{
    constexpr double decayPerMetre = 0.2;
    const ObstacleTable table(run.scenario.obstacles, stepsOf({&run.ego, 1}));
    Samples values(run.track.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] =
            std::exp(-decayPerMetre * (distanceAhead(run.ego.states[i], run.track[i], table) - radiusOf(run.ego)));
    return integral(values, run.scenario.dt);
}

} // namespace

const Term duration{"T", durationOf};
const Term inverseDuration{"ID", inverseDurationOf};
const Term pathLength{"L", pathLengthOf};
const Term acceleration{"A", accelerationOf};
const Term jerk{.name = "J", .valueOf = jerkOf, .fewestStates = 3};
const Term steeringAngle{.name = "SA", .valueOf = steeringAngleOf, .needsSteering = true};
const Term steeringRate{.name = "SR", .valueOf = steeringRateOf, .needsSteering = true};
const Term speedOffset{"V", speedOffsetOf};
const Term longitudinalSpeedOffset{"Vlon", longitudinalSpeedOffsetOf};
const Term laneOffset{"LC", laneOffsetOf};
const Term headingOffset{"O", headingOffsetOf};
const Term longitudinalJerk{"Jlon", longitudinalJerkOf};
const Term lateralJerk{"Jlat", lateralJerkOf};
const Term closeness{"D", closenessOf};

} // namespace egoscope::cost
