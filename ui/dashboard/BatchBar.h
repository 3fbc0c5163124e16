#pragma once

#include <QFrame>

class QProgressBar;
class QPushButton;

namespace egoscope {

class TextLabel;
class Workbench;
struct Commands;

/// A strip across the window: the progress of a batch that is running, or else that the open one is unfinished, or what
/// running it had to say.
class BatchBar : public QFrame {
public:
    BatchBar(Workbench& bench, const Commands& commands);

private:
    void showState();
    [[nodiscard]] QString remark() const;

    Workbench& m_bench;
    TextLabel* m_text;
    QProgressBar* m_progress = nullptr; ///< Made with the first batch that runs.
    QPushButton* m_cancel;
    QPushButton* m_resume;
    QStringList m_notices; ///< Of the batch that ran last.
};

} // namespace egoscope
