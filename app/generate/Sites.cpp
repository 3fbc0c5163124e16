#include "app/generate/Sites.h"

#include "model/road/Signals.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

namespace egoscope::generate {
namespace {

constexpr double sharpestTurn = 0.75 * std::numbers::pi;

/// Of the edges that follow or precede one, the straightest that is the same sort of road. Null when each is a turn.
const Edge* continuationOf(const Edge& edge, bool isAhead)
{
    std::pair<double, const Edge*> best{std::numbers::pi / 5, nullptr};
    for (const Edge* other : isAhead ? edge.targets() : edge.sources) {
        const double angle = std::abs(isAhead ? turnBetween(edge, *other) : turnBetween(*other, edge));
        if (angle < best.first && !other->isInRoundabout && other->way->isMotorway == edge.way->isMotorway)
            best = {angle, other};
    }
    return best.second;
}

double gapBetween(const Edge& from, const Edge& to)
{
    return distance(from.inner().points().back(), to.inner().points().front());
}

EgoManoeuvre manoeuvreBy(double angle)
{
    constexpr std::array byTurn{EgoManoeuvre::Left, EgoManoeuvre::Straight, EgoManoeuvre::Right};
    return byTurn.at(std::size_t(turnBy(angle)));
}

/// Not where a motorway merely begins or ends.
bool isRampBetween(const Edge& from, const Edge& to)
{
    return from.way->isRamp() ? to.way->isMotorway && to.sources.size() > 1
                              : from.way->isMotorway && to.way->isRamp() && from.targets().size() > 1;
}

class Survey {
public:
    explicit Survey(const Network& network)
    {
        for (const Edge& edge : network.edges) {
            if (edge.isInRoundabout)
                continue;
            addStretches(edge);
            for (const Edge* next : edge.targets()) {
                if (next->isInRoundabout)
                    addRoundabout({&edge, next});
                else if (isRampBetween(edge, *next))
                    addRamp(edge, *next);
                else if (edge.endsAtCrossing && !edge.way->isMotorway && !(edge.isFast() && next->isFast()))
                    addTurn({&edge, next}, RoadKind::Junction, turnBetween(edge, *next));
            }
        }
    }

    std::vector<Site> sites;

private:
    /// Only where there is room for a start before it, and a goal far enough from that.
    void add(Trip core, EgoManoeuvre manoeuvre, RoadKind feature)
    {
        const Edge& first = *core.edges.front();
        const bool isFast = first.way->isMotorway || feature == RoadKind::Ramp;
        Site site{std::move(core), manoeuvre, feature,
                  isFast               ? RoadKind::Motorway
                  : first.way->isUrban ? RoadKind::Urban
                                       : RoadKind::Rural};
        const Trip trip = site.extended(60, 80);
        const Point start = trip.edges.front()->poseAt(trip.start).position;
        const Point end = trip.edges.back()->poseAt(trip.end).position;
        if (distance(start, end) > nearestGoal + 10 && distance(start, first.poseAt(site.core.start).position) > 12 &&
            distance(end, site.core.edges.back()->poseAt(site.core.end).position) > 15)
            sites.push_back(std::move(site));
    }

    void addStretches(const Edge& edge)
    {
        constexpr double spacing = 80;
        const int count = edge.way->isLink || edge.length < spacing / 2 ? 0 : int(std::ceil(edge.length / spacing));
        for (int i = 0; i < count; ++i) {
            const double position = (i + 0.5) / count * edge.length;
            add({{&edge}, position, position}, EgoManoeuvre::Straight, RoadKind::Any);
            if (edge.lanes.size() > 1)
                add({{&edge}, position, position}, EgoManoeuvre::LaneChange, RoadKind::Any);
        }
    }

    void addTurn(const std::vector<const Edge*>& edges, RoadKind feature, double angle)
    {
        if (std::abs(angle) < sharpestTurn)
            add({edges, edges.front()->length, 0}, manoeuvreBy(angle), feature);
    }

    /// Each exit from the last of these edges on. Roads flare at a roundabout, so they are compared further out.
    void addRoundabout(std::vector<const Edge*> edges)
    {
        constexpr double flare = 25;
        const Edge& entry = *edges.front();
        const auto headingOver = [](const Edge& edge, double from, double to) {
            return headingOf(edge.poseAt(std::min(to, edge.length)).position -
                             edge.poseAt(std::max(from, 0.0)).position);
        };
        bool hasGoneOn = false;
        for (const Edge* next : edges.back()->targets()) {
            if (std::ranges::count(edges, next) > 0 || edges.size() > 20 ||
                (next->isInRoundabout && std::exchange(hasGoneOn, true)))
                continue;
            edges.push_back(next);
            if (next->isInRoundabout)
                addRoundabout(edges);
            else
                addTurn(
                    edges, RoadKind::Roundabout,
                    wrapAngle(headingOver(*next, 0, flare) - headingOver(entry, entry.length - flare, entry.length)));
            edges.pop_back();
        }
    }

    /// A merge is over at the end of the acceleration lane.
    void addRamp(const Edge& edge, const Edge& next)
    {
        constexpr double longestLane = 250;
        Trip core{{&edge, &next}, edge.length, 0};
        const Edge* beyond = next.way->isMotorway ? continuationOf(next, true) : nullptr;
        if (beyond && beyond->lanes.size() < next.lanes.size() && next.length < longestLane)
            core.edges.push_back(beyond);
        add(std::move(core), next.way->isMotorway ? EgoManoeuvre::Merge : EgoManoeuvre::Exit, RoadKind::Ramp);
    }
};

std::string offerOf(const std::vector<Site>& sites)
{
    std::map<RoadKind, std::set<EgoManoeuvre>> offer;
    for (const Site& site : sites)
        for (const RoadKind kind : {site.feature, site.surroundings})
            offer[kind].insert(site.manoeuvre);
    offer.erase(RoadKind::Any);
    std::vector<std::string> kinds;
    for (const auto& [kind, manoeuvres] : offer) {
        std::vector<std::string_view> names;
        std::ranges::transform(manoeuvres, std::back_inserter(names),
                               [](EgoManoeuvre manoeuvre) { return manoeuvreNames.at(std::size_t(manoeuvre)); });
        kinds.push_back(fmt::format("{} ({})", roadKindNames.at(std::size_t(kind)), fmt::join(names, ", ")));
    }
    return fmt::format("it offers {}", fmt::join(kinds, ", "));
}

} // namespace

Polyline Trip::line() const
{
    Polyline points;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Interval part{i == 0 ? start : 0, i + 1 == edges.size() ? end : edges[i]->length};
        const double pieces = std::max(1.0, std::ceil(part.width() / 10));
        for (int piece = 0; piece <= pieces; ++piece)
            points.push_back(edges[i]->poseAt(std::lerp(part.low, part.high, piece / pieces)).position);
    }
    return points;
}

Trip Site::extended(double before, double after) const
{
    constexpr double body = 6; // A position is the front bumper's, and a vehicle starts wholly on one edge.
    Trip trip{core.edges, core.start - before, core.end + after};
    const auto isNew = [&trip](const Edge* edge) { return edge && std::ranges::count(trip.edges, edge) == 0; };
    while (trip.start < 0) {
        const Edge* previous = continuationOf(*trip.edges.front(), false);
        if (!isNew(previous))
            break;
        trip.start += gapBetween(*previous, *trip.edges.front()) + previous->length;
        trip.edges.insert(trip.edges.begin(), previous);
    }
    while (trip.edges.front() != core.edges.front() && trip.edges.front()->length < body + 2) {
        trip.edges.erase(trip.edges.begin());
        trip.start = 0;
    }
    while (trip.end > trip.edges.back()->length) {
        const Edge* next = continuationOf(*trip.edges.back(), true);
        if (!isNew(next))
            break;
        trip.end -= gapBetween(*trip.edges.back(), *next) + trip.edges.back()->length;
        trip.edges.push_back(next);
    }
    const auto within = [](const Edge& edge, double position, double margin) {
        margin = std::min(margin, edge.length / 2);
        return std::clamp(position, margin, edge.length - margin);
    };
    trip.start = within(*trip.edges.front(), trip.start, body);
    trip.end = within(*trip.edges.back(), trip.end, 2 * body);
    return trip;
}

std::vector<Site> sitesFor(const Network& network, const Wishes& wishes, const std::string& mapName)
{
    const std::vector<Site> all = Survey(network).sites;
    if (all.empty())
        throw InputError(
            {mapName, 0, "its roads are too short for a goal 50 m away", "choose a larger area, or more road classes"});
    std::vector<Site> fitting;
    std::ranges::copy_if(all, std::back_inserter(fitting), [&wishes](const Site& site) {
        return (wishes.kind == RoadKind::Any || wishes.kind == site.feature || wishes.kind == site.surroundings) &&
               (wishes.manoeuvre == EgoManoeuvre::Any || wishes.manoeuvre == site.manoeuvre);
    });
    if (fitting.empty()) {
        const std::string kind = wishes.kind == RoadKind::Any
                                     ? ""
                                     : fmt::format(" of the kind {}", roadKindNames.at(std::size_t(wishes.kind)));
        const std::string manoeuvre =
            wishes.manoeuvre == EgoManoeuvre::Any
                ? ""
                : fmt::format(" for the manoeuvre {}", manoeuvreNames.at(std::size_t(wishes.manoeuvre)));
        throw InputError({mapName, 0, "has no place" + kind + manoeuvre, offerOf(all)});
    }
    return fitting;
}

const Site& drawSite(const std::vector<Site>& sites, Dice& dice)
{
    std::map<std::pair<RoadKind, EgoManoeuvre>, std::vector<const Site*>> groups;
    for (const Site& site : sites)
        groups[{site.feature, site.manoeuvre}].push_back(&site);
    const std::vector<const Site*>& group =
        std::next(groups.begin(), std::ptrdiff_t(dice.below(groups.size())))->second;
    return *group[dice.below(group.size())];
}

} // namespace egoscope::generate
