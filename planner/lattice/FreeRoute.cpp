#include "planner/lattice/FreeRoute.h"

namespace egoscope::lattice {
namespace {

using Bezier = std::array<Point, 4>;

Point pointOn(Bezier curve, double parameter)
{
    for (std::size_t size = curve.size() - 1; size > 0; --size)
        for (std::size_t i = 0; i < size; ++i)
            curve[i] = between(curve[i], curve[i + 1], parameter);
    return curve.front();
}

/// Where the rear axle is when the vehicle is in the nearest goal ahead.
Pose arrivalFrom(Pose start, const PlanningProblem& problem, const Vehicle& vehicle)
{
    Pose arrival{start.position + direction(start.heading), start.heading};
    double nearest = std::numeric_limits<double>::infinity();
    for (const GoalState& goal : problem.goals) {
        for (const Shape& shape : goal.region) {
            const Point chord = centreOf(shape) - start.position;
            if (norm(chord) >= nearest || dot(chord, direction(start.heading)) <= 2 * vehicle.centreToRearAxle)
                continue;
            // A circular arc leaves its chord at the angle at which it met it.
            nearest = norm(chord);
            const double arc = start.heading + 2 * wrapAngle(headingOf(chord) - start.heading) /
                                                   (1 + vehicle.centreToRearAxle / nearest);
            const double inset = goal.heading ? std::min(0.03, goal.heading->width() / 2) : 0;
            const double heading =
                goal.heading ? arc - Interval{goal.heading->low + inset, goal.heading->high - inset}.angleExcess(arc)
                             : arc;
            arrival = {vehicle.rearAxle({centreOf(shape), heading}), heading};
        }
    }
    return arrival;
}

} // namespace

Route freeRoute(const PlanningProblem& problem, const Vehicle& vehicle, double range)
{
    const Pose start{vehicle.rearAxle(problem.initial.pose), problem.initial.pose.heading};
    const Pose end = arrivalFrom(start, problem, vehicle);
    const Point chord = end.position - start.position;
    const Point leaving = direction(start.heading);
    const Point arriving = direction(end.heading);
    Bezier curve{start.position, start.position + norm(chord) / 3 * leaving, end.position - norm(chord) / 3 * arriving,
                 end.position};

    // Where the two headings meet much nearer to the end, as at a junction ahead, it goes straight first.
    const double toCorner = cross(chord, arriving) / cross(leaving, arriving);
    const double fromCorner = cross(leaving, chord) / cross(leaving, arriving);
    const bool goesStraight = std::isfinite(toCorner) && fromCorner > vehicle.length && toCorner > 1.5 * fromCorner;
    if (goesStraight) {
        const Point corner = start.position + toCorner * leaving;
        curve = {corner - 1.2 * fromCorner * leaving, corner - 0.1 * fromCorner * leaving,
                 corner + 0.25 * fromCorner * arriving, end.position};
    }

    // Otherwise the curve begins before the start, so that it has its curvature there.
    constexpr int count = 100;
    constexpr int beyond = count / 3;
    Polyline points;
    if (goesStraight)
        points.push_back(start.position);
    for (int i = goesStraight ? 0 : -beyond; i <= count + beyond / 2; ++i)
        points.push_back(pointOn(curve, double(i) / count));
    const Path path(points);
    points.push_back(path.pointAt(path.length() + range));
    const double arrival = path.project(end.position).station;
    return {.path = Path(points),
            .startStation = path.project(problem.initial.pose.position).station,
            .goalStations = Interval{arrival, arrival}};
}

} // namespace egoscope::lattice
