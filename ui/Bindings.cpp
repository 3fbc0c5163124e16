#include "ui/Bindings.h"

#include "app/Demo.h"
#include "app/QtPaths.h"
#include "ui/Commands.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/export/ExportDialog.h"
#include "ui/map/MapView.h"

#include <QAction>
#include <QFileDialog>

namespace egoscope {
namespace {

template <typename Effect>
void on(QAction* command, Effect effect)
{
    QObject::connect(command, &QAction::triggered, command, effect);
}

/// What the map shows. A video covers the loop, or else the steps in view.
Shot shotOf(const Workbench& bench, const MapView& map)
{
    const PlaybackClock& clock = bench.clock;
    return {.stage = bench.stage(),
            .pixels = map.size() * map.devicePixelRatio(),
            .density = map.devicePixelRatio(),
            .step = clock.step(),
            .camera = map.camera(),
            .following = map.following(),
            .steps = clock.loop().value_or(clock.visibleSteps()),
            .speed = PlaybackClock::speeds.at(clock.speedIndex())};
}

void bindLayers(const Commands& commands, Workbench& bench)
{
    const auto showLayers = [&] {
        Layers layers;
        for (qsizetype i = 0; i < commands.layers.size(); ++i)
            layers.set(Layer(i), commands.layers[i]->isChecked());
        layers.coloursByRank = commands.coloursByRank->isChecked();
        bench.setLayers(layers);
    };
    for (const QAction* command : commands.layers + QList{commands.coloursByRank})
        QObject::connect(command, &QAction::toggled, &bench, showLayers);
    showLayers();
}

} // namespace

void bindFileCommands(const Commands& commands, Workbench& bench, const MapView& map, QWidget& window)
{
    const auto askAndOpen = [&](const QString& title, QFileDialog::FileMode mode, const QString& filter) {
        auto* dialog = new QFileDialog(&window, title,
                                       bench.session.run() ? toQString(bench.session.run()->folder()) : "", filter);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(mode);
        QObject::connect(dialog, &QFileDialog::fileSelected, &bench,
                         [&bench](const QString& path) { bench.open(toPath(path)); });
        dialog->open();
    };
    on(commands.openFolder,
       [askAndOpen] { askAndOpen("Open a results folder or a batch", QFileDialog::Directory, {}); });
    on(commands.openFile, [askAndOpen] {
        askAndOpen("Open a scenario, solution, trace or verdict", QFileDialog::ExistingFile,
                   "Scenarios and results (*.xml *.json results.csv *.xosc *.xodr);;All files (*)");
    });
    for (qsizetype i = 0; i < commands.demos.size(); ++i)
        on(commands.demos[i], [&bench, i] { bench.session.openDemo(demos()[i].name); });
    on(commands.exportPicture, [&] { askAndExport(window, shotOf(bench, map), {"png", "svg"}); });
    on(commands.exportVideo, [&] { askAndExport(window, shotOf(bench, map), {"gif", "mp4"}); });
    on(commands.exportPlots, [&] { askAndExport(window, shotOf(bench, map), {"csv"}); });
    on(commands.quit, [&window] { window.close(); });
}

void bindMapCommands(const Commands& commands, Workbench& bench, MapView& map)
{
    on(commands.follow, [&map](bool isOn) { map.follow(isOn ? Following::Ego : Following::Nothing); });
    on(commands.headingUp, [&map](bool isOn) { map.follow(isOn ? Following::EgoHeadingUp : Following::Ego); });
    QObject::connect(&map, &MapView::followingChanged, [&commands](Following following) {
        commands.follow->setChecked(following != Following::Nothing);
        commands.headingUp->setChecked(following == Following::EgoHeadingUp);
    });
    on(commands.fitRun, [&map] { map.fitRun(); });
    on(commands.fitMap, [&map] { map.fitMap(); });

    constexpr double zoomStep = 1.5;
    on(commands.zoomIn, [&map] { map.zoom(zoomStep); });
    on(commands.zoomOut, [&map] { map.zoom(1 / zoomStep); });
    constexpr double panStep = 80;
    on(commands.panUp, [&map] { map.pan({0, -panStep}); });
    on(commands.panLeft, [&map] { map.pan({-panStep, 0}); });
    on(commands.panDown, [&map] { map.pan({0, panStep}); });
    on(commands.panRight, [&map] { map.pan({panStep, 0}); });

    QObject::connect(commands.ruler, &QAction::toggled, &map, &MapView::setMeasuring);
    on(commands.nextRoadUser, [&bench] {
        const Stage& stage = bench.stage();
        if (const std::optional<Subject> next =
                subjectAfter(stage.selected, roadUsersAt(stage.replay(), bench.clock.step(),
                                                         stage.egoPose(bench.clock.step()).value_or(Pose()).position)))
            bench.reveal(*next);
    });
    on(commands.deselect, [&] {
        commands.ruler->setChecked(false);
        bench.select({});
        map.setFocus();
    });
    bindLayers(commands, bench);
}

void bindPlaybackCommands(const Commands& commands, Workbench& bench)
{
    PlaybackClock& clock = bench.clock;
    on(commands.play, [&] { clock.setPlaying(!clock.isPlaying()); });
    on(commands.slower, [&] { clock.setSpeedIndex(clock.speedIndex() - 1); });
    on(commands.faster, [&] { clock.setSpeedIndex(clock.speedIndex() + 1); });
    on(commands.stepBack, [&] { clock.seek(clock.step() - 1); });
    on(commands.stepForward, [&] { clock.seek(clock.step() + 1); });
    on(commands.leapBack, [&] { clock.seek(clock.step() - 10); });
    on(commands.leapForward, [&] { clock.seek(clock.step() + 10); });
    on(commands.toStart, [&] { clock.seek(clock.steps().first); });
    on(commands.toEnd, [&] { clock.seek(clock.steps().last); });
    on(commands.previousFailure, [&] { bench.showFailure(bench.stage().replay().failureBefore(clock.step())); });
    on(commands.nextFailure, [&] { bench.showFailure(bench.stage().replay().failureAfter(clock.step())); });
    on(commands.toParting, [&] { clock.seek(*bench.stage().parting()); });
    on(commands.mark, [&](bool isOn) { clock.setMark(isOn ? std::optional(clock.step()) : std::nullopt); });
    on(commands.loop, [&](bool isOn) { clock.setLooping(isOn); });
    on(commands.timeZoomIn, [&] { clock.zoom(2, clock.step()); });
    on(commands.timeZoomOut, [&] { clock.zoom(0.5, clock.step()); });
    on(commands.allSteps, [&] { clock.showAllSteps(); });
    on(commands.cancel, [&] { bench.session.cancelPlanning(); });
    QObject::connect(&clock, &PlaybackClock::framingChanged, [&] {
        commands.mark->setChecked(clock.mark().has_value());
        commands.loop->setChecked(clock.loop().has_value());
    });
    QObject::connect(&clock, &PlaybackClock::playingChanged,
                     [&](bool isPlaying) { commands.play->setIcon(theme::icon(isPlaying ? "pause" : "play")); });
}

void bindAvailability(const Commands& commands, Workbench& bench)
{
    const auto update = [&] {
        const Stage& stage = bench.stage();
        const bool isOpen = stage.shown && !bench.showsDashboard();
        const bool isPlanning = bench.session.isPlanning();
        for (QAction* command : commands.needingRun)
            command->setEnabled(isOpen);
        for (QAction* command : {commands.previousFailure, commands.nextFailure})
            command->setEnabled(isOpen && !stage.replay().failures().empty());
        commands.toParting->setEnabled(isOpen && stage.parting());
        commands.exportPlots->setEnabled(isOpen && stage.replay().hasPlans());
        for (QAction* command : {commands.run, commands.deselect}) // The second shares its key with Cancel.
            command->setEnabled(isOpen && !isPlanning);
        commands.cancel->setEnabled(isPlanning && !bench.showsDashboard());
    };
    QObject::connect(&bench, &Workbench::stageChanged, update);
    QObject::connect(&bench, &Workbench::pageChanged, update);
    QObject::connect(&bench.session, &Session::planningChanged, update);
    update();
}

} // namespace egoscope
