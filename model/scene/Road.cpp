#include "model/scene/Road.h"

#include "model/geometry/Path.h"

namespace egoscope {

Polygon Lanelet::polygon() const
{
    Polyline ring = right.points;
    ring.insert(ring.end(), left.points.rbegin(), left.points.rend());
    return Polygon(std::move(ring));
}

Polyline Lanelet::centreLine() const
{
    Polyline centre;
    if (left.points.size() == right.points.size()) {
        for (std::size_t i = 0; i < left.points.size(); ++i)
            centre.push_back(between(left.points[i], right.points[i], 0.5));
        return centre;
    }

    // Bounds whose points do not pair up are matched by the fraction of their length.
    const bool leftIsFiner = left.points.size() > right.points.size();
    const Path fine((leftIsFiner ? left : right).points);
    const Path coarse((leftIsFiner ? right : left).points);
    for (const double station : fine.stations())
        centre.push_back(
            between(fine.pointAt(station), coarse.pointAt(station / fine.length() * coarse.length()), 0.5));
    return centre;
}

bool Lanelet::isNamedBack(const LaneletBound& side, const Lanelet& other) const
{
    const bool sameDirection = side.neighbour->sameDirection;
    const std::optional<Neighbour>& back = ((&side == &left) == sameDirection ? other.right : other.left).neighbour;
    return back && back->lanelet == id && back->sameDirection == sameDirection;
}

bool Lanelet::isForVehicles() const
{
    return std::ranges::none_of(types,
                                [](const std::string& type) { return type == "sidewalk" || type == "crosswalk"; });
}

bool SignElement::isSpeedLimit() const
{
    // The limit and limit-zone signs of the countries that CommonRoad lists.
    constexpr std::array codes{"274", "274.1", "R2-1", "r301", "3.24", "B14", "C43", "R15", "B31", "Ρ-32"};
    return std::ranges::find(codes, code) != codes.end();
}

LightColour TrafficLight::colourAt(TimeStep step) const
{
    std::int64_t period = 0;
    for (const LightPhase& phase : cycle)
        period += phase.duration;
    if (!active || period <= 0)
        return LightColour::Inactive;

    std::int64_t elapsed = ((std::int64_t{step} - offset) % period + period) % period;
    for (const LightPhase& phase : cycle) {
        elapsed -= phase.duration;
        if (elapsed < 0)
            return phase.colour;
    }
    return LightColour::Inactive;
}

} // namespace egoscope
