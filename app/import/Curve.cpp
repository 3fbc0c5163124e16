#include "app/import/Curve.h"

#include "model/geometry/Segment.h"

namespace egoscope::openx {

Knots clothoid(Pose start, double firstCurvature, double lastCurvature, double length)
{
    constexpr double mostTurn = 0.1;
    const double sharpest = std::max(std::abs(firstCurvature), std::abs(lastCurvature));
    const int count = sharpest == 0 ? 1 : int(std::ceil(length * std::clamp(sharpest / mostTurn, 1.0, 10.0))) + 1;
    const double step = length / count;
    const double sharpening = length > 0 ? (lastCurvature - firstCurvature) / length : 0;
    const auto headingAt = [&](double s) { return start.heading + s * (firstCurvature + s * sharpening / 2); };

    Knots knots(count + 1, {0, start});
    for (int i = 1; i <= count; ++i) {
        const double s = i * step;
        const Point simpson =
            direction(headingAt(s - step)) + 4 * direction(headingAt(s - step / 2)) + direction(headingAt(s));
        knots[i] = {s, {knots[i - 1].pose.position + step / 6 * simpson, headingAt(s)}};
    }
    return knots;
}

Knots measured(const std::function<Point(double)>& pointAt, double end, double length)
{
    constexpr int fewest = 32;
    constexpr int chordsPerKnot = 4;
    const int count = fewest + int(length);
    const double step = end / count;
    Knots knots(count + 1);
    Point last = pointAt(0);
    double s = 0;
    for (int i = 0; i <= count; ++i) {
        for (int chord = chordsPerKnot - 1; i > 0 && chord >= 0; --chord) {
            const Point next = pointAt((i - double(chord) / chordsPerKnot) * step);
            s += distance(last, next);
            last = next;
        }
        const Point tangent = pointAt(std::min(end, (i + 1e-3) * step)) - pointAt(std::max(0.0, (i - 1e-3) * step));
        knots[i] = {s, {last, headingOf(tangent)}};
    }
    return knots;
}

Pose Curve::at(double s) const
{
    const auto after = std::ranges::upper_bound(m_knots, s, {}, &Knot::s);
    if (after == m_knots.begin() || after == m_knots.end()) {
        const Knot& end = after == m_knots.begin() ? m_knots.front() : m_knots.back();
        return {end.pose.position + (s - end.s) * direction(end.pose.heading), end.pose.heading};
    }
    const Knot& before = *std::prev(after);
    const double span = after->s - before.s;
    const double u = (s - before.s) / span;
    const Point chord = after->pose.position - before.pose.position;
    const Point bow =
        (1 - u) * (span * direction(before.pose.heading) - chord) - u * (span * direction(after->pose.heading) - chord);
    Pose pose = between(before.pose, after->pose, u);
    pose.position = pose.position + u * (1 - u) * bow;
    return pose;
}

FrenetPoint Curve::project(Point point, double from, double to) const
{
    const auto first = std::ranges::lower_bound(m_knots.begin() + 1, m_knots.end() - 1, from, {}, &Knot::s);
    double least = std::numeric_limits<double>::infinity();
    double s = from;
    for (auto knot = first; knot == first || (knot != m_knots.end() && std::prev(knot)->s <= to); ++knot) {
        const Segment chord{std::prev(knot)->pose.position, knot->pose.position};
        const double fraction = chord.fractionNearest(point);
        if (const double gap = distance(between(chord.from, chord.to, fraction), point); gap < least) {
            least = gap;
            s = std::lerp(std::prev(knot)->s, knot->s, fraction);
        }
    }
    Point local = LocalFrame(at(s)).toLocal(point);
    for (int round = 0; round < 8 && std::abs(local.x) > 1e-6; ++round) {
        const Point next = LocalFrame(at(s + local.x)).toLocal(point);
        if (std::abs(next.x) >= std::abs(local.x))
            break;
        s += local.x;
        local = next;
    }
    return {s, local.y};
}

} // namespace egoscope::openx
