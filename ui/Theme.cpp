#include "ui/Theme.h"

#include "app/drawing/Look.h"
#include "ui/FlatStyle.h"

#include <QApplication>
#include <QFile>
#include <QFontInfo>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <QToolTip>

namespace egoscope::theme {
namespace {

std::atomic chosen = Scheme::Dark;

QColor either(QRgb dark, QRgb light)
{
    return {chosen == Scheme::Dark ? dark : light};
}

/// Draws an icon's grey lines in the colour of the text around it.
class InkedIcon : public QIconEngine {
public:
    explicit InkedIcon(QString name) : m_name(std::move(name)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new InkedIcon(m_name); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(area, pixmap(area.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        const QString ink = (state == QIcon::On ? either(0x6db4ff, 0x1563bb) : either(0xd5dbe3, 0x39424d)).name();
        const QString key = QString("%1 %2 %3 %4").arg(m_name, ink).arg(size.width()).arg(int(mode));
        QPixmap picture;
        if (QFile file(":/icons/" + m_name + ".svg");
            !QPixmapCache::find(key, &picture) && file.open(QFile::ReadOnly)) {
            picture = QPixmap(size);
            picture.fill(Qt::transparent);
            QPainter painter(&picture);
            painter.setOpacity(mode == QIcon::Disabled ? 0.35 : 1);
            QSvgRenderer(file.readAll().replace("#d5dbe3", ink.toLatin1())).render(&painter);
            painter.end();
            QPixmapCache::insert(key, picture);
        }
        return picture;
    }

private:
    QString m_name;
};

} // namespace

void choose(Scheme scheme)
{
    chosen = scheme;
}

void apply(Scheme scheme)
{
    choose(scheme);
    QPalette palette(either(0x323943, 0xe6eaee), either(0x262c34, 0xf1f3f6));
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, either(0xe2e7ed, 0x1c232b));
        palette.setColor(QPalette::Disabled, role, either(0x6b7480, 0x9aa3ae));
    }
    palette.setColor(QPalette::PlaceholderText, either(0x9aa4b1, 0x5b6673));
    palette.setColor(QPalette::Base, either(0x1f242b, 0xffffff));
    palette.setColor(QPalette::AlternateBase, either(0x252b33, 0xf5f7f9));
    palette.setColor(QPalette::ToolTipBase, either(0x323943, 0xffffff));
    palette.setColor(QPalette::Mid, either(0x444c57, 0xc3cad3));
    palette.setColor(QPalette::Highlight, QColor(0x1f74d4));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, either(0x6db4ff, 0x1563bb));

    if (!dynamic_cast<FlatStyle*>(QApplication::style()))
        QApplication::setStyle(new FlatStyle);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    QApplication::setWindowIcon(QIcon(":/icons/egoscope.svg"));
}

QIcon icon(const QString& name)
{
    return QIcon(new InkedIcon(name));
}

QColor colourOf(Colour colour)
{
    if (chosen == Scheme::Light)
        colour = look::inDaylight(colour);
    return {colour.red, colour.green, colour.blue, colour.alpha};
}

QColor colourOf(Status status)
{
    if (status == Status::Skip)
        return either(0xa9b2bd, 0x5b6673);
    return status == Status::Pass ? either(0x3ecf8e, 0x167a4d) : either(0xff6b6b, 0xc62f2f);
}

QString symbolOf(Status status)
{
    return status == Status::Pass ? "✓" : status == Status::Fail ? "✕" : "–";
}

QColor findingColour()
{
    return either(0xf5c542, 0x9a6700);
}

QFont font(double scale, QFont::Weight weight)
{
    QFont scaled = QGuiApplication::font();
    scaled.setPointSizeF(QFontInfo(scaled).pointSizeF() * scale);
    scaled.setWeight(weight);
    return scaled;
}

QFont fixedFont()
{
    QFont fixed = font(0.85);
    fixed.setFamilies({"monospace"});
    fixed.setStyleHint(QFont::Monospace);
    return fixed;
}

} // namespace egoscope::theme
