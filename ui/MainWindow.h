#pragma once

#include "app/drawing/Replay.h"
#include "app/session/Session.h"
#include "ui/Commands.h"
#include "ui/PlaybackClock.h"

#include <QMainWindow>

class QStackedWidget;

namespace egoscope {

class MapView;
class SidePanel;
class TextLabel;
class Timeline;

/// Lays the views out, and connects them and the commands to one session and one clock.
class MainWindow : public QMainWindow {
public:
    MainWindow();

    [[nodiscard]] Session& session() { return m_session; }
    [[nodiscard]] const PlaybackClock& clock() const { return m_clock; }
    [[nodiscard]] const Commands& commands() const { return m_commands; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void addToolbar();
    void connectFileCommands();
    void connectViewCommands();
    void connectPlaybackCommands();
    void connectPlannerCommands();

    void showRun();
    void updateCommands();

    Session m_session;
    PlaybackClock m_clock;
    std::shared_ptr<const Replay> m_replay;
    Commands m_commands;

    QStackedWidget* m_pages;
    MapView* m_map;
    Timeline* m_timeline;
    SidePanel* m_sidePanel;
    TextLabel* m_status;
};

} // namespace egoscope
