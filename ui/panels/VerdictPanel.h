#pragma once

#include <QScrollArea>

namespace egoscope {

class TextLabel;
class Workbench;

/// The notices about the shown run's files, over its verdict.
class VerdictPanel : public QScrollArea {
public:
    explicit VerdictPanel(Workbench& bench);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showNotices();
    void showVerdict();

    Workbench& m_bench;
    TextLabel* m_notices;
    QWidget* m_verdict;
};

} // namespace egoscope
