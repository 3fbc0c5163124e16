#include "ui/Theme.h"

#include <QApplication>
#include <QFontInfo>
#include <QPalette>
#include <QToolTip>

namespace egoscope::theme {

void apply()
{
    const QColor text(0xe2e7ed);
    const QColor faint(0x6b7480);
    QPalette palette(QColor(0x323943), QColor(0x262c34));
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    palette.setColor(QPalette::PlaceholderText, QColor(0x9aa4b1));
    palette.setColor(QPalette::Base, QColor(0x1f242b));
    palette.setColor(QPalette::AlternateBase, QColor(0x2b323b));
    palette.setColor(QPalette::ToolTipBase, QColor(0x323943));
    palette.setColor(QPalette::Mid, QColor(0x444c57));
    palette.setColor(QPalette::Highlight, QColor(0x1f74d4));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, QColor(0x6db4ff));

    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    QApplication::setWindowIcon(icon("egoscope"));
}

QIcon icon(const QString& name)
{
    return QIcon(":/icons/" + name + ".svg");
}

QColor colourOf(Colour colour)
{
    return {colour.red, colour.green, colour.blue, colour.alpha};
}

QColor colourOf(Status status)
{
    if (status == Status::Skip)
        return {0xa9b2bd};
    return {status == Status::Pass ? QRgb{0x3ecf8e} : QRgb{0xff6b6b}};
}

QColor findingColour()
{
    return {0xf5c542};
}

QFont font(double scale, QFont::Weight weight)
{
    QFont scaled = QGuiApplication::font();
    scaled.setPointSizeF(QFontInfo(scaled).pointSizeF() * scale);
    scaled.setWeight(weight);
    return scaled;
}

} // namespace egoscope::theme
