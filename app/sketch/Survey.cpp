#include "app/sketch/Survey.h"

#include "checker/checks/Outcome.h"
#include "model/geometry/Bounds.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

constexpr Interval lengths{50, 2000};
constexpr double furthest = 10'000;
constexpr double leastSpacing = 5;
constexpr double kerbRadius = 7; ///< Of the inner edge of the tightest bend, and of a crossing's sharpest corner.
constexpr double shortestArm = 20;
constexpr double degree = std::numbers::pi / 180;
constexpr double leastAngle = 45 * degree;

[[noreturn]] void refuse(const std::string& problem, const std::string& remedy)
{
    throw InputError({.problem = problem, .remedy = remedy});
}

void checkNumbers(const Sketch& sketch)
{
    if (sketch.roads.empty() || sketch.roads.size() > 2)
        refuse(fmt::format("there are {} roads", sketch.roads.size()), "draw one, or two that cross");
    if (!Interval{1, Sketch::mostLanes}.contains(sketch.lanes) ||
        !Interval{0, Sketch::mostLanes}.contains(sketch.oncomingLanes))
        refuse("the road cannot have that many lanes", fmt::format("give up to {} each way", Sketch::mostLanes));
    if (!Sketch::speedLimits.contains(sketch.speedLimit))
        refuse("the speed limit is out of range",
               fmt::format("give {} to {} km/h", Sketch::speedLimits.low, Sketch::speedLimits.high));
}

void checkLength(double length)
{
    if (!lengths.contains(length))
        refuse(fmt::format("the road would be {:.1f} m long", length),
               fmt::format("keep it between {} and {} m", lengths.low, lengths.high));
}

Alignment alignmentThrough(const Polyline& points)
{
    if (points.size() < 2 || points.size() > Sketch::mostPoints)
        refuse(fmt::format("a road has 2 to {} points", Sketch::mostPoints), "move one instead");
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (norm(points[i]) > furthest)
            refuse(fmt::format("a point would be over {} m from the origin", furthest), "move it nearer");
        if (i > 0 && distance(points[i - 1], points[i]) < leastSpacing)
            refuse(fmt::format("two points near {} would be under {} m apart", describePlace(points[i]), leastSpacing),
                   "move them apart, or remove one");
    }
    checkLength(std::max(lengths.low, Path(points).length())); // Before anything is sampled along it.
    Alignment middle(points);
    checkLength(middle.length());
    return middle;
}

void checkBends(const Alignment& middle, double halfWidth)
{
    const double station =
        std::ranges::max(middle.path().stations(), {}, [&middle](double at) { return middle.curvatureAt(at); });
    if (const double curvature = middle.curvatureAt(station); curvature * (halfWidth + kerbRadius) > 1)
        refuse(fmt::format("the bend near {} would be too tight: its radius is {:.1f} m, and this road needs {:g} m",
                           describePlace(middle.poseAt({station}).position), std::floor(10 / curvature) / 10,
                           halfWidth + kerbRadius),
               "spread its points out");
}

/// The stations of each at which two roads cross.
std::vector<std::array<double, 2>> crossingsOf(const Path& first, const Path& second)
{
    std::vector<std::array<double, 2>> crossings;
    for (std::size_t i = 1; i < first.points().size(); ++i) {
        const Point from = first.points()[i - 1];
        const Point along = first.points()[i] - from;
        for (std::size_t j = 1; j < second.points().size(); ++j) {
            const double before = cross(along, second.points()[j - 1] - from);
            const double after = cross(along, second.points()[j] - from);
            if ((before > 0) == (after > 0))
                continue;
            const double share = before / (before - after);
            const double metres =
                dot(between(second.points()[j - 1], second.points()[j], share) - from, along) / norm(along);
            const double station = first.stations()[i - 1] + metres;
            // One that lies on a point of the path is found from both sides.
            if (Interval{-0.01, norm(along) + 0.01}.contains(metres) &&
                (crossings.empty() || station - crossings.back()[0] > 0.1))
                crossings.push_back({station, std::lerp(second.stations()[j - 1], second.stations()[j], share)});
        }
    }
    return crossings;
}

void placeJunction(std::vector<SurveyedRoad>& roads, double halfWidth)
{
    const std::vector<std::array<double, 2>> crossings = crossingsOf(roads[0].middle.path(), roads[1].middle.path());
    if (crossings.size() != 1)
        refuse(crossings.empty() ? "the roads would not cross" : "the roads would cross more than once",
               "let them cross once");
    const std::array<double, 2> stations = crossings.front();
    const double angle = std::abs(std::remainder(
        roads[0].middle.poseAt({stations[0]}).heading - roads[1].middle.poseAt({stations[1]}).heading, 180 * degree));
    if (angle < leastAngle)
        refuse(fmt::format("the roads would cross at {}°", std::floor(angle / degree)),
               fmt::format("keep it at {:g}° or more", leastAngle / degree));
    const double reach = (halfWidth + kerbRadius) / std::tan(angle / 2);
    for (std::size_t i = 0; i < roads.size(); ++i) {
        roads[i].junction = {stations[i] - reach, stations[i] + reach};
        if (std::min(stations[i], roads[i].middle.length() - stations[i]) < reach + shortestArm)
            refuse(fmt::format("a road would end under {} m from the crossing", shortestArm), "make it longer");
    }
}

/// No edge of `road` outside its junction may come near `other`, or if that is the same road near another stretch.
void checkClear(const SurveyedRoad& road, const SurveyedRoad& other, double halfWidth)
{
    constexpr double verge = 0.5;
    const bool isSame = &road == &other;
    const Path& line = other.middle.path();
    for (const double station : road.middle.path().stations()) {
        if (!isSame && road.junction->contains(station))
            continue;
        const Point centre = road.middle.path().pointAt(station);
        for (std::size_t i = 0; i < line.points().size(); ++i) {
            const Point point = line.points()[i];
            if (!Bounds::around(point).grown(2 * halfWidth + verge).meets(Bounds::around(centre)) ||
                (isSame && std::abs(line.stations()[i] - station) < 2 * halfWidth + kerbRadius))
                continue;
            for (const double offset : {-halfWidth, 0.0, halfWidth})
                if (distance(road.middle.poseAt({station, offset}).position, point) < halfWidth + verge)
                    refuse(fmt::format("the road would run into {} near {}", isSame ? "itself" : "the other",
                                       describePlace(centre)),
                           "move them apart there");
        }
    }
}

} // namespace

std::vector<SurveyedRoad> survey(const Sketch& sketch)
{
    checkNumbers(sketch);
    std::vector<SurveyedRoad> roads;
    for (const Polyline& points : sketch.roads) {
        const SurveyedRoad& road = roads.emplace_back(SurveyedRoad{alignmentThrough(points)});
        checkBends(road.middle, sketch.halfWidth());
        checkClear(road, road, sketch.halfWidth());
    }
    if (roads.size() == 2) {
        placeJunction(roads, sketch.halfWidth());
        checkClear(roads[0], roads[1], sketch.halfWidth());
        checkClear(roads[1], roads[0], sketch.halfWidth());
    }
    return roads;
}

} // namespace egoscope
