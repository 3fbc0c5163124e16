#pragma once

#include <QWidget>

class QDoubleSpinBox;
class QSlider;

namespace egoscope {

enum class Edit { Whole, DragStart, DragMiddle, DragEnd };

/// One cost weight: its name, a slider that spans zero and 0.01 to 100 in equal ratios, and the exact number.
class WeightControl : public QWidget {
    Q_OBJECT

public:
    explicit WeightControl(const QString& name);

    [[nodiscard]] double value() const;

    /// Emits nothing.
    void setValue(double value);

signals:
    /// By the user.
    void edited(egoscope::Edit edit);

private:
    QSlider* m_slider;
    QDoubleSpinBox* m_number;
    bool m_isDragging = false;
};

} // namespace egoscope
