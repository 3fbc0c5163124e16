#include "checker/RoadArea.h"
#include "checker/checks/Checks.h"
#include "checker/checks/Outcome.h"

#include <fmt/core.h>

#include <numeric>

namespace egoscope {
namespace {

/// A point of the ego and its distance from the road.
struct Overhang {
    const VehicleState* state = nullptr;
    Point place;
    double distance = 0;
};

/// The furthest point is a corner, unless a bend or an island reaches in from the side: so this also tries the ego's
/// outline between the places where the road's edge crosses it.
Overhang overhangOf(const Ego& ego, const VehicleState& state, const RoadSections& sections, const RoadArea& area)
{
    const Rectangle box = ego.footprint(state);
    const std::vector<Segment> edges = area.edgesIn(box);
    Overhang worst{&state, edges.empty() ? state.position : between(edges.front().from, edges.front().to, 0.5)};
    const auto consider = [&](Point point) {
        const double gap = distance(sections.nearestRoad(point).value_or(point), point);
        if (gap > worst.distance)
            worst = {&state, point, gap};
    };

    const Polyline outline = outlineOf(box);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Segment side = edgeOf(outline, i);
        consider(side.from);
        std::vector<double> crossings;
        for (const Segment& edge : edges)
            for (const Point end : {edge.from, edge.to})
                if (constexpr double onSide = 1e-7; distance(side.nearest(end), end) < onSide)
                    crossings.push_back(side.fractionNearest(end));
        std::ranges::sort(crossings);
        for (std::size_t k = 1; k < crossings.size(); ++k)
            consider(between(side.from, side.to, std::midpoint(crossings[k - 1], crossings[k])));
    }
    return worst;
}

Evidence explain(const Ego& ego, std::span<const VehicleState> stretch, const RoadSections& sections,
                 const RoadArea& area)
{
    const StepRange steps{stretch.front().step, stretch.back().step};
    if (sections.outlines().empty())
        return {.text = "the scenario has no lanelets, so there is no road", .steps = steps};

    Overhang worst;
    for (const VehicleState& state : stretch)
        if (const Overhang overhang = overhangOf(ego, state, sections, area);
            !worst.state || overhang.distance > worst.distance)
            worst = overhang;

    Evidence evidence{.steps = steps,
                      .place = worst.place,
                      .facts = {{"overhang", worst.distance}, {"worstStep", Id{worst.state->step}}}};
    const std::string place = describePlace(worst.place);
    const Rectangle box = ego.footprint(*worst.state);
    const auto isOnRoad = [&](Point corner) { return sections.nearestRoad(corner) == corner; };
    if (constexpr double crack = 0.05; worst.distance < crack && std::ranges::all_of(box.corners(), isOnRoad)) {
        evidence.text =
            fmt::format("crosses a gap or a corner of the road at {}, {}, with all four corners on the road", place,
                        describe(steps));
        return evidence;
    }
    const Point local = box.frame().toLocal(worst.place);
    const bool isCorner = std::abs(local.x) > box.length / 2 - 1e-6 && std::abs(local.y) > box.width / 2 - 1e-6;
    const std::string_view end = local.x > 0 ? "front" : "rear";
    const std::string_view side = local.y > 0 ? "left" : "right";
    const std::string part = isCorner                                   ? fmt::format("{} {} corner", end, side)
                             : std::abs(local.y) > box.width / 2 - 1e-6 ? fmt::format("{} side", side)
                                                                        : std::string(end);
    evidence.text = fmt::format("off the road at {}; the {} is {} over the edge at step {}, at {}", describe(steps),
                                part, describeLength(worst.distance), worst.state->step, place);
    evidence.facts.push_back({"part", part});
    return evidence;
}

} // namespace

Check checkBoundaryCollision(const Scenario& scenario, std::span<const Ego> egos)
{
    std::vector<Bounds> windows;
    for (const Ego& ego : egos)
        for (const VehicleState& state : ego.states)
            windows.push_back(boundsOf(ego.footprint(state)));
    const RoadSections sections(scenario);
    const RoadArea area(sections, windows);

    const auto stretchesOffRoad = [&](const Ego& ego) {
        const auto isOnRoad = [&](const VehicleState& state) { return area.covers(ego.footprint(state)); };
        std::vector<Evidence> evidence;
        for (auto first = ego.states.begin();
             (first = std::find_if_not(first, ego.states.end(), isOnRoad)) != ego.states.end();) {
            const auto last = std::find_if(first, ego.states.end(), isOnRoad);
            evidence.push_back(explain(ego, {first, last}, sections, area));
            first = last;
        }
        return evidence;
    };
    return outcomeAtSteps("boundary_collision", gather(egos, stretchesOffRoad), egos);
}

} // namespace egoscope
