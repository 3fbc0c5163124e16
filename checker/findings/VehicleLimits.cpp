#include "checker/findings/Kinds.h"
#include "checker/findings/Stretch.h"
#include "model/io/SolutionFields.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

/// A member of the state, and how findings speak of it.
struct Quantity {
    double VehicleState::* member;
    std::string_view fact;
    std::string_view label;
    std::string_view unit;
    int decimals; ///< One unit in the last of them is rounding, and breaks nothing.
};

std::vector<Evidence> findOutOfRange(const Ego& ego, const Quantity& quantity, Interval range)
{
    const double rounding = std::pow(10, -quantity.decimals);
    const auto excess = [&](std::size_t i) {
        return std::abs(range.excess(ego.states[i].*quantity.member)) - rounding;
    };
    std::vector<Evidence> found;
    for (const Stretch& stretch : stretchesOf(ego, excess)) {
        const double value = ego.states[stretch.worst].*quantity.member;
        const double limit = range.clamp(value);
        Evidence& evidence = found.emplace_back(stretch.evidence(ego));
        evidence.text = fmt::format("the {0} reaches {1:.{2}f} {3} at {4}, beyond the {5}'s limit of {6:g} {3}",
                                    quantity.label, value, quantity.decimals, quantity.unit, describe(*evidence.steps),
                                    ego.dynamics.vehicle().name, limit);
        evidence.facts = {{quantity.fact, value}, {"limit", limit}};
    }
    return found;
}

/// The largest magnitude of each suspension value. They are far beyond what a car on its wheels reaches.
constexpr std::array<double, Suspension::Count> suspensionLimits = [] {
    using S = Suspension;
    constexpr double tilt = std::numbers::pi / 2;
    constexpr double travel = 1;
    constexpr double rate = 100;  // In m/s or rad/s.
    constexpr double spin = 1000; // A rim speed of 344 m/s.
    std::array<double, S::Count> limits{};
    limits.fill(rate);
    limits[S::Roll] = limits[S::Pitch] = tilt;
    limits[S::Drop] = travel;
    for (const int axle : {S::FrontAxle, S::RearAxle}) {
        limits[axle + S::AxleRoll] = tilt;
        limits[axle + S::AxleDrop] = limits[axle + S::LateralShift] = travel;
        limits[axle + S::LeftSpin] = limits[axle + S::RightSpin] = spin;
    }
    return limits;
}();

double shareOfLimit(const VehicleState& state, std::size_t index)
{
    return std::abs(state.suspension[index]) / suspensionLimits[index];
}

/// The index of the suspension value that is furthest beyond its limit.
std::size_t leastPhysical(const VehicleState& state)
{
    std::size_t worst = 0;
    for (std::size_t i = 1; i < state.suspension.size(); ++i)
        if (shareOfLimit(state, i) > shareOfLimit(state, worst))
            worst = i;
    return worst;
}

/// What a solution file calls a suspension value.
std::string suspensionName(std::size_t index)
{
    VehicleState state;
    Point velocity;
    const std::vector<Field> fields = fieldsOf(VehicleModel::MultiBody, state, velocity);
    return std::string(std::ranges::find(fields, &state.suspension[index], &Field::value)->name);
}

} // namespace

std::vector<Evidence> findSpeedsOutOfRange(const Ego& ego)
{
    return findOutOfRange(ego, {&VehicleState::speed, "speed", "speed", "m/s", 2}, ego.dynamics.vehicle().speeds);
}

std::vector<Evidence> findSteeringOutOfRange(const Ego& ego)
{
    const double lock = ego.dynamics.vehicle().maxSteeringAngle;
    return findOutOfRange(ego, {&VehicleState::steeringAngle, "steeringAngle", "steering angle", "rad", 3},
                          {-lock, lock});
}

std::vector<Evidence> findUnphysicalStates(const Ego& ego)
{
    const auto excess = [&ego](std::size_t i) {
        const VehicleState& state = ego.states[i];
        return state.suspension.empty() ? 0 : shareOfLimit(state, leastPhysical(state)) - 1;
    };
    std::vector<Evidence> found;
    for (const Stretch& stretch : stretchesOf(ego, excess)) {
        const VehicleState& state = ego.states[stretch.worst];
        const std::size_t index = leastPhysical(state);
        const std::string name = suspensionName(index);
        Evidence& evidence = found.emplace_back(stretch.evidence(ego));
        evidence.text = fmt::format("{} reaches {:.3g} at {}, where no car exceeds {:.4g}; solution_feasible says "
                                    "nothing about such states",
                                    name, state.suspension[index], describe(*evidence.steps), suspensionLimits[index]);
        evidence.facts = {{"attribute", name}, {"value", state.suspension[index]}, {"limit", suspensionLimits[index]}};
    }
    return found;
}

} // namespace egoscope
