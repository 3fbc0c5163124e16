#include "app/compose/RoadBuilder.h"

#include "model/io/Rounding.h"
#include "model/road/Signals.h"

#include <boost/pending/disjoint_sets.hpp>
#include <fmt/core.h>

#include <set>

namespace egoscope {
namespace {

template <typename Value>
void addOnce(std::vector<Value>& values, const Value& value)
{
    if (std::ranges::count(values, value) == 0)
        values.push_back(value);
}

Segment endOf(const Lanelet& lanelet)
{
    return {rounded(lanelet.left.points.back()), rounded(lanelet.right.points.back())};
}

/// Of those that come from the driver's right, the nearest to a right angle.
std::optional<Id> incomingOnRight(double heading, const std::vector<Incoming>& incomings,
                                  const std::vector<double>& headings)
{
    constexpr double quarter = std::numbers::pi / 2;
    std::pair<double, std::optional<Id>> best{quarter / 2, std::nullopt};
    for (std::size_t i = 0; i < incomings.size(); ++i)
        if (const double error = std::abs(wrapAngle(headings[i] - heading - quarter)); error < best.first)
            best = {error, incomings[i].id};
    return best.second;
}

bool isOpen(const Lanelet& lanelet, bool atEnd)
{
    return (atEnd ? lanelet.successors : lanelet.predecessors).empty();
}

/// How many lanes on one side of a lanelet's end stop there too.
int lanesBeside(const IdLookup<Lanelet>& byId, const Lanelet* lanelet, bool atEnd, bool toLeft)
{
    constexpr int most = 50;
    int count = 0;
    for (; count < most; ++count) {
        const std::optional<Neighbour> neighbour = (toLeft ? lanelet->left : lanelet->right).neighbour;
        if (!neighbour)
            break;
        lanelet = byId[neighbour->lanelet];
        atEnd = atEnd == neighbour->sameDirection;
        toLeft = toLeft == neighbour->sameDirection;
        if (!isOpen(*lanelet, atEnd))
            break;
    }
    return count;
}

/// The four corners of each lanelet, and which of them are one.
class Corners {
public:
    enum Corner { LeftStart, LeftEnd, RightStart, RightEnd };

    Corners(std::vector<Lanelet>& lanelets, double widestGap)
        : m_lanelets(lanelets), m_widestGap(widestGap), m_sets(4 * lanelets.size())
    {
    }

    void join(std::size_t lanelet, int corner, std::size_t otherLanelet, int otherCorner)
    {
        const std::size_t first = 4 * lanelet + corner;
        const std::size_t second = 4 * otherLanelet + otherCorner;
        if (distance(point(first), point(second)) <= m_widestGap)
            m_sets.union_set(first, second);
    }

    void moveTogether()
    {
        std::vector<std::pair<Point, double>> sums(4 * m_lanelets.size());
        for (std::size_t i = 0; i < sums.size(); ++i) {
            auto& [sum, count] = sums[m_sets.find_set(i)];
            sum = sum + point(i);
            ++count;
        }
        for (std::size_t i = 0; i < sums.size(); ++i) {
            const auto& [sum, count] = sums[m_sets.find_set(i)];
            point(i) = (1 / count) * sum;
        }
    }

private:
    Point& point(std::size_t corner)
    {
        Lanelet& lanelet = m_lanelets[corner / 4];
        Polyline& points = (corner % 4 < RightStart ? lanelet.left : lanelet.right).points;
        return corner % 2 == 0 ? points.front() : points.back();
    }

    std::vector<Lanelet>& m_lanelets;
    double m_widestGap;
    boost::disjoint_sets_with_storage<> m_sets;
};

} // namespace

Id RoadBuilder::add(Lanelet lanelet)
{
    lanelet.id = newId();
    m_indices[lanelet.id] = m_scenario.lanelets.size();
    return m_scenario.lanelets.emplace_back(std::move(lanelet)).id;
}

void RoadBuilder::link(Id from, Id to)
{
    addOnce((*this)[from].successors, to);
    addOnce((*this)[to].predecessors, from);
}

void RoadBuilder::setSideBySide(Id left, Id right)
{
    (*this)[left].right.neighbour = {right, true};
    (*this)[right].left.neighbour = {left, true};
}

void RoadBuilder::setOncoming(Id first, Id second, bool shareLeftBounds)
{
    const auto side = shareLeftBounds ? &Lanelet::left : &Lanelet::right;
    ((*this)[first].*side).neighbour = {second, false};
    ((*this)[second].*side).neighbour = {first, false};
}

void RoadBuilder::limitSpeed(Id lanelet, double limit)
{
    limit = rounded(limit);
    Id& sign = m_limitSigns[limit];
    if (sign == 0) {
        sign = newId();
        m_scenario.signs.push_back(
            {sign, {{"274", {fmt::format("{}", limit)}}}, rounded((*this)[lanelet].right.points.front()), true});
    }
    addOnce((*this)[lanelet].signs, sign);
    (*this)[lanelet].speedLimit = limit;
}

void RoadBuilder::addSign(Id lanelet, const std::string& code)
{
    m_scenario.signs.push_back({newId(), {{code}}, endOf((*this)[lanelet]).to});
    (*this)[lanelet].signs.push_back(m_lastId);
}

void RoadBuilder::addLight(Id lanelet, TrafficLight light)
{
    Lanelet& governed = (*this)[lanelet];
    light.id = newId();
    light.position = light.position.value_or(endOf(governed).to);
    if (!governed.stopLine)
        governed.stopLine = {endOf(governed), LineMarking::BroadSolid};
    governed.lights.push_back(light.id);
    governed.stopLine->lights.push_back(light.id);
    m_scenario.lights.push_back(std::move(light));
}

double RoadBuilder::headingAtEnd(Id lanelet)
{
    const Segment end = endOf((*this)[lanelet]);
    return headingOf(leftOf(end.to - end.from));
}

void RoadBuilder::addIntersection(const std::vector<Id>& inner)
{
    const std::set<Id> inside(inner.begin(), inner.end());
    std::map<Id, std::set<Id>> approaches; // By their leftmost lanelet.
    for (const Id id : inner) {
        addOnce((*this)[id].types, std::string("intersection"));
        for (const Id before : (*this)[id].predecessors) {
            Id leftmost = before;
            while ((*this)[leftmost].left.neighbour.value_or(Neighbour{0, false}).sameDirection)
                leftmost = (*this)[leftmost].left.neighbour->lanelet;
            if (!inside.contains(before))
                approaches[leftmost].insert(before);
        }
    }
    if (approaches.empty())
        return;

    const auto lastInside = [&](Id id) {
        for (std::size_t hops = 0; hops < inner.size(); ++hops)
            if (const std::vector<Id>& next = (*this)[id].successors; !next.empty() && inside.contains(next.front()))
                id = next.front();
        return id;
    };
    constexpr std::array turns{&Incoming::successorsLeft, &Incoming::successorsStraight, &Incoming::successorsRight};
    Intersection intersection{newId()};
    std::vector<double> headings;
    for (const auto& [leftmost, lanelets] : approaches) {
        Incoming& incoming = intersection.incomings.emplace_back(Incoming{newId(), {lanelets.begin(), lanelets.end()}});
        headings.push_back(headingAtEnd(leftmost));
        for (const Id before : lanelets)
            for (const Id id : (*this)[before].successors)
                if (inside.contains(id))
                    addOnce(incoming.*turns.at(std::size_t(turnBy(headingAtEnd(lastInside(id)) - headings.back()))),
                            id);
    }
    for (std::size_t i = 0; i < headings.size(); ++i)
        intersection.incomings[i].isLeftOf = incomingOnRight(headings[i], intersection.incomings, headings);
    m_scenario.intersections.push_back(std::move(intersection));
}

void RoadBuilder::roundOffEnds()
{
    const IdLookup byId(m_scenario.lanelets);
    for (Lanelet& lanelet : m_scenario.lanelets) {
        for (const bool atEnd : {false, true}) {
            if (!isOpen(lanelet, atEnd))
                continue;
            Point& left = atEnd ? lanelet.left.points.back() : lanelet.left.points.front();
            Point& right = atEnd ? lanelet.right.points.back() : lanelet.right.points.front();
            if (distance(left, right) < 0.1)
                continue;
            const int onLeft = lanesBeside(byId, &lanelet, atEnd, true);
            const int onRight = lanesBeside(byId, &lanelet, atEnd, false);
            const Point outward =
                (atEnd ? 0.08 : -0.08) / std::pow(onLeft + onRight + 1, 2) * direction(headingOf(leftOf(right - left)));
            left = left + onLeft * (onRight + 1) * outward;
            right = right + (onLeft + 1) * onRight * outward;
        }
    }
}

void RoadBuilder::weld(double widestGap)
{
    using enum Corners::Corner;
    std::vector<Lanelet>& lanelets = m_scenario.lanelets;
    Corners corners(lanelets, widestGap);
    for (std::size_t i = 0; i < lanelets.size(); ++i) {
        for (const Id next : lanelets[i].successors) {
            corners.join(i, LeftEnd, m_indices.at(next), LeftStart);
            corners.join(i, RightEnd, m_indices.at(next), RightStart);
        }
        for (const auto& [neighbour, start] :
             {std::pair(lanelets[i].left.neighbour, LeftStart), std::pair(lanelets[i].right.neighbour, RightStart)})
            for (int end = 0; neighbour && end < 2; ++end)
                corners.join(i, start + end, m_indices.at(neighbour->lanelet),
                             neighbour->sameDirection ? RightStart - start + end : start + 1 - end);
    }
    corners.moveTogether();
    for (Lanelet& lanelet : lanelets) {
        for (Polyline* points : {&lanelet.left.points, &lanelet.right.points})
            for (Point& point : *points)
                point = rounded(point);
        if (lanelet.stopLine)
            lanelet.stopLine->line = endOf(lanelet);
    }
}

} // namespace egoscope
