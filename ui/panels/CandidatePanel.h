#pragma once

#include "ui/panels/CandidateTable.h"

#include <QSortFilterProxyModel>
#include <QWidget>

class QTableView;

namespace egoscope {

class TextLabel;
class Workbench;

/// The current cycle's candidates in a sortable table, whose selected row is the map's selection.
class CandidatePanel : public QWidget {
public:
    CandidatePanel(Workbench& bench, QAction& coloursByRank);

    /// Behind another tab it does no work.
    void setInView(bool isInView);

private:
    void showCycle();
    void showSelection();

    Workbench& m_bench;
    CandidateTable m_table;
    QSortFilterProxyModel m_sorted;
    QTableView* m_view;
    TextLabel* m_summary;
    int m_fittedColumns = 0;
    bool m_isInView = false;
};

} // namespace egoscope
