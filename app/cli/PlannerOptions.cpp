#include "app/cli/PlannerOptions.h"

#include "app/QtPaths.h"
#include "app/WeightsFile.h"
#include "app/runner/Attempt.h"
#include "app/runner/Registry.h"

#include <fmt/core.h>

namespace egoscope::cli {
namespace {

std::pair<std::string, std::string> partsOf(const std::string& assignment)
{
    const QString text = textOf(assignment);
    if (!text.contains('='))
        throw InputError({.problem = fmt::format("--set {} has no value", inQuotes(assignment)),
                          .remedy = "write NAME=VALUE, such as jerk=0.5"});
    return {text.section('=', 0, 0).trimmed().toStdString(), text.section('=', 1).trimmed().toStdString()};
}

void refuseWeights(const PlannerOptions& options)
{
    if (options.preset || options.weightsFile || !options.assignments.empty())
        throw InputError({.problem = fmt::format("the planner {} has no cost weights", options.name),
                          .remedy = "leave out --preset, --weights and --set, or use lattice"});
}

PlannerSettings settingsOf(const PlannerOptions& options)
{
    if (!findPlanner(options.name).usesSettings)
        refuseWeights(options);
    PlannerSettings settings{.candidates = options.candidates};
    if (options.vehicle)
        settings.vehicle = VehicleType(*options.vehicle);
    if (options.prediction)
        settings.prediction = Prediction(indexOfName("prediction", *options.prediction, predictionNames));
    if (options.traffic)
        settings.traffic = TrafficMode(indexOfName("traffic", *options.traffic, trafficModeNames));
    if (settings.traffic == TrafficMode::Reactive && options.prediction && settings.prediction == Prediction::Truth)
        throw InputError(
            {.problem = "reactive traffic has no recorded future to know", .remedy = "leave out --prediction truth"});
    if (options.preset)
        settings.weights = CostWeights(*options.preset);
    if (options.weightsFile)
        applyWeightsFile(readFile(*options.weightsFile), settings.weights);
    for (const std::string& assignment : options.assignments) {
        const auto [name, value] = partsOf(assignment);
        settings.weights.set(name, value);
    }
    return settings;
}

OutsidePlanner findOutside(const PlannerOptions& options)
{
    std::vector<std::string> names;
    for (const BundledPlanner& planner : bundledPlanners())
        names.emplace_back(planner.name);
    for (const bool isNamed : {true, false}) {
        if (isNamed && options.registry.empty())
            continue;
        for (OutsidePlanner& planner :
             isNamed ? readRegistry(readFile(options.registry)) : registeredPlanners(userRegistryPath())) {
            if (planner.name == options.name)
                return std::move(planner);
            names.push_back(planner.name);
        }
    }
    throw InputError(unknownName("planner", options.name, std::vector<std::string_view>(names.begin(), names.end())));
}

NamedValues changesOf(const PlannerOptions& options, const OutsidePlanner& planner)
{
    NamedValues weights = weightsOf(planner);
    if (weights.empty())
        refuseWeights(options);
    const NamedValues original = weights;
    if (options.preset && !applyPreset(*options.preset, weights))
        throw InputError({planner.weightsFile, 0, "has none of a preset's weights", "use --set or --weights"});
    if (options.weightsFile)
        applyWeightsFile(readFile(*options.weightsFile), weights);
    for (const std::string& assignment : options.assignments) {
        const auto [name, value] = partsOf(assignment);
        setWeight(weights, name, value);
    }
    return changesBetween(original, weights);
}

} // namespace

PlannerChoice plannerOf(const PlannerOptions& options)
{
    if (std::ranges::count(bundledPlanners(), options.name, &BundledPlanner::name) > 0)
        return {options.name, settingsOf(options)};
    OutsidePlanner planner = findOutside(options);
    if (options.vehicle || options.prediction || options.candidates > 0)
        throw InputError({.problem = fmt::format("the outside planner {} has its own settings", planner.name),
                          .remedy = "leave out --vehicle, --prediction and --candidates"});
    if (options.traffic &&
        TrafficMode(indexOfName("traffic", *options.traffic, trafficModeNames)) == TrafficMode::Reactive)
        throw InputError(
            {.problem = fmt::format(
                 "the outside planner {} reads the whole scenario from a file, so traffic cannot respond to it",
                 planner.name),
             .remedy = "leave out --traffic, or use a bundled planner"});
    planner.changedWeights = changesOf(options, planner);
    return {.name = planner.name, .outside = planner};
}

std::vector<PlannerChoice> plannersOf(const PlannerOptions& options, std::span<const std::string> names)
{
    std::vector<PlannerChoice> plain;
    for (const std::string& name : names)
        plain.push_back(plannerOf({.name = name, .registry = options.registry}));
    const auto hasWeights = [](const PlannerChoice& planner) {
        return planner.outside ? !weightsOf(*planner.outside).empty() : findPlanner(planner.name).usesSettings;
    };
    const auto isBundled = [](const PlannerChoice& planner) { return !planner.outside; };

    std::vector<PlannerChoice> planners;
    for (const PlannerChoice& planner : plain) {
        PlannerOptions own = options;
        own.name = planner.name;
        if (!hasWeights(planner) && std::ranges::any_of(plain, hasWeights))
            std::tie(own.preset, own.weightsFile, own.assignments) =
                std::tuple(std::nullopt, std::nullopt, std::vector<std::string>());
        if (!isBundled(planner) && std::ranges::any_of(plain, isBundled))
            std::tie(own.vehicle, own.prediction, own.candidates) = std::tuple(std::nullopt, std::nullopt, 0);
        planners.push_back(plannerOf(own));
    }
    return planners.empty() ? std::vector{plannerOf(options)} : planners;
}

} // namespace egoscope::cli
