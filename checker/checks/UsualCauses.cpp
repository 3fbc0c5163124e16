#include "checker/checks/UsualCauses.h"

#include "checker/checks/Transition.h"

#include <fmt/core.h>

#include <numeric>

namespace egoscope {
namespace {

/// The run with one mistake undone.
struct Repair {
    std::string_view cause;
    std::string text;
    Dynamics dynamics;
    double dt;
    std::vector<VehicleState> states;
    std::vector<Fact> facts;
};

double errorOf(const Transition& transition)
{
    return norm(transition.positionError) + std::abs(transition.headingError);
}

/// The summed errors of the repaired run; none when it is still infeasible.
std::optional<double> misfitOf(const Repair& repair, std::size_t suspect)
{
    const auto judge = [&](std::size_t i) {
        return judgeTransition(repair.dynamics, repair.states[i - 1], repair.states[i], repair.dt);
    };
    if (!repair.dynamics.canSimulate() || !judge(suspect).isFeasible)
        return std::nullopt;
    double misfit = 0;
    for (std::size_t i = 1; i < repair.states.size(); ++i) {
        const Transition transition = judge(i);
        if (!transition.isFeasible)
            return std::nullopt;
        misfit += errorOf(transition);
    }
    return misfit;
}

/// A run that oversteps a limit for a moment may happen to be within another vehicle's. Its own then fits the rest
/// better.
bool fitsRestWorse(const Repair& repair, const Ego& ego)
{
    double excess = 0;
    for (std::size_t i = 1; i < ego.states.size(); ++i)
        if (const Transition own = judgeTransition(ego.dynamics, ego.states[i - 1], ego.states[i], repair.dt);
            own.isFeasible)
            excess +=
                errorOf(judgeTransition(repair.dynamics, ego.states[i - 1], ego.states[i], repair.dt)) - errorOf(own);
    constexpr double roundingError = 1e-4;
    return excess > roundingError;
}

Repair fromRearAxle(const Ego& ego, double dt)
{
    const Vehicle& vehicle = ego.dynamics.vehicle();
    Repair repair{"rear_axle",
                  fmt::format("the positions are those of the rear axle, not the centre: moved {:.3f} m ahead along "
                              "the heading, the run is feasible",
                              vehicle.centreToRearAxle),
                  ego.dynamics, dt, ego.states};
    for (VehicleState& state : repair.states)
        state.position = vehicle.centreFromRearAxle(state.pose());
    return repair;
}

constexpr auto pathHeadingText =
    "the headings follow the centre's path, not the body: turned back by the slip angle, the run is feasible";

/// For a run that was simulated about the centre: the steering angle gives the slip angle.
Repair headingBySteering(const Ego& ego, double dt)
{
    const Vehicle& vehicle = ego.dynamics.vehicle();
    Repair repair{"path_heading", pathHeadingText, ego.dynamics, dt, ego.states};
    for (VehicleState& state : repair.states)
        state.heading -= std::atan(std::tan(state.steeringAngle) * vehicle.centreToRearAxle / vehicle.wheelbase());
    return repair;
}

/// For a run that was planned as a curve: the rear axle trails the centre, and the slip angle decays over its distance
/// from it while the curve's turning feeds it.
Repair headingByTrailing(const Ego& ego, double dt)
{
    const Vehicle& vehicle = ego.dynamics.vehicle();
    Repair repair = headingBySteering(ego, dt);
    double slip = ego.states.front().heading - repair.states.front().heading;
    for (std::size_t i = 0; i < ego.states.size(); ++i) {
        const VehicleState& recorded = ego.states[i];
        if (const double travel =
                i > 0 ? distance(ego.states[i - 1].position, recorded.position) / vehicle.centreToRearAxle : 0;
            travel > 0)
            slip = slip * std::exp(-travel) -
                   std::expm1(-travel) * wrapAngle(recorded.heading - ego.states[i - 1].heading) / travel;
        VehicleState& state = repair.states[i];
        state.heading = recorded.heading - slip;
        state.steeringAngle = std::atan(std::tan(slip) * vehicle.wheelbase() / vehicle.centreToRearAxle);
        state.speed = recorded.speed * std::cos(slip);
    }
    return repair;
}

/// The time a step in which the recorded speeds cover the recorded distance, to some digits.
std::optional<Repair> withFittingDt(const Ego& ego, double dt, int digits)
{
    double travelled = 0;
    double speedSum = 0;
    for (std::size_t i = 1; i < ego.states.size(); ++i) {
        travelled +=
            distance(ego.dynamics.referencePoint(ego.states[i - 1]), ego.dynamics.referencePoint(ego.states[i]));
        speedSum += std::midpoint(std::abs(ego.states[i - 1].travelSpeed()), std::abs(ego.states[i].travelSpeed()));
    }
    const double estimate = travelled / speedSum;
    if (!Interval{dt / 50, dt * 50}.contains(estimate) || std::abs(estimate / dt - 1) < 0.05)
        return std::nullopt;
    const double scale = std::pow(10, digits - 1 - std::floor(std::log10(estimate)));
    const double fitting = std::round(estimate * scale) / scale;
    return Repair{
        "dt",
        fmt::format("the states are {:g} s apart, not the scenario's {:g} s: at that rate the run is feasible", fitting,
                    dt),
        ego.dynamics,
        fitting,
        ego.states,
        {{"dt", fitting}}};
}

std::vector<Repair> repairsOf(const Ego& ego, double dt)
{
    const VehicleModel model = ego.dynamics.model();
    std::vector<Repair> repairs;
    if (model != VehicleModel::PointMass && model != VehicleModel::KinematicTrailer)
        repairs.push_back(fromRearAxle(ego, dt));
    if (model == VehicleModel::KinematicSingleTrack) {
        repairs.push_back(headingBySteering(ego, dt));
        repairs.push_back(headingByTrailing(ego, dt));
    }
    for (const int digits : {2, 3, 4})
        if (std::optional<Repair> repair = withFittingDt(ego, dt, digits))
            repairs.push_back(std::move(*repair));
    if (model == VehicleModel::PointMass || model == VehicleModel::KinematicTrailer) // No other type would differ.
        return repairs;
    for (const VehicleType type :
         {VehicleType::FordEscort, VehicleType::Bmw320i, VehicleType::VwVanagon, VehicleType::Truck})
        if (type != ego.dynamics.type())
            repairs.push_back(
                {"vehicle_type",
                 fmt::format("the run is feasible for vehicle type {} ({}), but benchmark_id names type {} ({})",
                             int(type), vehicleOf(type).name, int(ego.dynamics.type()), ego.dynamics.vehicle().name),
                 {model, type},
                 dt,
                 ego.states,
                 {{"vehicleType", Id(type)}}});
    return repairs;
}

} // namespace

std::optional<Evidence> findUsualCause(const Ego& ego, std::size_t suspect, double dt)
{
    std::optional<Evidence> best;
    double bestMisfit = std::numeric_limits<double>::infinity();
    for (Repair& repair : repairsOf(ego, dt)) {
        if (const std::optional<double> misfit = misfitOf(repair, suspect);
            misfit && *misfit < bestMisfit && !(repair.cause == "vehicle_type" && fitsRestWorse(repair, ego))) {
            bestMisfit = *misfit;
            best = {.text = "likely cause: " + repair.text, .facts = std::move(repair.facts)};
            best->facts.insert(best->facts.begin(), {"cause", std::string(repair.cause)});
        }
    }
    return best;
}

} // namespace egoscope
