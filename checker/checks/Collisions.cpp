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

Side sideAt(const Touch& touch)
{
    const Point local = touch.ego.frame().toLocal(touch.place);
    if (touch.ego.length / 2 - std::abs(local.x) <= touch.ego.width / 2 - std::abs(local.y))
        return local.x >= 0 ? Side{"front", {1, 0}} : Side{"rear", {-1, 0}};
    return local.y >= 0 ? Side{"left", {0, 1}} : Side{"right", {0, -1}};
}

/// A step deep into an obstacle no longer shows which side met it, so this goes back to the moment of touching.
Touch touchOf(const Contact& contact, const Ego& ego)
{
    if (contact.first != ego.states.data())
        if (const auto touch = firstTouch(ego, *std::prev(contact.first), *contact.first, *contact.footprint->obstacle))
            return *touch;
    const Rectangle box = ego.footprint(*contact.first);
    return {1, box, contactPoint(box, contact.footprint->shape)};
}

Evidence explain(const Contact& contact, const Ego& ego, const Braking& braking, double dt)
{
    const Obstacle& obstacle = *contact.footprint->obstacle;
    const Touch touch = touchOf(contact, ego);
    const Side side = sideAt(touch);
    const LocalFrame frame = touch.ego.frame();
    const Point itsVelocity = frame.vectorToLocal(contact.footprint->velocity(dt));
    const double closingSpeed =
        std::max(0.0, dot(frame.vectorToLocal(contact.first->velocity()) - itsVelocity, side.outward));
    const bool isStruckFromBehind = side.name == "rear" && itsVelocity.x > 0 && closingSpeed > 0;

    Evidence evidence{.steps = contact.steps,
                      .obstacleId = obstacle.id,
                      .place = touch.place,
                      .facts = {{"side", std::string(side.name)}, {"struckFromBehind", isStruckFromBehind}}};
    const bool isPrediction = !contact.footprint->state; // A set of possible places has no velocity.
    const std::string other = isPrediction ? "the predicted occupancy of " + describe(obstacle) : describe(obstacle);
    if (contact.first == ego.states.data()) {
        evidence.text = fmt::format("the run starts in contact with {}, at {}", other, describe(contact.steps));
        return evidence;
    }

    const std::string_view sideSuffix = side.outward.x == 0 ? " side" : "";
    evidence.text = isStruckFromBehind ? fmt::format("struck from behind by {} at {}", other, describe(contact.steps))
                                       : fmt::format("the ego's {}{} touches {} at {}", side.name, sideSuffix, other,
                                                     describe(contact.steps));
    if (!isPrediction) {
        evidence.text += fmt::format(", closing at {:.1f} m/s", closingSpeed);
        evidence.facts.push_back({"closingSpeed", closingSpeed});
    }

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
