#include "ui/Commands.h"

#include "app/Demo.h"
#include "ui/Theme.h"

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

} // namespace

Commands::Commands(QMenuBar& bar)
{
    QMenu* file = bar.addMenu("&File");
    openFolder = add(file, "Open &Folder…", "Ctrl+Shift+O", "open");
    openFile = add(file, "&Open File…", "Ctrl+O");
    QMenu* demoMenu = file->addMenu("&Demos");
    for (const Demo& demo : egoscope::demos())
        demos << demoMenu->addAction(QString::fromStdString(std::string(demo.title)));
    file->addSeparator();
    quit = add(file, "&Quit", "Ctrl+Q");

    QMenu* view = bar.addMenu("&View");
    follow = add(view, "Follow &Ego", "E", "follow");
    follow->setCheckable(true);
    follow->setIconVisibleInMenu(false);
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

    QMenu* playback = bar.addMenu("&Playback");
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

    QMenu* planner = bar.addMenu("Pla&nner");
    run = add(planner, "&Run", "Ctrl+R; F5", "run");
    cancel = add(planner, "&Cancel", "Esc", "cancel");

    about = bar.addMenu("&Help")->addAction("&About egoscope");

    needingRun = view->actions() + playback->actions();
}

} // namespace egoscope
