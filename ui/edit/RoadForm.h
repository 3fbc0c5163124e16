#pragma once

#include "app/sketch/Sketch.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;
class QSpinBox;

namespace egoscope {

/// The lanes and the speed limit of a drawn road, and its points for those who would rather type them.
class RoadForm : public QWidget {
    Q_OBJECT

public:
    enum class Points { Hidden, Shown };

    explicit RoadForm(Points points);

    /// What is being typed outlasts it.
    void setSketch(const Sketch& sketch);
    [[nodiscard]] const Sketch& sketch() const { return m_sketch; }

    /// Takes what has been typed, as Enter would.
    void finishTyping();

signals:
    void edited(const egoscope::Sketch& sketch);
    void mistyped(const std::string& reason);

private:
    void addNumber(const QString& name, int Sketch::* value, Interval range, int step);
    void addPoints(const QString& name);

    Sketch m_sketch;
    QGridLayout* m_grid;
    std::vector<std::pair<QSpinBox*, int Sketch::*>> m_numbers;
    std::vector<QLineEdit*> m_points;
};

} // namespace egoscope
