#pragma once

#include <QList>

class QAction;
class QMenuBar;

namespace egoscope {

/// Every action of the window with its text, keys and icon. What each one does is up to the window.
struct Commands {
    /// Fills the menu bar, whose menus own the actions.
    explicit Commands(QMenuBar& bar);

    QAction* openFolder;
    QAction* openFile;
    QList<QAction*> demos; ///< In the order of `demos()`.
    QAction* quit;

    QAction* follow;
    QAction* fitRun;
    QAction* fitMap;
    QAction* zoomIn;
    QAction* zoomOut;
    QAction* panUp;
    QAction* panLeft;
    QAction* panDown;
    QAction* panRight;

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

    QAction* run;
    QAction* cancel;

    QAction* about;

    QList<QAction*> needingRun; ///< Those that make no sense in an empty window.
};

} // namespace egoscope
