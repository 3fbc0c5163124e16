#include "planner/lattice/Fallback.h"

#include "planner/lattice/Swerves.h"

namespace egoscope::lattice {

Curve braking(double start, const CurvePoint& from, double deceleration, double jerk)
{
    const double squared = from.second * from.second;
    if (from.first <= 0 || (from.second < 0 && from.first <= squared / (2 * jerk))) // It is too late to ramp out.
        return spliced(stopWithin(start, from, 1), {});

    const double peak = std::min(deceleration, std::sqrt(jerk * from.first + squared / 2));
    Curve curve;
    CurvePoint point = from;
    const auto append = [&](double third, double seconds) {
        curve.push_back({start, cubic(point, third)});
        point = curve.back().polynomial.at(seconds);
        start += seconds;
    };
    append(std::copysign(jerk, -peak - from.second), std::abs(peak + from.second) / jerk);
    append(0, std::max(0.0, point.first / peak - peak / (2 * jerk)));
    append(jerk, peak / jerk);
    curve.push_back({start, cubic({point.value}, 0)});
    return curve;
}

std::optional<Motion> fallback(Approach& approach, TimeStep step, const FrenetState& state, const Curve& across)
{

    const Limits limits = limitsAt(Effort::Utmost, approach.vehicle());
    const StepRange steps{step, step + approach.clock.stepsIn(fallbackSeconds)};
    const double offset = state.across.value + state.across.first * std::max(state.along.first, 2.0) / 2;
    const Curve straightened =
        spliced(swerve(state, {offset}, shortestSwerve(approach.vehicle(), limits, state, offset)), {});

    std::optional<Motion> best;
    for (const double deceleration : {0.1, 1.0, 2.0, 4.0, 7.0, -limits.acceleration.low}) {
        const Curve along =
            braking(approach.clock.timeOf(step), state.along, deceleration, std::max(4.0, 5 * deceleration));
        for (const Curve* lateral : {&across, &straightened}) {
            if (lateral->empty())
                continue;
            const Outcome outcome = validate(approach, {along, *lateral, steps, limits});
            const TimeStep last = outcome.rejection ? outcome.rejection->step - 1 : steps.last;
            // Where all fail at one step, the slowest does the least harm.
            if (last > step && (!best || last >= best->lastStep))
                best = {along, *lateral, limits, last, outcome.goalStep, outcome.runsRed};
            if (!outcome.rejection)
                return best;
        }
    }
    return best;
}

} // namespace egoscope::lattice
