#include "app/generate/Demand.h"

namespace egoscope::generate {
namespace {

double speedOn(const Edge& edge, const Journey& journey)
{
    return std::min(journey.speedFactor * edge.way->speedLimit, journey.kind->usualTopSpeed);
}

/// The links that a trip takes from a lane, as far as it gets with no lane change.
std::vector<const Link*> linksAlong(const Trip& trip, std::size_t lane)
{
    std::vector<const Link*> links;
    for (std::size_t i = 0; i + 1 < trip.edges.size(); ++i) {
        const auto link = std::ranges::find_if(trip.edges[i]->links, [&](const Link& each) {
            return each.fromLane == lane && each.to == trip.edges[i + 1];
        });
        if (link == trip.edges[i]->links.end())
            break;
        links.push_back(&*link);
        lane = link->toLane;
    }
    return links;
}

bool mayUse(const traffic::Kind& kind, const Edge& edge)
{
    return !edge.isFast() || kind.usualTopSpeed > 15;
}

/// It keeps to what its lane allows, and prefers to go straight on, but not in circles.
Trip randomTrip(const Stage& stage, const Journey& journey, double metres, Dice& dice)
{
    Trip trip = journey.trip;
    for (std::size_t lane = journey.firstLane; metres > 0 && hasEndOf(stage, *trip.edges.back());) {
        const Edge& edge = *trip.edges.back();
        std::vector<double> weights;
        for (const Link& link : edge.links) {
            const bool isOpen = hasStartOf(stage, *link.to) && mayUse(*journey.kind, *link.to);
            const double straightness = std::max(0.0, std::cos(turnBetween(edge, *link.to)));
            const double fit = std::ranges::count(trip.edges, link.to) > 0 ? 1e-6 : link.fromLane == lane ? 1 : 0.001;
            weights.push_back(isOpen ? fit * (1 + 2 * straightness) : 0);
        }
        if (std::ranges::count(weights, 0.0) == std::ssize(weights))
            break;
        const Link& link = edge.links[dice.weighted(weights)];
        trip.edges.push_back(link.to);
        lane = link.toLane;
        metres -= link.to->length + 5;
    }
    trip.end = std::max(stage.at(trip.edges.back()).high - 0.1, 0.0);
    return trip;
}

bool isInWayOf(const Journey& journey, const Journey& ego)
{
    const std::vector<const Edge*>& edges = ego.trip.edges;
    const auto edge = std::ranges::find(edges, journey.trip.edges.front());
    return edge != edges.end() && (edge != edges.begin() || journey.trip.start > ego.trip.start) &&
           (edge + 1 != edges.end() || journey.trip.start < ego.trip.end);
}

bool standsClear(const Journey& journey, const Journey& other)
{
    const double gap = journey.trip.start - other.trip.start;
    return journey.trip.edges.front() != other.trip.edges.front() || journey.firstLane != other.firstLane ||
           gap > journey.kind->length + 5 || -gap > other.kind->length + 5;
}

} // namespace

double usualDurationAt(const Site& site)
{
    constexpr double inRoundabout = 7;
    double speed = site.feature == RoadKind::Roundabout ? inRoundabout : std::numeric_limits<double>::infinity();
    for (const Edge* edge : site.core.edges)
        speed = std::min(speed, edge->way->speedLimit);
    const double seconds = 1.5 * (Path(site.core.line()).length() + nearestGoal + 15) / speed;
    return std::clamp(5 * std::ceil(seconds / 5), 20.0, longestDuration);
}

Journey egoJourney(const Site& site, double duration, bool isPushy, Dice& dice)
{
    Journey ego{.kind = &traffic::kindOf("car"), .speedFactor = isPushy ? 1 : dice.between(0.8, 1), .isPushy = isPushy};
    const double speed = std::min(speedOn(*site.core.edges.front(), ego), speedOn(*site.core.edges.back(), ego));
    const double whole = std::max(nearestGoal + 25, 0.65 * speed * duration);
    const double core = Path(site.core.line()).length();
    const double before = isPushy ? dice.between(12, 40)
                                  : std::clamp(speed * dice.between(2.5, 6), 25.0, std::max(25.0, (whole - core) / 2));
    ego.trip = site.extended(before, std::max(45.0, whole - before - core));

    std::vector<double> weights(ego.trip.edges.front()->lanes.size());
    for (std::size_t lane = 0; lane < weights.size(); ++lane)
        weights[lane] = std::pow(1000, std::min<std::size_t>(linksAlong(ego.trip, lane).size(), 50));
    ego.firstLane = dice.weighted(weights);
    if (site.manoeuvre == EgoManoeuvre::LaneChange) {
        const std::vector<const Link*> links = linksAlong(ego.trip, ego.firstLane);
        const std::size_t count = ego.trip.edges.back()->lanes.size();
        const std::size_t lane = std::min(links.empty() ? ego.firstLane : links.back()->toLane, count - 1);
        if (count > 1)
            ego.lastLane = lane == 0 || (lane + 1 < count && dice.below(2) == 0) ? lane + 1 : lane - 1;
    }
    return ego;
}

LightOffsets drawOffsets(const Journey& ego, Dice& dice)
{
    const auto drawOffset = [&dice] { return TimeStep(10 * dice.below(120)); };
    std::map<std::string_view, std::vector<std::pair<const Link*, double>>> arrivals; // With their seconds.
    double seconds = -ego.trip.start / speedOn(*ego.trip.edges.front(), ego);
    for (std::size_t i = 0; i + 1 < ego.trip.edges.size(); ++i) {
        const Edge& edge = *ego.trip.edges[i];
        const Link& link = *std::ranges::find(edge.links, ego.trip.edges[i + 1], &Link::to);
        seconds += edge.length / speedOn(edge, ego);
        if (!link.cycle.empty())
            arrivals[link.program].emplace_back(&link, seconds);
        seconds += link.shape.empty() ? 0 : Path(link.shape).length() / speedOn(edge, ego);
    }

    constexpr int draws = 60;
    LightOffsets offsets{drawOffset()};
    for (const auto& [program, links] : arrivals) {
        std::pair<int, TimeStep> best{std::numeric_limits<int>::max(), 0};
        for (int draw = 0; draw < draws && best.first > 0; ++draw) {
            const TimeStep offset = drawOffset();
            int reds = 0;
            for (const auto& [link, when] : links)
                for (const double late : {0, 4, 8})
                    reds += TrafficLight{.cycle = link->cycle, .offset = offset}.colourAt(
                                TimeStep((when + late) / stepSeconds)) != LightColour::Green;
            best = std::min(best, {reds, offset});
        }
        offsets.own[program] = best.second;
    }
    return offsets;
}

std::vector<Journey> otherJourneys(const Stage& stage, const Journey& ego, std::size_t count,
                                   std::span<const VehicleShare> mix, double duration, Dice& dice)
{
    std::vector<const Edge*> edges;
    std::vector<double> lengths;
    for (const auto& [edge, span] : stage) {
        edges.push_back(edge);
        lengths.push_back(span.width() * double(edge->lanes.size()));
    }
    std::vector<double> owed(mix.size()); // Each type comes when it is furthest behind its share.
    for (double& each : owed)
        each = dice.between(0, 1);

    std::vector<Journey> journeys;
    constexpr int triesEach = 30;
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t type = 0; type < mix.size(); ++type)
            owed[type] += mix[type].share;
        const auto due = std::ranges::max_element(owed);
        --*due;
        Journey journey{.kind = &traffic::kindOf(mix[due - owed.begin()].type), .speedFactor = dice.between(0.8, 1.08)};
        for (int tries = 0; tries < triesEach; ++tries) {
            const Edge& edge = *edges[dice.weighted(lengths)];
            const Interval span = stage.at(&edge);
            const Interval room{span.low + journey.kind->length + 0.5,
                                span.high - (hasEndOf(stage, edge) && !edge.links.empty() ? 1 : 15)};
            journey.trip = {{&edge}, dice.between(room.low, room.high)};
            const bool isSlow = journey.kind->usualTopSpeed < 0.9 * edge.way->speedLimit;
            journey.firstLane = isSlow ? 0 : dice.below(edge.lanes.size());
            const auto isClear = [&journey](const Journey& other) { return standsClear(journey, other); };
            if (room.width() < 0 || !mayUse(*journey.kind, edge) || !isClear(ego) ||
                (ego.isPushy && isInWayOf(journey, ego)) || !std::ranges::all_of(journeys, isClear))
                continue;
            journey.trip = randomTrip(stage, journey, duration * journey.kind->usualTopSpeed, dice);
            journeys.push_back(journey);
            break;
        }
    }
    // SUMO fits each one's speed to the vehicle ahead, which must be there already.
    std::ranges::stable_sort(journeys, {},
                             [](const Journey& each) { return each.trip.edges.front()->length - each.trip.start; });
    return journeys;
}

} // namespace egoscope::generate
