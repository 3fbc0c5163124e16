#include "checker/checks/Checks.h"
#include "checker/checks/Outcome.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

constexpr double speedTolerance = 2.0;
constexpr double otherTolerance = 0.1;
constexpr double relativeTolerance = 1e-5;

struct Attribute {
    std::string_view name;
    double expected;
    double found;
    double tolerance = otherTolerance;
    bool isAngle = false;
};

std::vector<Attribute> attributesOf(const Ego& ego)
{
    const InitialState& initial = ego.problem->initial;
    const VehicleState& first = ego.states.front();
    std::vector<Attribute> attributes{{"x", initial.pose.position.x, first.position.x},
                                      {"y", initial.pose.position.y, first.position.y},
                                      {"orientation", initial.pose.heading, first.heading, otherTolerance, true},
                                      {"velocity", initial.speed, first.speed, speedTolerance}};
    const VehicleModel model = ego.dynamics.model();
    if (model == VehicleModel::SingleTrack || model == VehicleModel::MultiBody)
        attributes.push_back({"yawRate", initial.yawRate, first.yawRate});
    if (model == VehicleModel::SingleTrack)
        attributes.push_back({"slipAngle", initial.slipAngle, first.slipAngle});
    return attributes;
}

std::vector<Evidence> startMismatches(const Ego& ego)
{
    if (!ego.problem)
        return {unknownProblem(ego)};

    std::vector<Evidence> evidence;
    const VehicleState& first = ego.states.front();
    const auto add = [&](std::string text, std::string_view attribute, double expected, double found) {
        evidence.push_back(
            {.text = std::move(text),
             .steps = StepRange{first.step, first.step},
             .place = first.position,
             .facts = {{"attribute", std::string(attribute)}, {"expected", expected}, {"found", found}}});
    };

    const TimeStep expectedStep = ego.problem->initial.step;
    if (const TimeStep step = ego.inputs.empty() ? first.step : ego.inputs.front().step; step != expectedStep)
        add(fmt::format("starts at step {}, expected step {}", step, expectedStep), "time", expectedStep, step);
    if (!ego.inputs.empty())
        return evidence;

    for (const auto& [name, expected, found, tolerance, isAngle] : attributesOf(ego))
        if (std::abs(isAngle ? wrapAngle(found - expected) : found - expected) >
            tolerance + relativeTolerance * std::abs(found))
            add(fmt::format("{} starts at {:.3f}, expected {:.3f} ± {}", name, found, expected, tolerance), name,
                expected, found);
    return evidence;
}

} // namespace

Check checkStartsAtCorrectState(std::span<const Ego> egos)
{
    return outcomeOf("starts_at_correct_state", gather(egos, startMismatches));
}

} // namespace egoscope
