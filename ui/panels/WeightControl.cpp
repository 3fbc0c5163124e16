#include "ui/panels/WeightControl.h"

#include "planner/CostWeights.h"
#include "ui/Theme.h"
#include "ui/panels/Controls.h"

#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>

namespace egoscope {
namespace {

constexpr int notchesPerDecade = 10;
constexpr int notchOfOne = 2 * notchesPerDecade + 1;

double weightAt(int notch)
{
    return notch == 0 ? 0
                      : QString::number(std::pow(10, double(notch - notchOfOne) / notchesPerDecade), 'g', 2).toDouble();
}

int notchOf(double weight)
{
    return weight > 0 ? std::max(1, notchOfOne + int(std::lround(notchesPerDecade * std::log10(weight)))) : 0;
}

/// Shows no trailing zeros, and takes a decimal point or comma whatever the locale.
class NumberBox : public QDoubleSpinBox {
public:
    [[nodiscard]] QString textFromValue(double value) const override
    {
        return QString::number(value, 'f', QLocale::FloatingPointShortest);
    }

    QValidator::State validate(QString& text, int& position) const override
    {
        return QDoubleSpinBox::validate(text.replace(',', '.'), position);
    }
};

} // namespace

WeightControl::WeightControl(const QString& name) : m_slider(new QSlider(Qt::Horizontal)), m_number(new NumberBox)
{
    setObjectName(name + "_weight");
    auto* label = new QLabel(name);
    label->setFont(theme::font(0.9));
    label->setMinimumWidth(1);
    m_slider->setRange(0, notchOf(100));
    m_slider->setPageStep(notchesPerDecade / 2);
    m_number->setLocale(QLocale::c());
    m_number->setDecimals(6);
    m_number->setRange(0, CostWeights::largest);
    m_number->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    m_number->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_number->setAlignment(Qt::AlignRight);
    m_number->setKeyboardTracking(false);
    m_number->setFixedWidth(fontMetrics().horizontalAdvance("0.00000"));
    for (QWidget* control : std::initializer_list<QWidget*>{m_slider, m_number}) {
        control->setAccessibleName("Weight of " + name);
        ignoreWheel(*control);
    }

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setVerticalSpacing(0);
    layout->addWidget(label, 0, 0);
    layout->addWidget(m_slider, 1, 0);
    layout->addWidget(m_number, 0, 1, 2, 1);

    connect(m_slider, &QSlider::sliderReleased, this, [this] {
        if (std::exchange(m_isDragging, false))
            emit edited(Edit::DragEnd);
    });
    connect(m_slider, &QSlider::valueChanged, this, [this](int notch) {
        setValue(weightAt(notch));
        const bool wasDragging = std::exchange(m_isDragging, m_slider->isSliderDown());
        emit edited(wasDragging ? Edit::DragMiddle : m_isDragging ? Edit::DragStart : Edit::Whole);
    });
    connect(m_number, &QDoubleSpinBox::valueChanged, this, [this](double weight) {
        setValue(weight);
        emit edited(Edit::Whole);
    });
}

double WeightControl::value() const
{
    return m_number->value();
}

void WeightControl::setValue(double value)
{
    const QSignalBlocker quietSlider(m_slider);
    const QSignalBlocker quietNumber(m_number);
    m_number->setValue(value);
    m_slider->setValue(notchOf(m_number->value()));
}

} // namespace egoscope
