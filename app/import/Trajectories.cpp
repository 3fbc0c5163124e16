#include "app/import/Script.h"

#include <fmt/core.h>

namespace egoscope::openx {
namespace {

constexpr double longestTrajectory = 100'000;
constexpr std::size_t mostVertices = 2'000'000;

struct Vertex {
    Pose pose;
    double time = 0;
    bool hasHeading = true;
    double s = 0;
};

using Vertices = std::vector<Vertex>;

/// Its positions count from where the entities are when it is called.
using Shaper = std::function<Vertices()>;

double lengthOf(const Element& element, double length)
{
    if (!Interval{0, longestTrajectory}.contains(length))
        element.fail(fmt::format("a trajectory's length must be from 0 to {:g} km", longestTrajectory / 1000),
                     "check its numbers");
    return length;
}

Shaper readPolyline(const Element& element, Script& script)
{
    std::vector<std::pair<Position, double>> corners;
    for (const Element& vertex : element.all("Vertex"))
        corners.emplace_back(readPosition(vertex.child("Position"), script), vertex.number("time", 0));
    return [corners] {
        Vertices vertices(corners.size());
        std::ranges::transform(corners, vertices.begin(), [](const auto& corner) {
            return Vertex{corner.first.resolve().pose, corner.second, corner.first.hasHeading};
        });
        return vertices;
    };
}

struct Spiral {
    Position start; ///< Without one, it starts where the one before ends.
    double turn = 0;
    double firstCurvature = 0;
    double lastCurvature = 0;
    double length = 0;
    Interval times;
};

Shaper chain(const std::vector<Spiral>& spirals, const Entity* actor)
{
    return [spirals, actor] {
        Vertices vertices;
        for (const Spiral& spiral : spirals) {
            Pose start = vertices.empty() ? (actor ? actor->pose : Pose()) : vertices.back().pose;
            start = spiral.start.resolve ? spiral.start.resolve().pose : start;
            start.heading += spiral.turn;
            const Curve curve(clothoid(start, spiral.firstCurvature, spiral.lastCurvature, spiral.length));
            const int count = 1 + int(4 * spiral.length);
            for (int i = 0; i <= count; ++i)
                vertices.push_back(
                    {curve.at(spiral.length * i / count), spiral.times.low + spiral.times.width() * i / count});
        }
        return vertices;
    };
}

Shaper readClothoid(const Element& element, Script& script)
{
    const double length = lengthOf(element, element.number("length"));
    const double curvature = element.number("curvature");
    const double sharpening = element.number("curvaturePrime", element.number("curvatureDot", 0));
    return chain({{readPosition(element.child("Position"), script),
                   0,
                   curvature,
                   curvature + sharpening * length,
                   length,
                   {element.number("startTime", 0), element.number("stopTime", 0)}}},
                 nullptr);
}

Shaper readClothoidSpline(const Element& element, const Entity* actor, Script& script)
{
    std::vector<Spiral> spirals;
    double length = 0;
    for (const Element& segment : element.all("ClothoidSplineSegment")) {
        const double time = segment.number("timeStart", 0);
        if (!spirals.empty())
            spirals.back().times.high = time;
        const Element start = segment.find("PositionStart");
        spirals.push_back({start ? readPosition(start, script) : Position(),
                           segment.number("hOffset", 0),
                           segment.number("curvatureStart"),
                           segment.number("curvatureEnd"),
                           lengthOf(segment, segment.number("length")),
                           {time, element.number("timeEnd", time)}});
        length = lengthOf(element, length + spirals.back().length);
    }
    return chain(spirals, actor);
}

/// De Boor's algorithm, on weighted x, y and time, and the weight.
std::array<double, 4> splineAt(const std::vector<std::array<double, 4>>& points, const std::vector<double>& knots,
                               double u)
{
    const std::size_t degree = knots.size() - points.size() - 1;
    const auto span = std::size_t(std::upper_bound(&knots[degree + 1], &knots[points.size()], u) - knots.data()) - 1;
    std::vector local(&points[span - degree], &points[span] + 1);
    for (std::size_t level = 1; level <= degree; ++level) {
        for (std::size_t i = degree; i >= level; --i) {
            const Interval reach{knots[span - degree + i], knots[span + 1 + i - level]};
            for (std::size_t part = 0; part < 4; ++part)
                local[i][part] = std::lerp(local[i - 1][part], local[i][part],
                                           reach.width() > 0 ? (u - reach.low) / reach.width() : 0);
        }
    }
    return local[degree];
}

Shaper readNurbs(const Element& element, Script& script)
{
    std::vector<std::tuple<Position, double, double>> controls;
    for (const Element& point : element.all("ControlPoint"))
        controls.emplace_back(readPosition(point.child("Position"), script), point.number("time", 0),
                              std::max(1e-9, point.number("weight", 1)));
    std::vector<double> knots;
    for (const Element& knot : element.all("Knot"))
        knots.push_back(knot.number("value"));
    constexpr std::size_t highestOrder = 10;
    const auto order = std::size_t(element.integer("order"));
    if (order < 2 || order > std::min(highestOrder, controls.size()) || knots.size() != controls.size() + order ||
        !std::ranges::is_sorted(knots))
        element.fail("the order, control points and knots of <Nurbs> do not fit",
                     "give it an order from 2 to 10, and that many more ascending knots than points");
    return [=] {
        std::vector<std::array<double, 4>> points;
        Polyline hull;
        for (const auto& [position, time, weight] : controls) {
            hull.push_back(position.resolve().pose.position);
            points.push_back({weight * hull.back().x, weight * hull.back().y, weight * time, weight});
        }
        const int count = 32 + int(4 * lengthOf(element, Path(hull).length()));
        Vertices vertices(count + 1);
        for (int i = 0; i <= count; ++i) {
            const auto [x, y, time, weight] =
                splineAt(points, knots, std::lerp(knots[order - 1], knots[points.size()], double(i) / count));
            vertices[i] = {{{x / weight, y / weight}}, time / weight, false};
        }
        return vertices;
    };
}

Shaper readShape(const Element& shape, const Entity* actor, Script& script)
{
    if (const Element element = shape.find("Polyline"))
        return readPolyline(element, script);
    if (const Element element = shape.find("Clothoid"))
        return readClothoid(element, script);
    if (const Element element = shape.find("ClothoidSpline"))
        return readClothoidSpline(element, actor, script);
    if (const Element element = shape.find("Nurbs"))
        return readNurbs(element, script);
    shape.leaveOut("<Shape> holds no shape that is modelled");
    return {};
}

Element trajectoryIn(const Element& holder, const Script& script)
{
    Element trajectory = script.inlineOrListed(holder, {"Trajectory"});
    if (!trajectory)
        holder.fail(fmt::format("<{}> has no <Trajectory>", holder.name()), "add it");
    return trajectory;
}

/// Two vertices or more, measured, each with a heading. A closed one ends with its first.
Shaper readTrajectory(const Element& trajectory, const Entity* actor, Script& script)
{
    return [trajectory, &script, isClosed = trajectory.flag("closed"),
            shaper = readShape(trajectory.child("Shape"), actor, script)] {
        Vertices vertices = shaper();
        if (vertices.size() < 2)
            trajectory.fail("the trajectory has fewer than two points", "add more");
        script.vertexCount += vertices.size();
        if (script.vertexCount > mostVertices)
            trajectory.fail("the trajectories have over two million points together", "use fewer or shorter ones");
        if (isClosed)
            vertices.push_back(vertices.front());
        for (std::size_t i = 1; i < vertices.size(); ++i)
            vertices[i].s = lengthOf(
                trajectory, vertices[i - 1].s + distance(vertices[i - 1].pose.position, vertices[i].pose.position));
        for (Vertex& vertex : vertices) {
            const auto next = std::min(std::ranges::upper_bound(vertices, vertex.s, {}, &Vertex::s),
                                       std::ranges::lower_bound(vertices, vertices.back().s, {}, &Vertex::s));
            if (!vertex.hasHeading && next != vertices.begin())
                vertex.pose.heading = headingOf(next->pose.position - std::prev(next)->pose.position);
        }
        return vertices;
    };
}

/// At a distance or a time. Between vertices without headings it faces along the line.
Vertex vertexAt(const Vertices& vertices, double Vertex::* measure, double value)
{
    const auto after = std::ranges::upper_bound(vertices.begin() + 1, vertices.end() - 1, value, {}, measure);
    const Vertex& before = *std::prev(after);
    const double span = (*after).*measure - before.*measure;
    const double share = span > 0 ? std::clamp((value - before.*measure) / span, 0.0, 1.0) : 1;
    Vertex vertex{between(before.pose, after->pose, share), std::lerp(before.time, after->time, share),
                  before.hasHeading, std::lerp(before.s, after->s, share)};
    if (!before.hasHeading)
        vertex.pose.heading = before.pose.heading;
    return vertex;
}

/// False when time runs backwards, or stands still for over a metre.
bool takesTime(const Vertices& vertices)
{
    const Vertex* earliest = &vertices.front(); // Of those with the latest time.
    for (const Vertex& vertex : vertices) {
        if (vertex.time > earliest->time + 1e-9)
            earliest = &vertex;
        else if (vertex.time < earliest->time - 1e-9 || vertex.s > earliest->s + 1)
            return false;
    }
    return true;
}

Spot spotOf(Pose pose, const Entity& actor, const World& world)
{
    return {pose, world.network.locate(pose, actor.place)};
}

/// `now` is the trajectory's own time, which passes `scale` times more slowly.
Motion timed(const Vertices& vertices, double now, double scale, Entity& actor, World& world)
{
    const auto paceAt = [vertices = std::make_shared<Vertices>(vertices), scale, &actor](double time) {
        constexpr double moment = 1e-3;
        const double from = std::min(time, vertices->back().time - moment);
        const Vertex here = vertexAt(*vertices, &Vertex::time, from);
        const Vertex next = vertexAt(*vertices, &Vertex::time, from + moment);
        const bool reverses = dot(next.pose.position - here.pose.position, direction(here.pose.heading)) < 0;
        actor.speed = (reverses ? -1 : 1) * (next.s - here.s) / (moment * scale);
        return std::pair(vertexAt(*vertices, &Vertex::time, time).pose, time + 1e-9 >= vertices->back().time);
    };
    world.teleport(actor, spotOf(paceAt(now).first, actor, world));
    return {[=, &actor, &world](double seconds) mutable {
                now += seconds / scale;
                const auto [pose, hasEnded] = paceAt(now);
                world.put(actor, spotOf(pose, actor, world));
                actor.hasMoved = true;
                return hasEnded;
            },
            true, true};
}

/// An entity that is reversing when it starts follows it backwards.
Motion untimed(const Vertices& vertices, double s, bool isClosed, Entity& actor, World& world)
{
    const double sign = actor.speed < 0 ? -1 : 1;
    const auto poseAt = [vertices = std::make_shared<Vertices>(vertices), sign](double along) {
        const Vertex vertex = vertexAt(*vertices, &Vertex::s, along);
        return Pose{vertex.pose.position,
                    vertex.pose.heading + (sign < 0 && !vertex.hasHeading ? std::numbers::pi : 0)};
    };
    world.teleport(actor, spotOf(poseAt(s), actor, world));
    return {[=, length = vertices.back().s, &actor, &world](double seconds) mutable {
                s += sign * actor.speed * seconds;
                if (isClosed && length > 0)
                    s -= length * std::floor(s / length);
                world.put(actor, spotOf(poseAt(s), actor, world));
                if (s > length)
                    world.drive(actor, sign * (s - length));
                actor.hasMoved = true;
                return s >= length || s < 0;
            },
            false, true};
}

} // namespace

Action readTrajectoryAction(const Element& element, Entity& actor, Script& script)
{
    const Element reference = element.find("TrajectoryRef");
    const Element trajectory = trajectoryIn(reference ? reference : element, script);
    const bool isClosed = trajectory.flag("closed");
    const Shaper shaper = readTrajectory(trajectory, &actor, script);
    element.find("TrajectoryFollowingMode").choice("followingMode", {"position", "follow"});
    element.find("TimeReference").find("None").ignore();
    const Element timing = element.find("TimeReference").find("Timing");
    const bool isAbsolute = timing.choice("domainAbsoluteRelative", {"relative", "absolute"}) == 1;
    const double scale = timing.number("scale", 1);
    if (timing && isClosed)
        timing.leaveOut("a closed trajectory with <Timing> is not modelled");
    if (scale < 1e-6)
        timing.fail("the scale of <Timing> is not positive", "write 1 for the trajectory's own times");
    return {[=, &actor, &world = script.world, offset = timing.number("offset", 0),
             skipped = element.number("initialDistanceOffset", 0)] {
                const Vertices vertices = shaper();
                if (!timing || vertices.back().time == vertices.front().time)
                    return untimed(vertices, skipped, isClosed, actor, world);
                if (!takesTime(vertices))
                    element.fail("the trajectory's times do not ascend", "give each point a later one than the last");
                const double head = skipped > 0 && !isAbsolute ? vertexAt(vertices, &Vertex::s, skipped).time : 0;
                return timed(vertices, head + ((isAbsolute ? world.time : 0) - offset) / scale, scale, actor, world);
            },
            &actor, 2};
}

std::function<Pose(double)> readTrajectoryPoses(const Element& holder, Script& script)
{
    return [shaper = readTrajectory(trajectoryIn(holder, script), nullptr, script),
            vertices = Vertices()](double s) mutable {
        if (vertices.empty())
            vertices = shaper();
        return vertexAt(vertices, &Vertex::s, s).pose;
    };
}

} // namespace egoscope::openx
