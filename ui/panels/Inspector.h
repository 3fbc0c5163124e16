#pragma once

#include <QWidget>

class QTableWidget;

namespace egoscope {

class TextLabel;
class Workbench;

/// The attributes of the selection at the playhead.
class Inspector : public QWidget {
public:
    explicit Inspector(const Workbench& bench);

    /// Behind another tab it does no work.
    void setInView(bool isInView);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showAttributes();

    /// Returns whether the text is new. Only such cells are laid out and painted again.
    bool setCell(int row, int column, const QString& text);

    const Workbench& m_bench;
    TextLabel* m_title;
    TextLabel* m_hint;
    QTableWidget* m_table;
    bool m_isInView = false;
};

} // namespace egoscope
