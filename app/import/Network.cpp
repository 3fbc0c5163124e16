#include "app/import/Network.h"

#include <set>

namespace egoscope::openx {
namespace {

double valueOf(const Profile& profile, double s)
{
    const auto after = profile.upper_bound(s);
    if (after == profile.begin())
        return 0;
    const auto& [start, terms] = *std::prev(after);
    return cubicAt(terms, s - start);
}

/// How far a point lies beside a lane; zero inside it.
double gapTo(const RoadLane& lane, double s, double t)
{
    const auto [inner, outer] = lane.edgesAt(s);
    return std::abs(Interval{std::min(inner, outer), std::max(inner, outer)}.excess(t));
}

/// Into the next section, or onto the next road. False when there is neither.
bool crossOver(Place& place, const Chooser& choose)
{
    if (const std::vector<Course>& ways = place.lane->onward.at(place.forward); !ways.empty()) {
        const Course next = ways.size() == 1 ? ways.front() : choose(place, ways);
        const Section& section = *next.lane->section;
        const Point before = place.point();
        place = {next, next.forward ? section.start : section.end, place.offset * place.sign() * next.sign()};
        constexpr double smallestJump = 0.5; // As where a lane tapers away into its neighbour.
        if (const double aside = LocalFrame(place.road().line.at(place.s)).toLocal(before).y - place.t();
            std::abs(aside) > smallestJump)
            place.offset += aside;
        return true;
    }
    const Section& next = place.road().sectionAt(place.s + 1e-6 * place.sign());
    const RoadLane* lane = &next == place.lane->section ? nullptr : next.nearest(place.s, place.t());
    if (lane)
        place = place.in(*lane);
    return lane != nullptr;
}

/// The place on one road, and how badly it fits: in metres, and a little more for facing another way.
std::pair<double, Place> fitOn(const Road& road, Pose pose, double from, double to)
{
    const auto [s, t] = road.line.project(pose.position, from, to);
    const double within = std::clamp(s, 0.0, road.length);
    const RoadLane* lane = road.sectionAt(s).nearest(within, t);
    if (!lane)
        return {std::numeric_limits<double>::infinity(), {}};
    const double facing = std::cos(pose.heading - road.line.at(s).heading);
    return {std::hypot(s - within, gapTo(*lane, within, t)) + (lane->isForDriving() ? 0 : 3) +
                0.1 * (1 - (lane->runsForward ? facing : -facing)),
            {{lane, facing >= 0}, s, t - lane->centreAt(s)}};
}

} // namespace

bool RoadLane::isForDriving() const
{
    static const std::set<std::string_view> types{
        "HOV",      "bidirectional", "bus",     "connectingRamp", "driving", "entry",    "exit",
        "mwyEntry", "mwyExit",       "offRamp", "onRamp",         "shared",  "slipLane", "taxi"};
    return id != 0 && types.contains(type);
}

std::pair<double, double> RoadLane::edgesAt(double s) const
{
    s = std::clamp(s, section->start, std::max(section->start, section->end - 1e-9));
    const int side = id > 0 ? 1 : -1;
    double inner = valueOf(road->laneOffset, s);
    double outer = inner;
    for (int next = side; next != id + side; next += side) {
        const RoadLane& lane = section->lanes.at(next);
        inner = outer;
        const bool usesBorder = lane.width.empty() && !lane.border.empty();
        outer += side * std::max(0.0, usesBorder ? side * (valueOf(lane.border, s) - inner) : valueOf(lane.width, s));
    }
    return {inner, outer};
}

double RoadLane::centreAt(double s) const
{
    const auto [inner, outer] = edgesAt(s);
    return (inner + outer) / 2;
}

double RoadLane::widthAt(double s) const
{
    const auto [inner, outer] = edgesAt(s);
    return std::abs(outer - inner);
}

const RoadLane* RoadLane::beside(int count) const
{
    const int other = id + count;
    return section->find(other == 0 || (other > 0) != (id > 0) ? other + (count > 0 ? 1 : -1) : other);
}

const RoadLane* Section::find(int id) const
{
    const auto found = lanes.find(id);
    return id == 0 || found == lanes.end() ? nullptr : &found->second;
}

const RoadLane* Section::nearest(double s, double t) const
{
    const RoadLane* best = nullptr;
    std::pair<bool, double> least{true, std::numeric_limits<double>::infinity()};
    for (const auto& [id, lane] : lanes) {
        const std::pair misfit(!lane.isForDriving() || lane.widthAt(s) < 1e-6, gapTo(lane, s, t));
        if (id != 0 && misfit < least) {
            least = misfit;
            best = &lane;
        }
    }
    return best;
}

const Section& Road::sectionAt(double s) const
{
    return *std::prev(std::ranges::upper_bound(sections.begin() + 1, sections.end(), s, {}, &Section::start));
}

Point Road::pointAt(double s, double t) const
{
    return LocalFrame(line.at(s)).toWorld({0, t});
}

double Place::heading() const
{
    return road().line.at(s).heading + (forward ? 0 : std::numbers::pi);
}

Place Place::in(const RoadLane& other) const
{
    return {{&other, forward}, s, t() - other.centreAt(s)};
}

Place Place::settled() const
{
    return std::abs(offset) <= lane->widthAt(s) / 2 ? *this : in(*lane->section->nearest(s, t()));
}

bool Place::isOnRoad() const
{
    return std::ranges::any_of(lane->section->lanes, [this, across = t()](const auto& entry) {
        return entry.first != 0 && entry.second.type != "none" && gapTo(entry.second, s, across) == 0;
    });
}

Course straightest(const Place& place, const std::vector<Course>& ways)
{
    return std::ranges::min(ways, {}, [&place](const Course& way) {
        const Section& section = *way.lane->section;
        double heading = place.heading(); // Followed in parts, so that a loop is not taken for straight.
        for (const double share : {0.25, 0.5, 0.75, 1.0})
            heading += wrapAngle(
                Place{way, std::lerp(section.start, section.end, way.forward ? share : 1 - share)}.heading() - heading);
        const bool opens = way.lane->widthAt(way.forward ? section.start : section.end) < 1;
        return std::tuple(way.lane->isForDriving() != place.lane->isForDriving(), opens,
                          std::abs(heading - place.heading()));
    });
}

bool advance(Place& place, double metres, const Chooser& choose)
{
    if (metres < 0) {
        place.forward = !place.forward;
        const bool fits = advance(place, -metres, choose);
        place.forward = !place.forward;
        return fits;
    }
    constexpr int mostSections = 1000;
    for (int crossed = 0; crossed < mostSections; ++crossed) {
        const Section& section = *place.lane->section;
        const double room = std::max(0.0, place.forward ? section.end - place.s : place.s - section.start);
        place.s += place.sign() * std::min(metres, room);
        metres -= room;
        if (metres <= 0)
            return true;
        if (!crossOver(place, choose))
            break;
    }
    return false;
}

Place Network::locate(Pose pose, const Place& previous) const
{
    constexpr double nearby = 30;
    std::pair<double, Place> best{std::numeric_limits<double>::infinity(), {}};
    if (previous.lane) {
        best = fitOn(previous.road(), pose, previous.s - nearby, previous.s + nearby);
        if (const Place& place = best.second;
            place.lane && Interval{0, place.road().length}.contains(place.s) && place.isOnRoad())
            return place;
    }
    for (const Road* road : inOrder)
        if (road->bounds.distanceTo(pose.position) < best.first + nearby)
            if (const auto fit = fitOn(*road, pose, 0, road->length); fit.first < best.first)
                best = fit;
    if (!best.second.lane)
        inOrder.front()->element.fail("an entity is where no road has a lane", "give each lane section one");
    return best.second;
}

} // namespace egoscope::openx
