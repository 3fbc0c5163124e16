#include "checker/checks/Checks.h"
#include "checker/checks/Faults.h"
#include "checker/checks/Outcome.h"
#include "checker/checks/UsualCauses.h"

#include <fmt/core.h>

#include <map>

namespace egoscope {
namespace {

/// Sets `marginalStep` to the first step that passes but is easily missed.
std::vector<Fault> faultsOfStates(const Ego& ego, double dt, std::optional<TimeStep>& marginalStep)
{
    std::vector<Fault> faults;
    for (std::size_t i = 1; i < ego.states.size(); ++i) {
        const VehicleState& from = ego.states[i - 1];
        const VehicleState& to = ego.states[i];
        if (std::optional<Fault> fault = stepFault(from.step, to.step)) {
            faults.push_back(std::move(*fault));
        } else if (ego.dynamics.canSimulate()) {
            const Transition transition = judgeTransition(ego.dynamics, from, to, dt);
            if (!transition.isFeasible)
                faults.emplace_back(transitionFault(ego.dynamics, from, to, transition, dt)).index = i;
            else if (!marginalStep && transition.isEasilyMissed)
                marginalStep = to.step;
        }
    }
    return faults;
}

std::vector<Fault> faultsOfInputs(const Ego& ego)
{
    std::vector<Fault> faults;
    for (std::size_t i = 0; i < std::min(ego.inputs.size(), ego.states.size()); ++i) {
        std::optional<Fault> fault = i > 0 ? stepFault(ego.inputs[i - 1].step, ego.inputs[i].step) : std::nullopt;
        if (!fault)
            fault = inputFault(ego.dynamics, ego.states[i], ego.inputs[i]);
        if (!fault && i + 1 == ego.states.size())
            fault = {.step = ego.inputs[i].step, .text = describeDivergence(ego.dynamics)};
        if (fault)
            faults.push_back(std::move(*fault));
    }
    return faults;
}

Infeasibility summarise(const Ego& ego, const std::vector<Fault>& faults)
{
    const Vehicle& vehicle = ego.dynamics.vehicle();
    Infeasibility summary{.problemId = ego.problemId,
                          .reason = "state_deviation",
                          .infeasibleTransitions = int(faults.size()),
                          .transitions = int(ego.inputs.empty() ? ego.states.size() - 1 : ego.inputs.size()),
                          .accelerationLimit = vehicle.maxAcceleration};
    std::map<std::string_view, int> hits;
    double headingError = 0;
    for (const Fault& fault : faults) {
        for (const std::string_view limit : fault.limitsHit)
            ++hits[limit];
        summary.maxPositionError = std::max(summary.maxPositionError, fault.positionError);
        headingError = std::max(headingError, fault.headingError);
    }
    if (!hits.empty())
        summary.reason = std::ranges::max_element(hits, {}, [](const auto& hit) { return hit.second; })->first;
    if (!ego.dynamics.isPointMass()) {
        summary.maxOrientationError = headingError;
        summary.steeringRateLimit = vehicle.maxSteeringRate;
    }
    return summary;
}

std::vector<Evidence> explain(const Ego& ego, std::vector<Fault> faults, double dt)
{
    std::vector<Evidence> evidence;
    if (std::ranges::all_of(faults, [](const Fault& fault) { return fault.index > 0; }))
        if (std::optional<Evidence> cause =
                findUsualCause(ego, std::ranges::max_element(faults, {}, &Fault::positionError)->index, dt))
            evidence.push_back(std::move(*cause));
    for (Fault& fault : faults) {
        const VehicleState* state = ego.stateAt(fault.step);
        evidence.push_back({.text = fmt::format("step {} {}", fault.step, fault.text),
                            .steps = StepRange{fault.step, fault.step},
                            .place = state ? std::optional(state->position) : std::nullopt,
                            .facts = std::move(fault.facts)});
    }
    return evidence;
}

} // namespace

Check checkSolutionFeasible(std::span<const Ego> egos, double dt)
{
    std::optional<Infeasibility> firstFailure;
    std::optional<TimeStep> marginalStep;
    std::string tally;
    const auto evidenceOf = [&](const Ego& ego) -> std::vector<Evidence> {
        if (!ego.problem)
            return {unknownProblem(ego)};
        const std::vector<Fault> faults =
            ego.inputs.empty() ? faultsOfStates(ego, dt, marginalStep) : faultsOfInputs(ego);
        if (faults.empty())
            return {};
        std::vector<Evidence> evidence = explain(ego, faults, dt);
        if (!firstFailure) {
            firstFailure = summarise(ego, faults);
            const bool hasCause = evidence.size() > faults.size();
            tally = fmt::format("{} ({} of {} transitions {} infeasible)", hasCause ? "; " + evidence[1].text : "",
                                faults.size(), firstFailure->transitions, faults.size() == 1 ? "is" : "are");
        }
        return evidence;
    };

    Check check = outcomeOf("solution_feasible", gather(egos, evidenceOf));
    check.spans = spansOf(check.evidence);
    check.vehicleModel = egos.empty() ? "" : abbreviation(egos.front().dynamics.model());
    check.infeasibility = firstFailure;
    if (firstFailure && check.evidence.front().problemId == firstFailure->problemId)
        check.message = check.evidence.front().text + tally;

    for (const Ego& ego : egos)
        if (!ego.dynamics.canSimulate())
            skipUnlessFailed(
                check, fmt::format("the {} model needs masses that are not published for the truck; use KS4 or KST4",
                                   abbreviation(ego.dynamics.model())));
    if (check.status == Status::Pass && marginalStep)
        check.note = fmt::format(
            "step {} is only just feasible, so the official checker's search may miss the input that drives it",
            *marginalStep);
    return check;
}

} // namespace egoscope
