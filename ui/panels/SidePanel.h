#pragma once

#include "app/drawing/Replay.h"

#include <QScrollArea>

class QComboBox;
class QVBoxLayout;

namespace egoscope {

class PlaybackClock;
class TextLabel;

/// What is open, the planner that Run uses, the solution that is shown, the notices, and its verdict.
class SidePanel : public QScrollArea {
    Q_OBJECT

public:
    explicit SidePanel(PlaybackClock& clock);

    [[nodiscard]] std::string planner() const;
    void showRun(const Replay& replay, const std::vector<std::string>& notices);

signals:
    void plannerChanged();

    /// The panel goes on naming the solution that is shown, until it is given a run with this one.
    void solutionChosen(const std::filesystem::path& solution);

private:
    QWidget* addSection(const QString& title, std::initializer_list<QWidget*> widgets);
    void listSolutions(const Run& run);

    PlaybackClock& m_clock;
    QVBoxLayout* m_layout;
    TextLabel* m_title;
    TextLabel* m_facts;
    QComboBox* m_planners;
    QComboBox* m_solutions;
    int m_shownSolution = -1;
    QWidget* m_verdict;
    TextLabel* m_notices;
    QWidget* m_noticesSection = nullptr;
};

} // namespace egoscope
