#pragma once

#include <QWidget>

class QMenu;
class QTableWidget;
class QTabWidget;

namespace egoscope {

class ChartView;
class Headlines;
class RowsView;
class TextLabel;
class Workbench;
struct Commands;

/// Lays the views of the open batch out. There must be one.
class Dashboard : public QWidget {
public:
    Dashboard(Workbench& bench, const Commands& commands);

private:
    [[nodiscard]] QLayout* makeHeader();
    [[nodiscard]] QWidget* makeCharts();
    void bindRows();
    void showView(bool isReload);
    void listComparisons();

    Workbench& m_bench;
    const Commands& m_commands;
    TextLabel* m_title;
    TextLabel* m_origin;
    QMenu* m_comparisons;
    Headlines* m_headlines;
    QList<ChartView*> m_charts;
    QTabWidget* m_tabs;
    RowsView* m_rows;
    QTableWidget* m_weights;
    QTableWidget* m_differences;
};

} // namespace egoscope
