#include "planner/lattice/PathTimeGraph.h"

namespace egoscope::lattice {
namespace {

/// None for an outline that spreads too far to be thought of as a box, such as a road boundary.
std::optional<Blocker> blockerOf(const Body& body, FrenetPoint place, const LinePoint& line)
{
    Point half = body.box.halfSizeIn(line.frame);
    if (const auto* polygon = body.shape ? std::get_if<Polygon>(body.shape) : nullptr) {
        Bounds bounds;
        for (const Point vertex : polygon->vertices())
            bounds.add(Bounds::around(line.frame.vectorToLocal(vertex + body.shift - body.box.centre())));
        place = {place.station + bounds.centre().x, place.offset + bounds.centre().y};
        half = 0.5 * bounds.size();
        if (constexpr double widest = 12; bounds.size().y > widest)
            return std::nullopt;
    } else if (body.shape) {
        half = body.box.halfSize();
    }
    if (constexpr double berth = 0.5; body.obstacle->type == "pedestrian" || body.obstacle->type == "bicycle")
        half = half + Point{berth, berth};
    return Blocker{float(place.station), float(place.offset), float(half.x), float(half.y),
                   float(dot(body.velocity, line.frame.ahead()))};
}

} // namespace

PathTimeGraph::PathTimeGraph(const Corridor& corridor, const Forecast& forecast)
    : m_corridor(&corridor), m_forecast(&forecast), m_firstStep(forecast.now())
{
}

void PathTimeGraph::update()
{
    for (; m_firstStep < m_forecast->now(); ++m_firstStep)
        if (!m_slices.empty())
            m_slices.pop_front();
    if (m_forecast->isGuessing())
        for (Slice& slice : m_slices)
            slice.isKnown = false;
}

const PathTimeGraph::Slice& PathTimeGraph::at(TimeStep step)
{
    const auto index = std::size_t(step - m_firstStep);
    if (index >= m_slices.size())
        m_slices.resize(index + 1);
    Slice& slice = m_slices[index];
    if (slice.isKnown)
        return slice;

    slice.isKnown = true;
    slice.bodies = m_forecast->at(step);
    slice.blockers.clear();
    slice.blockers.reserve(slice.bodies.size());
    const ReferenceLine& line = m_corridor->line();
    const auto certainty = float(m_forecast->certaintyAt(step));
    std::erase_if(slice.bodies, [&](const Body& body) {
        const std::optional<FrenetPoint> place = locate(body);
        if (auto blocker =
                place ? blockerOf(body, *place, line.knots()[line.knotAt(place->station + 0.5)]) : std::nullopt) {
            blocker->certainty = body.obstacle->isFixed() ? 1 : certainty;
            blocker->isParked = m_forecast->isParked(*body.obstacle);
            slice.blockers.push_back(*blocker);
        }
        return !place;
    });
    for (const Stop& stop : m_corridor->stops())
        if (m_corridor->isClosed(stop, step))
            slice.blockers.push_back(
                {.station = float(stop.station), .halfWidth = float(m_corridor->reach()), .isLight = true});
    return slice;
}

/// None for a body too far from the line to matter.
std::optional<FrenetPoint> PathTimeGraph::locate(const Body& body)
{

    constexpr double shortMove = 12;
    const ReferenceLine& line = m_corridor->line();
    const Point centre = body.box.centre();
    const double reach = m_corridor->reach() + bodyReach + body.radius;
    const auto [known, isNew] = m_sightings.try_emplace(body.obstacle);
    Sighting& last = known->second;
    const double moved = isNew ? infinity : distance(centre, last.place);
    if (moved < last.gap - reach)
        return std::nullopt;

    const auto sight = [&](double from) {
        const FrenetPoint place = line.projectFrom(centre, from);
        const auto gapAt = [&](double station) {
            return distance(centre, line.knots()[line.knotAt(station + 0.5)].frame.origin());
        };
        last = {centre, place.station, std::min(gapAt(from), gapAt(place.station))};
        return place;
    };
    // Only a search of the whole line can show that a body is far from it.
    const bool isTracked = moved < shortMove && last.gap < m_corridor->reach();
    FrenetPoint place = isTracked ? sight(last.station) : FrenetPoint();
    if (!isTracked || last.gap >= m_corridor->reach())
        place = sight(line.nearestKnot(centre));
    return last.gap <= reach ? std::optional(place) : std::nullopt;
}

} // namespace egoscope::lattice
