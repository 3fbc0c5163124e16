#pragma once

#include "ui/dashboard/RowModel.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QTableView;
class QToolButton;

namespace egoscope {

class TextLabel;

/// The table of a batch, with its filters above and the reason for the current line below.
class RowsView : public QWidget {
    Q_OBJECT

public:
    RowsView();

    /// A reload keeps the filters, the order, the current line and the place that is scrolled to.
    void setView(std::shared_ptr<const BatchView> view, bool isReload);

    [[nodiscard]] const BatchFilter& filter() const { return m_filter; }

    /// Filters by a chart's bar, or stops doing so.
    void toggleBar(std::size_t chart, const std::string& label);
    void clearFilters();
    void focusFilter();
    void sortByCurrentColumn();

signals:
    void filterChanged();
    void lineOpened(const egoscope::RowPair& line);

protected:
    bool eventFilter(QObject* target, QEvent* event) override;

private:
    [[nodiscard]] QLayout* makeFilterBar();
    [[nodiscard]] const BatchLine* currentLine() const;
    void listChoices();
    void fitColumns();
    void takeFilter();
    void showLines(bool keepsLine);
    void showBars();
    void showCurrent();

    std::shared_ptr<const BatchView> m_view;
    BatchFilter m_filter;
    RowModel m_model;
    QLineEdit* m_text;
    QComboBox* m_group;
    QComboBox* m_planner;
    std::array<QToolButton*, 4> m_bars{}; ///< One for each chart.
    TextLabel* m_count;
    QTableView* m_table;
    TextLabel* m_reason;
};

} // namespace egoscope
