#pragma once

#include <QList>

class QAction;
class QMenu;
class QMenuBar;

namespace egoscope {

class Preferences;

/// Every action of the window with its text, keys and icon. What each one does is in `Bindings.h`.
struct Commands {
    /// Fills the menu bar, whose menus own the actions. Switches are as the user last left them.
    Commands(QMenuBar& bar, Preferences& preferences);

    QAction* newScenario;
    QAction* generate;
    QAction* importFile;
    QAction* openFolder;
    QAction* openFile;
    QMenu* recentMenu;
    QList<QAction*> demos; ///< In the order of `demos()`.
    QAction* serve;
    QAction* exportPicture;
    QAction* exportVideo;
    QAction* exportPlots;
    QAction* quit;

    QAction* editMode;
    QAction* typeOperation;
    QAction* removeSelected;
    QAction* undo;
    QAction* redo;
    QAction* removeEdits;
    QAction* saveVariant;

    QAction* find;
    QAction* nextRoadUser;
    QAction* ruler;
    QAction* deselect;

    QAction* follow;
    QAction* headingUp;
    QAction* fitRun;
    QAction* fitMap;
    QAction* zoomIn;
    QAction* zoomOut;
    QAction* panUp;
    QAction* panLeft;
    QAction* panDown;
    QAction* panRight;
    QMenu* layerMenu;
    QList<QAction*> layers; ///< In the order of `Layer`.
    QAction* coloursByRank;
    QMenu* plotMenu;
    QList<QAction*> plots; ///< In the order of `Quantity`.

    QAction* play;
    QAction* slower;
    QAction* faster;
    QAction* stepBack;
    QAction* stepForward;
    QAction* leapBack;
    QAction* leapForward;
    QAction* toStart;
    QAction* toEnd;
    QAction* previousFailure;
    QAction* nextFailure;
    QAction* toParting;
    QAction* mark;
    QAction* loop;
    QAction* timeZoomIn;
    QAction* timeZoomOut;
    QAction* allSteps;

    QAction* run;
    QAction* cancel;
    QAction* addPlanner;
    QAction* editPlanner;

    QAction* newBatch;
    QAction* cancelBatch;
    QAction* resumeBatch;
    QAction* toDashboard;
    QAction* toRun;
    QAction* compareBatch;
    QAction* swapSides;
    QAction* stopComparing;
    QAction* filterRows;
    QAction* clearFilters;
    QAction* sortRows;

    QList<QAction*> panels; ///< In the order of `Panel`.
    QAction* library;
    QAction* resetLayout;
    QAction* lightTheme;
    QAction* fullScreen;

    QAction* shortcuts;
    QAction* about;

    QList<QAction*> needingRun; ///< Those that make no sense in an empty window.

private:
    void addFileMenu(QMenu* file);
    void addEditMenu(QMenu* edit);
    void addViewMenu(QMenu* view, Preferences& preferences);
    void addPlaybackMenu(QMenu* playback);
    void addBatchMenu(QMenu* batch);
};

enum class Panel { Runs, Planner, Verdict, Inspector, Candidates, Console, Edit };

} // namespace egoscope
