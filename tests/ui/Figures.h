#pragma once

#include "app/drawing/Drawing.h"

#include <QStringList>

namespace egoscope::test {

/// The figures of one style, each as `x,y x,y ...` from `origin`, rounded to `precision` metres.
inline QStringList figuresOf(const Drawing& drawing, Style style, Point origin = {}, double precision = 0.001)
{
    const auto text = [precision](double value) {
        return QString::number(double(std::llround(value / precision)) * precision);
    };
    QStringList figures;
    for (const Figure& figure : drawing.figures) {
        QStringList points;
        for (const Point point : figure.points)
            points << text(point.x - origin.x) + ',' + text(point.y - origin.y);
        if (figure.style == style)
            figures << points.join(' ');
    }
    return figures;
}

inline QStringList linesOf(const Drawing& drawing, Stroke stroke, Point origin = {}, double precision = 0.001)
{
    return figuresOf(drawing, {{}, stroke}, origin, precision);
}

inline QStringList labelsOf(const Drawing& drawing)
{
    QStringList texts;
    for (const Label& label : drawing.labels)
        texts << QString::fromStdString(label.text);
    return texts;
}

} // namespace egoscope::test
