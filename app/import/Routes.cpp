#include "app/import/Routes.h"

#include <set>

namespace egoscope::openx {
namespace {

/// Dijkstra's frontier. Of two that cost the same, the first that was offered is taken first.
template <typename Item>
class Frontier {
public:
    void offer(double cost, Item item) { m_items.emplace(cost, std::move(item)); }
    [[nodiscard]] bool isEmpty() const { return m_items.empty(); }
    std::pair<double, Item> take()
    {
        const auto node = m_items.extract(m_items.begin());
        return {node.key(), node.mapped()};
    }

private:
    std::multimap<double, Item> m_items;
};

void extend(Legs& legs, Leg leg)
{
    if (!legs.empty() && legs.back().road == leg.road && legs.back().forward == leg.forward &&
        legs.back().to == leg.from)
        legs.back().to = leg.to;
    else
        legs.push_back(leg);
}

struct Visit {
    Place entry;
    std::size_t before = 0; ///< The visit that it came from. Its own index for the first.
};

double exitOf(const Course& course)
{
    return course.forward ? course.lane->section->end : course.lane->section->start;
}

void appendVisits(Legs& legs, const std::vector<Visit>& visits, std::size_t index, double end)
{
    Legs backwards;
    for (bool isLast = false; !isLast; index = visits[index].before) {
        const Place& entry = visits[index].entry;
        const Place& before = visits[visits[index].before].entry;
        backwards.push_back({&entry.road(), entry.forward, entry.s, end});
        const bool changedLane = before.lane != entry.lane && before.lane->section == entry.lane->section &&
                                 std::ranges::count(before.lane->onward.at(before.forward), Course(entry)) == 0;
        end = changedLane ? entry.s : exitOf(before);
        isLast = index == 0;
    }
    std::ranges::reverse(backwards);
    for (const Leg& leg : backwards)
        extend(legs, leg);
}

} // namespace

bool appendWay(Legs& legs, const Place& from, const Place& to)
{
    constexpr double laneChangeCost = 20;
    constexpr double vergeFactor = 10;
    std::vector<Visit> visits;
    std::set<std::pair<Course, double>> seen;
    Frontier<Visit> frontier;
    frontier.offer(0, {from});
    while (!frontier.isEmpty()) {
        const auto [cost, visit] = frontier.take();
        const Place& entry = visit.entry;
        if (!seen.emplace(entry, entry.s).second)
            continue;
        const std::size_t index = visits.size();
        visits.push_back(visit);
        if (entry.lane == to.lane && (to.s - entry.s) * entry.sign() >= 0) {
            appendVisits(legs, visits, index, to.s);
            return true;
        }
        const double length = std::abs(exitOf(entry) - entry.s) * (entry.lane->isForDriving() ? 1 : vergeFactor);
        for (const Course way : entry.lane->onward.at(entry.forward))
            frontier.offer(cost + length, {{way, exitOf({way.lane, !way.forward})}, index});
        for (const int side : {-1, 1})
            if (const RoadLane* lane = entry.lane->beside(side); lane && lane->runsForward == entry.lane->runsForward)
                frontier.offer(cost + laneChangeCost, {{{lane, entry.forward}, entry.s}, index});
    }
    return false;
}

const std::map<RoadDistances::Entry, double>& RoadDistances::beyond(const Road& road, bool forward)
{
    const auto [known, isNew] = m_known.try_emplace({&road, forward});
    Frontier<Entry> frontier;
    const auto leave = [&frontier](Entry entry, double metres) {
        const auto [left, atEnd] = entry;
        for (const auto& [id, lane] : (atEnd ? left->sections.back() : left->sections.front()).lanes)
            for (const Course way : lane.onward.at(atEnd))
                frontier.offer(metres, {way.lane->road, way.forward});
    };
    if (isNew)
        leave({&road, forward}, 0);
    while (!frontier.isEmpty())
        if (const auto [metres, entry] = frontier.take(); known->second.try_emplace(entry, metres).second)
            leave(entry, metres + entry.first->length);
    return known->second;
}

std::optional<double> RoadDistances::between(const Place& from, const Place& to)
{
    std::optional<double> best;
    if (&from.road() == &to.road())
        best = (to.s - from.s) * from.sign();
    for (const bool forward : {true, false}) {
        const std::map<Entry, double>& entries = beyond(from.road(), forward);
        for (const bool atStart : {true, false}) {
            const auto found = entries.find({&to.road(), atStart});
            if (found == entries.end())
                continue;
            const double metres = (forward ? from.road().length - from.s : from.s) + found->second +
                                  (atStart ? to.s : to.road().length - to.s);
            if (!best || metres < std::abs(*best))
                best = forward == from.forward ? metres : -metres;
        }
    }
    return best;
}

} // namespace egoscope::openx
