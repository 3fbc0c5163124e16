#include "checker/checks/Checks.h"
#include "checker/checks/Outcome.h"
#include "checker/checks/Transition.h"
#include "checker/checks/UsualCauses.h"

#include <fmt/format.h>

#include <map>

namespace egoscope {
namespace {

/// One transition or input that fails.
struct Fault {
    TimeStep step = 0;
    std::string text;
    std::vector<Fact> facts;
    std::vector<std::string_view> limitsHit; ///< Named as a verdict's `reason`.
    double positionError = 0;
    double headingError = 0;
    std::size_t index = 0; ///< Of the state that it leads to.
};

std::vector<std::string_view> limitsHit(const Dynamics& dynamics, const VehicleState& from, const VehicleInput& input)
{
    constexpr double near = 1e-3;
    const Vehicle& vehicle = dynamics.vehicle();
    const Interval driven = vehicle.accelerationsAt(from.speed);
    const bool isAtAcceleration =
        dynamics.isPointMass()
            ? std::max(std::abs(input.planar.x), std::abs(input.planar.y)) >= vehicle.maxAcceleration - near
            : input.acceleration <= driven.low + near || input.acceleration >= driven.high - near;
    std::vector<std::string_view> limits;
    if (std::abs(input.steeringRate) >= vehicle.maxSteeringRate - near)
        limits.emplace_back("steering_rate");
    if (isAtAcceleration)
        limits.emplace_back("acceleration");
    else if (dynamics.gripNeeded(from, input) >= vehicle.maxAcceleration - near)
        limits.emplace_back("friction_circle");
    return limits;
}

void addNeed(Fault& fault, std::string text, std::string_view neededName, double needed, std::string_view limitName,
             double limit)
{
    fault.text += (fault.text.empty() ? "" : ", and ") + std::move(text);
    fault.facts.insert(fault.facts.end(), {{neededName, needed}, {limitName, limit}});
}

void addGripNeed(Fault& fault, double needed, double limit)
{
    addNeed(fault, fmt::format("needs {:.2f} m/s² of grip (friction circle {:g})", needed, limit), "gripNeeded", needed,
            "gripLimit", limit);
}

void addSteeringNeed(Fault& fault, double needed, double limit)
{
    addNeed(fault, fmt::format("needs a steering rate of {:.3f} rad/s (limit {:.4g})", needed, limit),
            "steeringRateNeeded", needed, "steeringRateLimit", limit);
}

void addAccelerationNeed(Fault& fault, double needed, double limit)
{
    addNeed(fault, fmt::format("needs an acceleration of {:.2f} m/s² (limit {:.4g})", needed, limit),
            "accelerationNeeded", needed, "accelerationLimit", limit);
}

void addDisagreement(Fault& fault, double byPosition, double bySpeed)
{
    addNeed(fault,
            fmt::format("needs an acceleration of {:.2f} m/s² for its position but {:.2f} for its speed", byPosition,
                        bySpeed),
            "accelerationNeeded", byPosition, "accelerationBySpeed", bySpeed);
}

void addPointMassNeeds(Fault& fault, const Dynamics& dynamics, const VehicleState& from, const VehicleState& to,
                       const Transition& transition, double dt)
{
    const double limit = dynamics.vehicle().maxAcceleration;
    const double bySpeed = distance(from.velocity(), to.velocity()) / dt;
    if (bySpeed > limit)
        addAccelerationNeed(fault, bySpeed, limit);
    else
        addDisagreement(fault, norm(transition.input.planar + 2 / (dt * dt) * transition.positionError), bySpeed);
}

void addSteeredNeeds(Fault& fault, const Dynamics& dynamics, const VehicleState& from, const VehicleState& to,
                     const Transition& transition, double dt)
{

    // A failing position is a whole tolerance off along a world axis, so over this much along or across the vehicle.
    const double noticeable = 0.99 * positionTolerance / std::numbers::sqrt2;
    const Point error = LocalFrame(to.pose()).vectorToLocal(transition.positionError);
    if (std::abs(error.x) >= noticeable) {
        const Interval legal = legalAccelerations(dynamics, from);
        const double byPosition = transition.input.acceleration + 2 / (dt * dt) * error.x;
        if (legal.contains(byPosition))
            addDisagreement(fault, byPosition, (to.speed - from.speed) / dt);
        else
            addAccelerationNeed(fault, byPosition, legal.clamp(byPosition));
    }
    const bool isAside = std::abs(error.y) >= noticeable;
    if (!isAside && fault.headingError < 0.99 * headingTolerance)
        return;
    const Interval legal = dynamics.vehicle().steeringRatesAt(from.steeringAngle);
    const std::optional<double> needed = isAside ? transition.rateForPosition : transition.rateForHeading;
    if (needed && !legal.contains(*needed))
        addSteeringNeed(fault, *needed, legal.clamp(*needed));
    else if (transition.rateForPosition && transition.rateForHeading)
        addNeed(fault,
                fmt::format("needs a steering rate of {:.3f} rad/s for its position but {:.3f} for its heading",
                            *transition.rateForPosition, *transition.rateForHeading),
                "steeringRateNeeded", *transition.rateForPosition, "steeringRateByHeading", *transition.rateForHeading);
    else if (fault.text.empty())
        fault.text = fmt::format("{} at {:.2f} m/s, too slowly for steering to do that",
                                 isAside ? "moves sideways" : "turns", from.speed);
}

std::string describeDivergence(const Dynamics& dynamics)
{
    return fmt::format("cannot be simulated, as the {} model diverges{}", abbreviation(dynamics.model()),
                       dynamics.model() == VehicleModel::SingleTrack ? "; it is unstable in reverse, where KS is not"
                                                                     : "");
}

Fault faultOf(const Dynamics& dynamics, const VehicleState& from, const VehicleState& to, const Transition& transition,
              double dt)
{
    Fault fault{.step = to.step};
    if (transition.hasDiverged) {
        fault.text = describeDivergence(dynamics);
        return fault;
    }
    fault.limitsHit = limitsHit(dynamics, from, transition.input);
    fault.positionError = norm(transition.positionError);
    fault.headingError = std::abs(transition.headingError);
    if (const double grip = dynamics.gripNeeded(from, {}); grip > dynamics.vehicle().maxAcceleration) {
        addGripNeed(fault, grip, dynamics.vehicle().maxAcceleration);
        fault.text += " for cornering alone";
        fault.limitsHit = {"friction_circle"};
        return fault;
    }
    (dynamics.isPointMass() ? addPointMassNeeds : addSteeredNeeds)(fault, dynamics, from, to, transition, dt);
    fault.text += fmt::format("; the nearest legal input ends {} and {} away", describeLength(fault.positionError),
                              dynamics.isPointMass() ? fmt::format("{:.3f} m/s", transition.speedError)
                                                     : fmt::format("{:.3f} rad", fault.headingError));
    fault.facts.insert(fault.facts.end(),
                       {{"positionError", fault.positionError}, {"orientationError", fault.headingError}});
    return fault;
}

std::optional<Fault> stepFault(TimeStep previous, TimeStep step)
{
    if (step == previous + 1)
        return std::nullopt;
    return Fault{.step = step,
                 .text = step == previous ? "is written twice"
                                          : fmt::format("follows step {}, skipping {}", previous,
                                                        describe(StepRange{previous + 1, step - 1})),
                 .facts = {{"previousStep", Id{previous}}}};
}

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
                faults.emplace_back(faultOf(ego.dynamics, from, to, transition, dt)).index = i;
            else if (!marginalStep && transition.isEasilyMissed)
                marginalStep = to.step;
        }
    }
    return faults;
}

/// An input is named by its own step, as the official checker names it.
std::optional<Fault> inputFault(const Dynamics& dynamics, const VehicleState& state, const VehicleInput& input)
{
    const Vehicle& vehicle = dynamics.vehicle();
    const auto exceeds = [](double value, double limit) { return std::nearbyint(std::abs(value) * 1e4) / 1e4 > limit; };
    Fault fault{.step = input.step, .limitsHit = limitsHit(dynamics, state, input)};
    if (exceeds(input.steeringRate, vehicle.maxSteeringRate))
        addSteeringNeed(fault, input.steeringRate, std::copysign(vehicle.maxSteeringRate, input.steeringRate));
    if (exceeds(input.acceleration, vehicle.maxAcceleration))
        addAccelerationNeed(fault, input.acceleration, std::copysign(vehicle.maxAcceleration, input.acceleration));
    else if (const double grip = dynamics.gripNeeded(state, input); grip > vehicle.maxAcceleration)
        addGripNeed(fault, grip, vehicle.maxAcceleration);
    return fault.text.empty() ? std::nullopt : std::optional(fault);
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
