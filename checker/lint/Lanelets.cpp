#include "checker/checks/Outcome.h"
#include "checker/lint/Rules.h"
#include "model/geometry/BoundsIndex.h"
#include "model/geometry/Path.h"

#include <numeric>

namespace egoscope {
namespace {

/// Converted maps are full of smaller flaws, as where the bounds of a tapering lane meet.
constexpr double smallestFlaw = 0.01;

void warn(std::string_view rule, const Lanelet& lanelet, std::string_view fault, LintIssues& issues)
{
    issues.push_back({Severity::Warning, rule, lanelet.id, fmt::format("lanelet {}: {}", lanelet.id, fault)});
}

Segment entryOf(const Lanelet& lanelet)
{
    return {lanelet.left.points.front(), lanelet.right.points.front()};
}

Segment exitOf(const Lanelet& lanelet)
{
    return {lanelet.left.points.back(), lanelet.right.points.back()};
}

/// Where two segments meet, unless they are parallel.
std::optional<Point> meetingOf(const Segment& a, const Segment& b)
{
    const double turn = cross(a.to - a.from, b.to - b.from);
    if (turn == 0)
        return std::nullopt;
    const double alongA = cross(b.from - a.from, b.to - b.from) / turn;
    const double alongB = cross(b.from - a.from, a.to - a.from) / turn;
    constexpr Interval within{0, 1};
    return within.contains(alongA) && within.contains(alongB) ? std::optional(between(a.from, a.to, alongA))
                                                              : std::nullopt;
}

/// How far the segment reaches to the right of the line along `border`.
double depthRightOf(const Segment& border, const Segment& segment)
{
    const Point ahead = direction(headingOf(border.to - border.from));
    return std::max(cross(segment.from - border.from, ahead), cross(segment.to - border.from, ahead));
}

/// The first place where the left bound passes to the wrong side of the right one.
std::optional<Point> crossingOf(const Polyline& left, const Polyline& right)
{
    std::vector<Bounds> bounds(right.size() - 1);
    for (std::size_t i = 0; i < bounds.size(); ++i)
        bounds[i] = Bounds::of(std::span(right).subspan(i, 2));
    const BoundsIndex index(bounds);
    for (std::size_t i = 0; i + 1 < left.size(); ++i) {
        const Segment ours = edgeOf(left, i);
        for (const std::size_t other : index.meeting(Bounds::of(std::span(left).subspan(i, 2)))) {
            const Segment theirs = edgeOf(right, other);
            const std::optional<Point> place = meetingOf(ours, theirs);
            if (place && depthRightOf(theirs, ours) > smallestFlaw &&
                depthRightOf({ours.to, ours.from}, theirs) > smallestFlaw)
                return place;
        }
    }
    return std::nullopt;
}

/// Then the lines across the lanelet's two ends are its diagonals, and longer than the true ends.
bool hasOpposedBounds(const Lanelet& lanelet)
{
    const Segment entry = entryOf(lanelet);
    const Segment exit = exitOf(lanelet);
    const double across = distance(entry.from, entry.to) + distance(exit.from, exit.to);
    const double ifReversed = distance(entry.from, exit.to) + distance(exit.from, entry.to);
    return ifReversed + smallestFlaw < across && dot(exit.from - entry.from, exit.to - entry.to) < 0;
}

/// Map converters leave stubs in junctions that are wider than long, and twisted to no harm.
bool isStub(const Lanelet& lanelet)
{
    const Path left(lanelet.left.points);
    const Path right(lanelet.right.points);
    const double width = distance(left.pointAt(left.length() / 2), right.pointAt(right.length() / 2));
    return std::midpoint(left.length(), right.length()) < width;
}

void lintBounds(const Lanelet& lanelet, LintIssues& issues)
{
    if (lanelet.left.points.size() != lanelet.right.points.size())
        warn("unpaired_bounds", lanelet,
             fmt::format("its bounds have {} and {} points, which commonroad-io cannot read",
                         lanelet.left.points.size(), lanelet.right.points.size()),
             issues);

    const Segment entry = entryOf(lanelet);
    if (hasOpposedBounds(lanelet) && !isStub(lanelet))
        warn("opposed_bounds", lanelet,
             fmt::format("its bounds run in opposite directions, and start {} apart",
                         describeLength(distance(entry.from, entry.to))),
             issues);
    else if (signedArea(lanelet.polygon().vertices()) < -smallestFlaw && !isStub(lanelet))
        warn("swapped_bounds", lanelet,
             fmt::format("its left bound, from {}, lies to the right of its right bound", describePlace(entry.from)),
             issues);
    else if (const std::optional<Point> place = crossingOf(lanelet.left.points, lanelet.right.points))
        warn("crossed_bounds", lanelet, fmt::format("its bounds cross at {}", describePlace(*place)), issues);
}

/// The widest gap at the middle and the corners of the two ends. Lanes that overlap or differ in width have none.
double gapBetween(const Lanelet& lanelet, const Lanelet& successor)
{
    double widest = 0;
    for (const double across : {0.0, 0.5, 1.0}) {
        const Point end = between(exitOf(lanelet).from, exitOf(lanelet).to, across);
        const Point start = between(entryOf(successor).from, entryOf(successor).to, across);
        if (distance(end, start) > smallestFlaw)
            widest = std::max(widest, std::min(distance(successor.polygon().nearestPoint(end), end),
                                               distance(lanelet.polygon().nearestPoint(start), start)));
    }
    return widest;
}

void lintSuccessors(const Lanelet& lanelet, const IdLookup<Lanelet>& lanelets, LintIssues& issues)
{
    for (const Id id : lanelet.successors)
        if (const double gap = lanelets[id] ? gapBetween(lanelet, *lanelets[id]) : 0; gap > smallestFlaw)
            warn("successor_gap", lanelet,
                 fmt::format("it ends {} from its successor {}, at {}", describeLength(gap), id,
                             describePlace(between(exitOf(lanelet).from, exitOf(lanelet).to, 0.5))),
                 issues);
}

void lintNeighbour(const Lanelet& lanelet, bool onLeft, const IdLookup<Lanelet>& lanelets, LintIssues& issues)
{
    const LaneletBound& bound = onLeft ? lanelet.left : lanelet.right;
    const std::optional<Neighbour>& link = bound.neighbour;
    const Lanelet* other = link ? lanelets[link->lanelet] : nullptr;
    if (!other || lanelet.isNamedBack(bound, *other))
        return;
    const bool backOnLeft = onLeft != link->sameDirection;
    const std::optional<Neighbour>& back = (backOnLeft ? other->left : other->right).neighbour;

    const auto describeLink = [](const std::optional<Neighbour>& one, bool left) {
        const std::string_view side = left ? "left" : "right";
        return one ? fmt::format("{} on its {} ({} direction)", one->lanelet, side,
                                 one->sameDirection ? "same" : "opposite")
                   : fmt::format("nothing on its {}", side);
    };
    warn("one_sided_adjacency", lanelet,
         fmt::format("it has {}, but {} has {}", describeLink(link, onLeft), other->id, describeLink(back, backOnLeft)),
         issues);
}

} // namespace

void lintLanelets(const Scenario& scenario, LintIssues& issues)
{
    const IdLookup lanelets(scenario.lanelets);
    for (const Lanelet& lanelet : scenario.lanelets) {
        lintBounds(lanelet, issues);
        lintSuccessors(lanelet, lanelets, issues);
        for (const bool onLeft : {true, false})
            lintNeighbour(lanelet, onLeft, lanelets, issues);
    }
}

} // namespace egoscope
