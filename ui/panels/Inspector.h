#pragma once

#include <QScrollArea>

class QLabel;

namespace egoscope {

class Workbench;

/// The attributes of the selection at the playhead.
class Inspector : public QScrollArea {
public:
    explicit Inspector(const Workbench& bench);

    /// Behind another tab it does no work.
    void setInView(bool isInView);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showAttributes();

    const Workbench& m_bench;
    QLabel* m_text;
    bool m_isInView = false;
};

} // namespace egoscope
