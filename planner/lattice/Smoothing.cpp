#include "planner/lattice/Smoothing.h"

#include "planner/lattice/BandedProgram.h"
#include "planner/lattice/Curve.h"

namespace egoscope::lattice {
namespace {

constexpr std::array second{1.0, -2.0, 1.0, 0.0};
constexpr std::array third{-1.0, 3.0, -3.0, 1.0};

/// Makes wiggles shorter than `length` metres cost more than straying does, at the four unknowns from `first`. They
/// are offsets from a line that has `bend` there already.
void addRoughness(BandedProgram& program, std::size_t first, double length, CurvePoint bend = {})
{
    const double squared = length * length;
    program.addSquare({first, second}, squared * squared / 4, -bend.second);
    program.addSquare({first, third}, squared * squared * squared, -bend.third);
}

} // namespace

// A smoothing spline. Each round ties the points that stray more firmly to the path, so that a junction's turn stays
// tight while the noise of a motorway's vertices vanishes.
ReferenceLine smoothedWithin(double tolerance, double bodyAhead, const Path& path, Interval stations)
{
    constexpr double smoothingLength = 9;

    constexpr std::size_t chord = 3;
    const std::size_t count = std::size_t(std::max(stations.width(), 4.0)) + 1;
    const Point origin = path.pointAt(stations.low);
    Polyline samples;
    for (std::size_t i = 0; i < count + 2 * chord; ++i)
        samples.push_back(path.pointAt(stations.low + double(i) - chord) - origin);

    BandedProgram xs(count);
    BandedProgram ys(count);
    Polyline wanted;
    Polyline normals;
    for (std::size_t i = 0; i < count; ++i) {
        const Point ahead = samples[i + 2 * chord] - samples[i];
        const Point inward = samples[i] + samples[i + 2 * chord] - 2 * samples[i + chord];
        wanted.push_back(samples[i + chord] + bodyAhead * bodyAhead / (2 * chord * chord) * inward);
        normals.push_back(1 / std::max(norm(ahead), 1e-9) * leftOf(ahead));
        if (i + 3 < count) {
            addRoughness(xs, i, smoothingLength);
            addRoughness(ys, i, smoothingLength);
        }
    }

    constexpr int maxRounds = 10;
    constexpr double firmest = 3e5; // Leaves about a metre of smoothing, however sharp a kink is.
    std::vector<double> ties(count);
    std::vector<double> strays(count); // In tolerances.
    Polyline points(count);
    for (int round = 0; round < maxRounds && (round == 0 || std::ranges::max(strays) > 1); ++round) {
        for (std::size_t i = 0; i < count; ++i) {
            const double tie = std::clamp(ties[i] * std::clamp(std::pow(1.5 * strays[i], 2), 1.0, 16.0), 1.0, firmest);
            if (tie > ties[i]) {
                xs.addSquare({i, {1}}, tie - ties[i], wanted[i].x);
                ys.addSquare({i, {1}}, tie - ties[i], wanted[i].y);
                ties[i] = tie;
            }
        }
        const std::vector<double> x = xs.solve();
        const std::vector<double> y = ys.solve();
        for (std::size_t i = 0; i < count; ++i) {
            points[i] = origin + Point{x[i], y[i]};
            strays[i] = std::abs(dot(Point{x[i], y[i]} - wanted[i], normals[i])) / tolerance;
        }
    }
    return ReferenceLine(points);
}

ReferenceLine smoothed(const Path& path, Interval stations)
{
    return smoothedWithin(0.25, 2, path, stations);
}

ReferenceLine traced(const Path& path, Interval stations)
{
    Polyline points;
    for (int metres = 0; metres <= std::max(stations.width(), 4.0); ++metres)
        points.push_back(path.pointAt(stations.low + metres));
    return ReferenceLine(points);
}

ReferenceLine fitted(const ReferenceLine& line, const Verges& verges, const Vehicle& vehicle, Interval stations,
                     double smoothingLength, double margin)
{
    const std::vector<LinePoint>& knots = line.knots();
    BandedProgram program(knots.size());
    for (std::size_t i = 0; i < knots.size(); ++i) {
        program.addSquare({i, {1}}, 1);
        if (i + 3 < knots.size())
            addRoughness(program, i, smoothingLength, {0, 0, knots[i + 1].curvature, knots[i + 1].curvatureRate});
    }

    const double stiffness = 8 / std::pow(margin, 3) + std::pow(smoothingLength, 6) / 10;
    const double side = vehicle.width / 2 + margin;
    const double sharpest = 0.9 * std::tan(vehicle.maxSteeringAngle) / vehicle.wheelbase();
    for (std::size_t i = std::max<std::size_t>(1, line.knotAt(stations.low)); i < line.knotAt(stations.high); ++i) {
        // A point of the body moves with the offset and with its slope, here at the knot and halfway to the next.
        for (const bool isHalfway : {false, true}) {
            const auto sidewaysAt = [&](Point edge) {
                return Combination{i - 1, isHalfway ? std::array{0.0, 0.5 - edge.x, 0.5 + edge.x, 0.0}
                                                    : std::array{-edge.x / 2, 1.0, edge.x / 2, 0.0}};
            };
            const double station = double(i) + (isHalfway ? 0.5 : 0);
            const Verges::Flanks flanks = verges.flanksOf(vehicle, line.at(station).frame, station);
            for (const Point edge : flanks.right)
                program.addBound(sidewaysAt(edge), {edge.y + side, infinity}, stiffness);
            for (const Point edge : flanks.left)
                program.addBound(sidewaysAt(edge), {-infinity, edge.y - side}, stiffness);
        }

        // The linearisation holds only well short of a bend's centre.
        const double furthest = std::min(0.2 / std::max(std::abs(knots[i].curvature), 1e-3), smoothingLength / 3);
        program.addBound({i, {1}}, {-furthest, furthest}, stiffness);
        program.addBound({i - 1, second}, {-sharpest - knots[i].curvature, sharpest - knots[i].curvature},
                         25 * stiffness);
    }

    const std::vector<double> offsets = program.solve();
    Polyline points;
    for (const LinePoint& knot : knots)
        points.push_back(knot.frame.toWorld({0, offsets[points.size()]}));
    return ReferenceLine(points);
}

} // namespace egoscope::lattice
