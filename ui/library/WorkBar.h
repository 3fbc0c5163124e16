#pragma once

#include <QWidget>

#include <optional>

class QProgressBar;
class QToolButton;

namespace egoscope {

class TextLabel;

/// A line about work in the background, with its progress and then its outcome. It is hidden until it has one.
class WorkBar : public QWidget {
    Q_OBJECT

public:
    /// `name` is the object name of its text, and with `_close` of its button.
    explicit WorkBar(const QString& name);

    /// With no percent, it only shows that there is work.
    void showProgress(const QString& text, std::optional<int> percent, bool canCancel);

    /// It stays until the user dismisses it. An empty one hides the bar.
    void showOutcome(const QString& text, bool isBad);

signals:
    /// Its button was pressed, which hides an outcome and leaves work in progress to be cancelled.
    void closed();

private:
    void say(const QString& text, bool isBad, const QString& closing);

    TextLabel* m_text;
    QProgressBar* m_progress;
    QToolButton* m_close;
};

} // namespace egoscope
