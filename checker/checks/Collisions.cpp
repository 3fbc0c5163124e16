#include "checker/Braking.h"
#include "checker/ObstacleTable.h"
#include "checker/Sweep.h"
#include "checker/checks/Checks.h"
#include "checker/checks/Outcome.h"
#include "model/geometry/Overlap.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

/// Consecutive steps in touch with one obstacle.
struct Contact {
    const VehicleState* first;
    const Footprint* footprint;
    StepRange steps;
};

std::vector<Contact> contactsOf(const Ego& ego, const ObstacleTable& table)
{
    std::vector<Contact> contacts;
    std::unordered_map<const Obstacle*, std::size_t> latest;
    for (const VehicleState& state : ego.states) {
        for (const Footprint* footprint : table.touching(state.step, ego.footprint(state))) {
            if (const auto known = latest.find(footprint->obstacle);
                known != latest.end() && contacts[known->second].steps.last + 1 >= state.step) {
                contacts[known->second].steps.last = state.step;
            } else {
                latest[footprint->obstacle] = contacts.size();
                contacts.push_back({&state, footprint, {state.step, state.step}});
            }
        }
    }
    return contacts;
}

struct Side {
    std::string_view name;
    Point outward; ///< In the ego's frame.
};

/// The side that a point inside the box is nearest to, or that one outside it is furthest beyond.
Side sideAt(const Rectangle& box, Point place)
{
    const Point local = box.frame().toLocal(place);
    if (box.length / 2 - std::abs(local.x) <= box.width / 2 - std::abs(local.y))
        return local.x >= 0 ? Side{"front", {1, 0}} : Side{"rear", {-1, 0}};
    return local.y >= 0 ? Side{"left", {0, 1}} : Side{"right", {0, -1}};
}

/// How a contact began.
struct Impact {
    Side side;
    Point place;
    std::optional<double> closingSpeed; ///< None for a set of possible places, which has no velocity.
};

/// A step deep into an obstacle no longer shows which side met it, so this goes back to the moment of touching, or
/// else to where the obstacle was a step before.
Impact impactOf(const Contact& contact, const Ego& ego, double dt)
{
    const Obstacle& obstacle = *contact.footprint->obstacle;
    const VehicleState* before = ego.stateAt(contact.first->step - 1);
    if (before && contact.footprint->state && obstacle.stateAt(before->step))
        if (const std::optional<Touch> touch = firstTouch(ego, *before, *contact.first, obstacle))
            return {sideAt(touch->ego, touch->place), touch->place, touch->closing / dt};

    const Rectangle box = ego.footprint(*contact.first);
    const Point place = contactPoint(box, contact.footprint->shape);
    Impact impact{sideAt(box, place), place};
    if (const Region earlier = before ? obstacle.regionAt(before->step) : Region(); !earlier.empty())
        impact.side = sideAt(ego.footprint(*before), nearestPoint(earlier, before->position));
    if (contact.footprint->state)
        impact.closingSpeed =
            std::max(0.0, dot(box.frame().vectorToLocal(contact.first->velocity() - contact.footprint->velocity(dt)),
                              impact.side.outward));
    return impact;
}

/// At its rear, and more by the obstacle's advance than by the ego's reversing.
bool isStruckFromBehind(const Contact& contact, const Impact& impact, double dt)
{
    const Point ahead = direction(contact.first->heading);
    const double reversing = std::max(0.0, -dot(contact.first->velocity(), ahead));
    return impact.side.name == "rear" &&
           (contact.footprint->state ? dot(contact.footprint->velocity(dt), ahead) > reversing : reversing == 0);
}

Evidence explain(const Contact& contact, const Ego& ego, const Braking& braking, double dt)
{
    const Obstacle& obstacle = *contact.footprint->obstacle;
    const Impact impact = impactOf(contact, ego, dt);
    const Side& side = impact.side;
    const bool isFromBehind = contact.first != ego.states.data() && isStruckFromBehind(contact, impact, dt);
    Evidence evidence{.steps = contact.steps,
                      .obstacleId = obstacle.id,
                      .place = impact.place,
                      .facts = {{"side", std::string(side.name)}, {"struckFromBehind", isFromBehind}}};
    if (impact.closingSpeed)
        evidence.facts.push_back({"closingSpeed", *impact.closingSpeed});

    const std::string other =
        !contact.footprint->state ? "the predicted occupancy of " + describe(obstacle) : describe(obstacle);
    if (contact.first == ego.states.data()) {
        evidence.text = fmt::format("the run starts in contact with {}, at {}", other, describe(contact.steps));
        return evidence;
    }

    const std::string_view sideSuffix = side.outward.x == 0 ? " side" : "";
    evidence.text = isFromBehind ? fmt::format("struck from behind by {} at {}", other, describe(contact.steps))
                                 : fmt::format("the ego's {}{} touches {} at {}", side.name, sideSuffix, other,
                                               describe(contact.steps));
    if (impact.closingSpeed)
        evidence.text += fmt::format(", closing at {:.1f} m/s", *impact.closingSpeed);

    if (const VehicleState* chance = braking.lastChance(obstacle, *contact.first)) {
        evidence.text += fmt::format("; full braking by step {} would have avoided it", chance->step);
        evidence.facts.push_back({"lastBrakingStep", Id{chance->step}});
    } else {
        evidence.text += "; braking would not have avoided it";
    }
    return evidence;
}

std::vector<Evidence> contactsBetween(const Ego& first, const Ego& second)
{
    std::vector<Evidence> evidence;
    for (const VehicleState& state : first.states) {
        const VehicleState* other = second.stateAt(state.step);
        if (!other || !overlaps(first.footprint(state), second.footprint(*other)))
            continue;
        if (evidence.empty() || evidence.back().steps->last + 1 < state.step)
            evidence.push_back({.problemId = first.problemId,
                                .steps = StepRange{state.step, state.step},
                                .place = contactPoint(first.footprint(state), second.footprint(*other)),
                                .facts = {{"otherPlanningProblemId", second.problemId}}});
        evidence.back().steps->last = state.step;
    }
    for (Evidence& contact : evidence)
        contact.text = fmt::format("the egos of problems {} and {} touch at {}", first.problemId, second.problemId,
                                   describe(*contact.steps));
    return evidence;
}

} // namespace

Check checkObstacleCollision(std::span<const Obstacle> obstacles, std::span<const Ego> egos, double dt)
{
    const StepRange steps = stepsOf(egos);
    const ObstacleTable table(obstacles, steps);
    const auto explainContacts = [&](const Ego& ego) {
        const Braking braking(ego, dt);
        std::vector<Evidence> evidence;
        for (const Contact& contact : contactsOf(ego, table))
            evidence.push_back(explain(contact, ego, braking, dt));
        return evidence;
    };
    Check check = outcomeAtSteps("obstacle_collision", gather(egos, explainContacts), egos);
    if (!check.evidence.empty())
        check.obstacleId = check.evidence.front().obstacleId;

    for (const Obstacle& obstacle : obstacles) {
        const auto unplaced =
            std::ranges::find_if(obstacle.unplacedSteps, [&](TimeStep step) { return steps.contains(step); });
        if (obstacle.isSolid() && unplaced != obstacle.unplacedSteps.end())
            skipUnlessFailed(check, fmt::format("{} has no position at step {}", describe(obstacle), *unplaced));
    }
    return check;
}

Check checkEgoCollision(std::span<const Ego> egos)
{
    std::vector<Evidence> evidence;
    for (std::size_t i = 0; i < egos.size(); ++i)
        for (const Ego& other : egos.subspan(i + 1))
            std::ranges::move(contactsBetween(egos[i], other), std::back_inserter(evidence));
    return outcomeAtSteps("ego_collision", std::move(evidence), egos.size() > 1 ? egos : std::span<const Ego>());
}

} // namespace egoscope
