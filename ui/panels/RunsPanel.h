#pragma once

#include <QWidget>

class QComboBox;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace egoscope {

class TextLabel;
class Workbench;

/// The folder's scenarios, and the runs of the open one with their verdicts. A click shows a run, and a second tick
/// overlays another.
class RunsPanel : public QWidget {
public:
    RunsPanel(Workbench& bench, QAction& jumpToParting);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showScenario();
    void showEntries();
    void showParting();
    void open(QTreeWidgetItem* item);
    void tick(QTreeWidgetItem* item);

    Workbench& m_bench;
    TextLabel* m_title;
    TextLabel* m_facts;
    QComboBox* m_scenarios;
    QTreeWidget* m_list;
    TextLabel* m_hint;
    QPushButton* m_parting;
    bool m_hasJustTicked = false; ///< A click on a box is reported as a click on its row too.
};

} // namespace egoscope
