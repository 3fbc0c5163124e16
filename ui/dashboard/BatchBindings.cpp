#include "ui/dashboard/BatchBindings.h"

#include "app/QtPaths.h"
#include "app/WeightsFile.h"
#include "app/runner/Attempt.h"
#include "app/runner/Registry.h"
#include "app/session/BatchView.h"
#include "ui/Commands.h"
#include "ui/Workbench.h"
#include "ui/dashboard/BatchDialog.h"
#include "ui/panels/PlannerPanel.h"

#include <QAction>
#include <QFileDialog>

namespace egoscope {
namespace {

/// From the user's registry or else the open folder's, with the recorded weights.
std::optional<OutsidePlanner> outsidePlannerOf(const PlannerRecord& record, const Workbench& bench)
{
    std::vector registries{userRegistryPath()};
    if (bench.session.run())
        registries.push_back(bench.session.run()->folder() / registryName);
    std::optional<OutsidePlanner> found;
    for (const std::filesystem::path& registry : registries)
        errorOf([&] {
            for (OutsidePlanner& planner : registeredPlanners(registry))
                if (!found && planner.name == record.name) {
                    planner.changedWeights = changesBetween(weightsOf(planner), record.weights);
                    found = std::move(planner);
                }
        });
    return found;
}

/// The dialog can make only a batch of one planner that it knows.
bool canResume(const Workbench& bench)
{
    const std::vector<PlannerRecord>& planners = bench.batches.view()->batch->record.planners;
    return bench.batches.isUnfinished() && planners.size() == 1 &&
           (std::ranges::count(bundledPlanners(), planners.front().name, &BundledPlanner::name) > 0 ||
            outsidePlannerOf(planners.front(), bench));
}

/// As far as the record says. It is only a draft: an outside planner is looked up by its name, and the record's
/// commands play no part.
BatchRequest draftOf(const Workbench& bench)
{
    const StoredBatch& batch = *bench.batches.view()->batch;
    PlannerRecord record = batch.record.planners.front();
    PlannerChoice planner{.name = record.name, .outside = outsidePlannerOf(record, bench)};
    for (int type = 1; type <= int(VehicleType::Truck); ++type)
        if (vehicleOf(VehicleType(type)).name == record.settings["vehicle"])
            planner.settings.vehicle = VehicleType(type);
    if (const auto* name = std::ranges::find(predictionNames, record.settings["prediction"]);
        name != predictionNames.end())
        planner.settings.prediction = Prediction(name - predictionNames.begin());
    const NamedValues known = CostWeights().named();
    for (const auto& [name, value] : record.weights)
        if (const auto term = std::ranges::find(known, name, &NamedValues::value_type::first); term != known.end())
            planner.settings.weights.set(CostKind(term - known.begin()), std::clamp(value, 0.0, CostWeights::largest));

    return {.folder = batch.folder,
            .planners = {planner},
            .timeLimit = textOf(record.settings["time limit"]).section(' ', 0, 0).toDouble()};
}

void askForBaseline(QWidget& window, BatchSession& batches)
{
    auto* dialog = new QFileDialog(&window, "Choose the batch from before",
                                   toQString(batches.view()->batch->folder.parent_path()));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    QObject::connect(dialog, &QFileDialog::fileSelected, &batches,
                     [&batches](const QString& path) { batches.compareWith(toPath(path)); });
    dialog->open();
}

void bindAvailability(const Commands& commands, Workbench& bench)
{
    const auto update = [&] {
        const bool isShown = bench.showsDashboard();
        const bool isRunning = bench.launcher.isRunning();
        commands.newBatch->setEnabled(!isRunning);
        commands.cancelBatch->setEnabled(isRunning);
        commands.resumeBatch->setEnabled(isShown && !isRunning && canResume(bench));
        commands.toDashboard->setEnabled(!isShown && bench.batches.view());
        commands.toRun->setEnabled(isShown && bench.session.run());
        for (QAction* command : {commands.compareBatch, commands.filterRows, commands.clearFilters, commands.sortRows})
            command->setEnabled(isShown);
        for (QAction* command : {commands.swapSides, commands.stopComparing})
            command->setEnabled(isShown && bench.batches.view()->comparison);
    };
    QObject::connect(&bench, &Workbench::pageChanged, update);
    QObject::connect(&bench.batches, &BatchSession::viewChanged, update);
    QObject::connect(&bench.launcher, &BatchLauncher::changed, update);
    update();
}

} // namespace

void bindBatchCommands(const Commands& commands, Workbench& bench, const PlannerPanel& planner, QWidget& window)
{
    const auto on = [](QAction* command, auto effect) {
        QObject::connect(command, &QAction::triggered, command, effect);
    };
    on(commands.newBatch, [&] { askForBatch(window, bench, {.planners = {planner.choice()}}); });
    QObject::connect(&bench.library, &LibrarySession::listed, &window, [&](const std::filesystem::path& list) {
        askForBatch(window, bench, {.paths = {list}, .planners = {planner.choice()}});
    });
    on(commands.resumeBatch,
       [&] { askForBatch(window, bench, bench.hasLaunchedOpenBatch() ? bench.launcher.request() : draftOf(bench)); });
    on(commands.cancelBatch, [&] { bench.launcher.cancel(); });
    on(commands.toDashboard, [&] { bench.showDashboard(true); });
    on(commands.toRun, [&] { bench.showDashboard(false); });
    on(commands.compareBatch, [&] { askForBaseline(window, bench.batches); });
    on(commands.swapSides, [&] { bench.batches.swapSides(); });
    on(commands.stopComparing, [&] { bench.batches.stopComparing(); });
    bindAvailability(commands, bench);
}

} // namespace egoscope
