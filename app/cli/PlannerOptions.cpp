#include "app/cli/PlannerOptions.h"

#include "app/WeightsFile.h"

#include <QString>

#include <fmt/core.h>

namespace egoscope::cli {

PlannerSettings settingsOf(const PlannerOptions& options)
{
    if (!findPlanner(options.name).usesSettings &&
        (options.preset || options.weightsFile || !options.assignments.empty()))
        throw InputError({.problem = fmt::format("the planner {} has no cost weights", options.name),
                          .remedy = "leave out --preset, --weights and --set, or use lattice"});

    PlannerSettings settings{.vehicle = VehicleType(options.vehicle), .candidates = options.candidates};
    if (options.prediction) {
        const auto* found = std::ranges::find(predictionNames, *options.prediction);
        if (found == predictionNames.end())
            throw InputError(unknownName("prediction", *options.prediction, predictionNames));
        settings.prediction = Prediction(found - predictionNames.begin());
    }
    if (options.preset)
        settings.weights = CostWeights(*options.preset);
    if (options.weightsFile)
        applyWeightsFile(readFile(*options.weightsFile), settings.weights);
    for (const std::string& assignment : options.assignments) {
        const QString text = QString::fromStdString(assignment);
        if (!text.contains('='))
            throw InputError({.problem = fmt::format("--set {} has no value", inQuotes(assignment)),
                              .remedy = "write NAME=VALUE, such as jerk=0.5"});
        settings.weights.set(text.section('=', 0, 0).trimmed().toStdString(),
                             text.section('=', 1).trimmed().toStdString());
    }
    return settings;
}

} // namespace egoscope::cli
