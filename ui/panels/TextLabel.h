#pragma once

#include <QLabel>

namespace egoscope {

enum class Status;

/// Text that may come from a user's file: always plain, wrapped to the width that it is given, and selectable.
class TextLabel : public QLabel {
    Q_OBJECT

public:
    explicit TextLabel(std::string_view text = {}, QPalette::ColorRole role = QPalette::WindowText);

    void setColour(const QColor& colour);

    /// A line down its left side.
    void setBar(const QColor& colour);

signals:
    /// A click that selected no text, or Enter.
    void clicked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QColor m_bar;
};

/// The title of a part of a panel.
[[nodiscard]] QLabel* makeHeading(const QString& title);

/// A hollow one has a dashed edge, and is for what is not a current verdict.
enum class BadgeStyle { Solid, Hollow };

[[nodiscard]] QLabel* makeBadge(const char* name, const QString& text, Status status, BadgeStyle style);

} // namespace egoscope
