#include "ui/Commands.h"

#include "app/Demo.h"
#include "app/QtPaths.h"
#include "app/drawing/Layers.h"
#include "app/drawing/Series.h"
#include "ui/Preferences.h"
#include "ui/Theme.h"
#include "ui/panels/Controls.h"

#include <QMenuBar>

namespace egoscope {
namespace {

/// `keys` are alternatives, separated by `; `. The tooltip names the first.
QAction* add(QMenu* menu, const QString& text, const QString& keys, const QString& icon = {})
{
    QAction* action = menu->addAction(text);
    action->setShortcuts(QKeySequence::listFromString(keys));
    action->setToolTip(
        QString("%1 (%2)").arg(action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
    if (!icon.isEmpty())
        action->setIcon(theme::icon(icon));
    return action;
}

QAction* asSwitch(QAction* action)
{
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    return action;
}

QAction* remembered(QAction* action, Preferences& preferences, const QString& key, bool isOnAtFirst = false)
{
    action->setObjectName(key);
    asSwitch(action)->setChecked(preferences.value(key, isOnAtFirst).toBool());
    QObject::connect(action, &QAction::toggled, [&preferences, key](bool isOn) { preferences.set(key, isOn); });
    return action;
}

} // namespace

Commands::Commands(QMenuBar& bar, Preferences& preferences)
{
    addFileMenu(bar.addMenu("&File"));
    addEditMenu(bar.addMenu("&Edit"));

    QMenu* inspect = bar.addMenu("&Inspect");
    find = add(inspect, "&Find by Id", "Ctrl+F; /");
    nextRoadUser = add(inspect, "Next &Vehicle", "V");
    ruler = asSwitch(add(inspect, "&Ruler", "R", "ruler"));
    deselect = add(inspect, "&Deselect", "Esc");

    QMenu* view = bar.addMenu("&View");
    addViewMenu(view, preferences);
    QMenu* playback = bar.addMenu("&Playback");
    addPlaybackMenu(playback);

    QMenu* planner = bar.addMenu("Pla&nner");
    run = add(planner, "&Run", "Ctrl+R; F5", "run");
    cancel = add(planner, "&Cancel", "Esc", "cancel");
    planner->addSeparator();
    addPlanner = planner->addAction(theme::icon("add"), "&Add a Planner…");
    editPlanner = planner->addAction(theme::icon("edit"), "&Edit This Planner…");

    addBatchMenu(bar.addMenu("&Batch"));

    QMenu* window = bar.addMenu("&Window");
    for (const char* name : {"&Runs", "&Planner", "&Verdict", "&Inspector", "&Candidates", "C&onsole", "&Edit"})
        panels << add(window, name, QString("Alt+%1").arg(panels.size() + 1));
    library = add(window, "Li&brary", "Ctrl+L; Alt+8", "library");
    resetLayout = window->addAction("Reset &Layout");
    window->addSeparator();
    lightTheme = remembered(add(window, "Light &Theme", "Ctrl+Shift+L"), preferences, "light_theme");
    fullScreen = asSwitch(add(window, "&Full Screen", "F11"));

    QMenu* help = bar.addMenu("&Help");
    shortcuts = add(help, "&Keys", "F1; ?");
    about = help->addAction("&About egoscope");

    needingRun = inspect->actions() + view->actions() + playback->actions() + panels;
    needingRun << serve << exportPicture << exportVideo << resetLayout << editMode << typeOperation;
}

void Commands::addFileMenu(QMenu* file)
{
    newScenario = add(file, "&New Scenario…", "Ctrl+Shift+N", "add");
    generate = add(file, "&Generate from a Map…", "Ctrl+G");
    importFile = add(file, "&Import OpenSCENARIO…", "Ctrl+I");
    file->addSeparator();
    openFolder = add(file, "Open &Folder…", "Ctrl+Shift+O", "open");
    openFile = add(file, "&Open File…", "Ctrl+O");
    recentMenu = file->addMenu("Open &Recent");
    QMenu* demoMenu = file->addMenu("&Demos");
    for (const Demo& demo : egoscope::demos())
        demos << demoMenu->addAction(textOf(demo.title));
    file->addSeparator();
    serve = asSwitch(add(file, "&Serve to drawtonomy", "Ctrl+B", "serve"));
    serve->setIconText("Serve");
    exportPicture = add(file, "Export &Picture…", "Ctrl+E");
    exportVideo = add(file, "Export &Video…", "Ctrl+Shift+E");
    exportPlots = add(file, "Export Plots as &CSV…", "Ctrl+Shift+S");
    file->addSeparator();
    quit = add(file, "&Quit", "Ctrl+Q");
}

void Commands::addEditMenu(QMenu* edit)
{
    editMode = asSwitch(add(edit, "&Edit Mode", "F2", "edit"));
    editMode->setIconText("Edit");
    typeOperation = add(edit, "&Type an Operation", "T");
    removeSelected = add(edit, "Re&move the Obstacle", "Del");
    edit->addSeparator();
    undo = add(edit, "&Undo", "Ctrl+Z", "undo");
    redo = add(edit, "&Redo", "Ctrl+Shift+Z; Ctrl+Y", "redo");
    removeEdits = edit->addAction("Remove &All Edits");
    edit->addSeparator();
    saveVariant = add(edit, "&Save Variant…", "Ctrl+S", "save");
}

void Commands::addViewMenu(QMenu* view, Preferences& preferences)
{
    follow = asSwitch(add(view, "Follow &Ego", "E", "follow"));
    headingUp = asSwitch(add(view, "&Heading Up", "H", "heading-up"));
    fitRun = add(view, "&Fit Run", "F", "fit-run");
    fitMap = add(view, "Fit &Map", "M", "fit-map");
    view->addSeparator();
    zoomIn = add(view, "Zoom &In", "+; =; Ctrl++");
    zoomOut = add(view, "Zoom &Out", "-; Ctrl+-");
    view->addSeparator();
    panUp = add(view, "Pan &Up", "W");
    panLeft = add(view, "Pan &Left", "A");
    panDown = add(view, "Pan &Down", "S");
    panRight = add(view, "Pan &Right", "D");
    view->addSeparator();

    layerMenu = view->addMenu(theme::icon("layers"), "La&yers");
    for (std::size_t i = 0; i < layerNames.size(); ++i)
        layers << remembered(add(layerMenu, capitalised(layerNames[i]), QString::number((i + 1) % 10)), preferences,
                             "layers/" + textOf(layerNames[i]), Layers().has(Layer(i)));
    layerMenu->addSeparator();
    coloursByRank = remembered(add(layerMenu, "Colour candidates by rank", "K"), preferences, "colours_by_rank");

    plotMenu = view->addMenu(theme::icon("plots"), "&Plots");
    for (std::size_t i = 0; i < quantityNames.size(); ++i)
        plots << remembered(
            add(plotMenu,
                Quantity(i) == Quantity::Station ? "Station-time diagram" : capitalised(quantityNames[i].label),
                QString("Ctrl+%1").arg(i + 1)),
            preferences, "plots/" + textOf(quantityNames[i].key),
            Quantity(i) == Quantity::Speed || Quantity(i) == Quantity::Clearance);
}

void Commands::addPlaybackMenu(QMenu* playback)
{
    play = add(playback, "&Play or Pause", "Space", "play");
    slower = add(playback, "S&lower", "[");
    faster = add(playback, "F&aster", "]");
    playback->addSeparator();
    stepBack = add(playback, "Step &Back", "Left", "step-back");
    stepForward = add(playback, "Step &Forward", "Right", "step-forward");
    leapBack = add(playback, "Ten Steps Bac&k", "Shift+Left");
    leapForward = add(playback, "Ten Steps For&ward", "Shift+Right");
    toStart = add(playback, "Go to &Start", "Home");
    toEnd = add(playback, "Go to &End", "End");
    playback->addSeparator();
    previousFailure = add(playback, "P&revious Failure", "P; Shift+N", "previous-failure");
    nextFailure = add(playback, "&Next Failure", "N", "next-failure");
    toParting = add(playback, "&Jump to Where Runs Part", "J");
    playback->addSeparator();
    mark = asSwitch(add(playback, "Second &Cursor", "C"));
    loop = asSwitch(add(playback, "L&oop", "L", "loop"));
    timeZoomIn = add(playback, "Zoom &In on Time", "Z");
    timeZoomOut = add(playback, "Zoom O&ut of Time", "X");
    allSteps = add(playback, "S&how All Steps", "Shift+X");
}

void Commands::addBatchMenu(QMenu* batch)
{
    newBatch = add(batch, "&New Batch…", "Ctrl+N", "add");
    cancelBatch = add(batch, "&Cancel the Batch", "Ctrl+.", "cancel");
    resumeBatch = batch->addAction("R&esume the Batch…");
    batch->addSeparator();
    toDashboard = add(batch, "Back to the &Dashboard", "B; Alt+Left", "plots");
    toRun = add(batch, "Back to the &Run", "B; Alt+Right", "play");
    batch->addSeparator();
    compareBatch = add(batch, "Compare with &Another Batch…", "Ctrl+D");
    swapSides = add(batch, "S&wap the Sides", "Ctrl+T");
    stopComparing = add(batch, "Sto&p Comparing", "Ctrl+Shift+D");
    batch->addSeparator();
    filterRows = add(batch, "&Filter the Rows", "Ctrl+F; /");
    clearFilters = add(batch, "C&lear the Filters", "Esc");
    sortRows = add(batch, "&Sort by This Column", "S");
}

} // namespace egoscope
