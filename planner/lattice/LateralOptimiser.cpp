#include "planner/lattice/LateralOptimiser.h"

#include "planner/lattice/BandedProgram.h"
#include "planner/lattice/Swerves.h"

#include <numeric>

namespace egoscope::lattice {
namespace {

constexpr int intervals = LateralProblem::intervals;

/// The value and the three derivatives of a uniform cubic B-spline at the start of an interval, from its four control
/// points, for a spacing of one.
constexpr std::array<std::array<double, 4>, 4> derivatives{
    {{1.0 / 6, 4.0 / 6, 1.0 / 6, 0}, {-0.5, 0, 0.5, 0}, {1, -2, 1, 0}, {-1, 3, -3, 1}}};

/// Fixes the three control points from `first` to give a state.
void pin(BandedProgram& program, std::size_t first, const CurvePoint& point, double spacing, double weight)
{
    const double bend = point.second * spacing * spacing;
    const double step = point.first * spacing;
    for (const double control : {point.value - step + bend / 3, point.value - bend / 6, point.value + step + bend / 3})
        program.addSquare({first++, {1}}, weight, control);
}

/// Narrows the bounds at a station for what stands there when the guide passes.
void narrow(Interval& bounds, const Vehicle& vehicle, const FrenetState& guided, std::span<const Blocker> blockers,
            double spacing)
{
    constexpr double clearance = 0.5;
    constexpr double inLine = 1; // An obstacle that overlaps the guide by more is followed, not passed.
    for (const Blocker& blocker : blockers) {
        const double along = std::abs(blocker.station - guided.along.value - vehicle.centreToRearAxle);
        const double beside = guided.across.value - blocker.offset;
        const double width = blocker.halfWidth + vehicle.width / 2;
        if (blocker.isLight || along > blocker.halfLength + vehicle.length / 2 + spacing / 2 ||
            std::abs(beside) < width - inLine)
            continue;
        if (beside > 0)
            bounds.low = std::max(bounds.low, blocker.offset + width + clearance);
        else
            bounds.high = std::min(bounds.high, blocker.offset - width - clearance);
    }
}

} // namespace

std::optional<LateralProblem> lateralProblem(Approach& approach, const Situation& situation)
{
    constexpr double shortest = 8;
    const Motion& guide = situation.guide;
    const Vehicle& vehicle = approach.vehicle();
    const auto guidedAt = [&](TimeStep step) { return pointOn(guide.along, approach.clock.timeOf(step)); };
    const TimeStep last = std::min(situation.steps.last, guide.goalStep.value_or(situation.steps.last));
    LateralProblem problem{{situation.state.along.value, guidedAt(last).value}, situation.state.across};
    if (last <= situation.steps.first || problem.stations.width() < shortest)
        return std::nullopt;
    problem.to = pointOn(guide.across, problem.stations.high);

    TimeStep step = situation.steps.first;
    double fastest = 1;
    for (int i = 0; i <= intervals; ++i) {
        const double station = problem.stations.low + i * problem.spacing();
        while (step < last && guidedAt(step).value < station)
            ++step;
        fastest = std::max(fastest, guidedAt(step).first);
        const FrenetState guided{{station}, pointOn(guide.across, station)};
        const Interval room = approach.corridor.at(station).room;
        constexpr double side = 0.3;
        Interval& bounds = problem.bounds[i] = {room.low + side, room.high - side};
        narrow(bounds, vehicle, guided, approach.graph.at(step).blockers, problem.spacing());
        // Where the gap is too narrow for the clearances, or too close to reach, the guide has shown what fits.
        if (bounds.width() < 0 || i < 3 || i > intervals - 3)
            bounds = {std::min(bounds.low, guided.across.value - 0.1),
                      std::max(bounds.high, guided.across.value + 0.1)};
    }

    const CostWeights& weights = approach.task.settings.weights;
    const double squaredSpeed = std::pow(0.9 * fastest, 2);
    problem.maxThird = fastestBending(vehicle, fastest);
    problem.weights = {0.6 * offsetScale * weights[CostKind::DistanceToReferencePath] +
                           weights[CostKind::LaneCentreOffset] / 4,
                       100 * weights[CostKind::OrientationOffset],
                       (0.01 + weights[CostKind::Acceleration]) * squaredSpeed * squaredSpeed,
                       (0.01 + weights[CostKind::LateralJerk] + weights[CostKind::Jerk]) * std::pow(squaredSpeed, 3) +
                           10 * squaredSpeed};
    return problem;
}

// The unknowns are the control points of a B-spline, so that continuity needs no constraints.
std::optional<Curve> solve(const LateralProblem& problem)
{
    const double spacing = problem.spacing();
    const std::array scales{1.0, spacing, spacing * spacing, spacing * spacing * spacing};
    std::array<double, 4> weights{};
    for (std::size_t order = 0; order < weights.size(); ++order)
        weights[order] = problem.weights[order] / (scales[order] * scales[order]);
    const double stiffness = 1e5 * std::ranges::max(weights);

    BandedProgram program(intervals + 3);
    pin(program, 0, problem.from, spacing, 1e12 * stiffness);
    pin(program, intervals, problem.to, spacing, 1e12 * stiffness);
    for (std::size_t i = 0; i < intervals; ++i) {
        for (std::size_t order = 0; order < weights.size(); ++order)
            program.addSquare({i, derivatives[order]}, weights[order]);
        program.addBound({i, derivatives[3]}, {-problem.maxThird * scales[3], problem.maxThird * scales[3]}, stiffness);
        if (i > 0)
            program.addBound({i, derivatives[0]}, problem.bounds[i], stiffness);
    }
    const std::vector<double> controls = program.solve();
    if (constexpr double centimetre = 0.01; !(program.worstExcess(controls) <= centimetre))
        return std::nullopt;

    Curve curve;
    for (int i = 0; i < intervals; ++i) {
        const auto derivative = [&](std::size_t order) {
            return std::inner_product(derivatives[order].begin(), derivatives[order].end(), controls.begin() + i, 0.0) /
                   scales[order];
        };
        curve.push_back(
            {problem.stations.low + i * spacing, cubic({derivative(0), derivative(1), derivative(2)}, derivative(3))});
    }
    return curve;
}

} // namespace egoscope::lattice
