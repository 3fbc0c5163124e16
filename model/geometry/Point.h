#pragma once

#include <cmath>
#include <numbers>
#include <vector>

namespace egoscope {

/// A position or a vector in the scenario's plane, in metres. The y axis points up.
struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

using Polyline = std::vector<Point>;

inline Point operator+(Point a, Point b)
{
    return {a.x + b.x, a.y + b.y};
}
inline Point operator-(Point a, Point b)
{
    return {a.x - b.x, a.y - b.y};
}
inline Point operator*(double factor, Point a)
{
    return {factor * a.x, factor * a.y};
}
inline double dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` points to the left of `a`.
inline double cross(Point a, Point b)
{
    return a.x * b.y - a.y * b.x;
}

inline double norm(Point a)
{
    return std::sqrt(dot(a, a));
}
inline double distance(Point a, Point b)
{
    return norm(a - b);
}
inline Point between(Point a, Point b, double fraction)
{
    return a + fraction * (b - a);
}
inline Point leftOf(Point a)
{
    return {-a.y, a.x};
}

/// The unit vector of a heading. Headings are radians, counter-clockwise from the x axis.
inline Point direction(double heading)
{
    return {std::cos(heading), std::sin(heading)};
}
inline double headingOf(Point vector)
{
    return std::atan2(vector.y, vector.x);
}

/// The same angle in [-π, π].
inline double wrapAngle(double angle)
{
    return std::remainder(angle, 2 * std::numbers::pi);
}

struct Pose {
    Point position;
    double heading = 0;

    bool operator==(const Pose&) const = default;
};

/// The pose a fraction of the way from one to another, turning the short way round.
inline Pose between(Pose from, Pose to, double fraction)
{
    return {between(from.position, to.position, fraction),
            from.heading + fraction * wrapAngle(to.heading - from.heading)};
}

/// The coordinates of something at a pose: x ahead, y to its left.
class LocalFrame {
public:
    explicit LocalFrame(Pose pose) : m_origin(pose.position), m_ahead(direction(pose.heading)) {}

    /// `ahead` is a unit vector.
    LocalFrame(Point origin, Point ahead) : m_origin(origin), m_ahead(ahead) {}

    [[nodiscard]] Point origin() const { return m_origin; }
    [[nodiscard]] Point ahead() const { return m_ahead; }

    [[nodiscard]] Point vectorToLocal(Point vector) const { return {dot(m_ahead, vector), cross(m_ahead, vector)}; }
    [[nodiscard]] Point toLocal(Point world) const { return vectorToLocal(world - m_origin); }
    [[nodiscard]] Point vectorToWorld(Point vector) const { return vector.x * m_ahead + vector.y * leftOf(m_ahead); }
    [[nodiscard]] Point toWorld(Point local) const { return m_origin + vectorToWorld(local); }

private:
    Point m_origin;
    Point m_ahead;
};

} // namespace egoscope
