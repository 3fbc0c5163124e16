#include "checker/cost/BenchmarkCost.h"

#include "checker/checks/Outcome.h"
#include "checker/cost/Terms.h"

#include <fmt/format.h>

namespace egoscope {
namespace {

using namespace cost;

struct WeightedTerm {
    double weight;
    const Term& term;
};

struct CostFunction {
    std::string_view id;
    std::vector<WeightedTerm> terms;
};

const std::vector<CostFunction>& costFunctions()
{
    // clang-format off
    static const std::vector<CostFunction> functions{
        {"JB1", {{1, duration}}},
        {"MW1", {{5, lateralJerk}, {0.5, longitudinalJerk}, {0.2, longitudinalSpeedOffset}, {1, inverseDuration}}},
        {"SA1", {{0.1, steeringAngle}, {0.1, steeringRate}, {100'000, closeness}}},
        {"SM1", {{50, acceleration}, {50, steeringAngle}, {50, steeringRate}, {1, pathLength}, {20, speedOffset},
                 {50, headingOffset}}},
        {"SM2", {{50, acceleration}, {50, steeringAngle}, {50, steeringRate}, {1, pathLength}, {50, headingOffset}}},
        {"SM3", {{50, acceleration}, {50, steeringAngle}, {50, steeringRate}, {20, speedOffset}, {50, headingOffset}}},
        {"TR1", {{0.01, longitudinalJerk}, {22, steeringRate}, {8, closeness}, {0.5, laneOffset}}},
        {"WX1", {{10, duration}, {1, speedOffset}, {0.1, acceleration}, {0.1, jerk}, {0.1, closeness},
                 {10, pathLength}}},
    };
    // clang-format on
    return functions;
}

/// Why the function does not apply to the ego; empty when it does.
std::string misfit(const CostFunction& function, const Ego& ego)
{
    if (!ego.problem)
        return unknownProblem(ego).text;
    std::size_t fewestStates = 0;
    for (const auto& [weight, term] : function.terms) {
        if (term.needsSteering && ego.dynamics.isPointMass())
            return fmt::format("{} counts steering, which a point mass does not have; use JB1, MW1 or WX1",
                               function.id);
        fewestStates = std::max(fewestStates, term.fewestStates);
    }
    if (ego.states.size() < fewestStates || ego.states.front().step == ego.states.back().step)
        return fmt::format("the run is too short: {} needs states at {} steps or more", function.id, fewestStates);
    return {};
}

} // namespace

std::span<const std::string_view> costFunctionIds()
{
    static const std::vector<std::string_view> ids = [] {
        std::vector<std::string_view> all(costFunctions().size());
        std::ranges::transform(costFunctions(), all.begin(), &CostFunction::id);
        return all;
    }();
    return ids;
}

BenchmarkCost benchmarkCost(const Scenario& scenario, const Ego& ego, std::string_view id)
{
    const auto refusal = [id](std::string problem) {
        return BenchmarkCost{.id = std::string(id), .problem = std::move(problem)};
    };
    const auto function = std::ranges::find(costFunctions(), id, &CostFunction::id);
    if (function == costFunctions().end())
        return refusal(fmt::format("there is no cost function {}; use one of {}", inQuotes(id),
                                   fmt::join(costFunctionIds(), ", ")));
    if (std::string problem = misfit(*function, ego); !problem.empty())
        return refusal(std::move(problem));

    const LaneTrack track(scenario, ego);
    if (track.points().size() < ego.states.size())
        return refusal(fmt::format("at step {} the run is off the map, or too far from the lanes that it followed",
                                   ego.states[track.points().size()].step));

    BenchmarkCost result{.id = std::string(id), .total = 0};
    for (const auto& [weight, term] : function->terms) {
        const double value = term.valueOf({scenario, ego, track.points()});
        result.terms.push_back({term.name, weight, value});
        *result.total += weight * value;
    }
    return std::isfinite(*result.total) ? result : refusal("the run's values are too large to add up");
}

} // namespace egoscope
