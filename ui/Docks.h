#pragma once

#include "app/drawing/Subject.h"
#include "ui/Commands.h"

#include <QObject>

class QDockWidget;
class QMainWindow;

namespace egoscope {

class Workbench;

/// The panels around the map. They appear with the first run, where the user last left them. The library needs no run,
/// and appears only when it is asked for.
class Docks : public QObject {
public:
    Docks(QMainWindow& window, Workbench& bench, const Commands& commands);

    void appear();

    /// Hides them all, or brings them back as they were.
    void setAside(bool areAside);

    /// Stores where they are, if they have appeared.
    void remember();

private:
    [[nodiscard]] QDockWidget* operator[](Panel panel) const { return m_docks[qsizetype(panel)]; }
    void addLibrary(const QAction& command);
    void arrange();
    void keepingLibrary(const std::function<void()>& change);
    void showEdits();
    void showSelection();

    QMainWindow& m_window;
    Workbench& m_bench;
    QList<QDockWidget*> m_docks;
    QDockWidget* m_library = nullptr;
    std::optional<Subject> m_selected; ///< As it was last seen.
    QByteArray m_stateBeforeAside;     ///< Empty unless they are set aside.
    bool m_haveAppeared = false;
};

} // namespace egoscope
