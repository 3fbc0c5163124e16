#pragma once

#include "ui/Commands.h"
#include "ui/Docks.h"
#include "ui/FocusKeys.h"
#include "ui/RecentFolders.h"
#include "ui/Workbench.h"

#include <QMainWindow>

class QStackedWidget;

namespace egoscope {

class Dashboard;
class MapView;

/// Lays the views of one workbench out.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Workbench& bench() { return m_bench; }
    [[nodiscard]] const Commands& commands() const { return m_commands; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    [[nodiscard]] QWidget* makeWorkspace();
    void addToolbar();
    void addStatusBar();
    void bindWindowCommands();
    void showRun(bool isReload);
    void showPage();
    void showTitle();

    Workbench m_bench;
    Commands m_commands;
    RecentFolders m_recent;
    FocusKeys m_focusKeys;
    QStackedWidget* m_pages;
    MapView* m_map;
    Docks m_docks;
    QToolBar* m_toolbar = nullptr;
    Dashboard* m_dashboard = nullptr; ///< Made with the first batch, so that opening a run does not wait for it.
};

} // namespace egoscope
