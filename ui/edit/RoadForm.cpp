#include "ui/edit/RoadForm.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "ui/Theme.h"
#include "ui/panels/Controls.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace egoscope {

RoadForm::RoadForm(Points points) : m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setVerticalSpacing(2);
    addNumber("Lanes", &Sketch::lanes, {1, Sketch::mostLanes}, 1);
    addNumber("Oncoming", &Sketch::oncomingLanes, {0, Sketch::mostLanes}, 1);
    addNumber("Limit, km/h", &Sketch::speedLimit, Sketch::speedLimits, 10);
    if (points == Points::Shown) {
        addPoints("Points of the road");
        addPoints("Points of the crossing road");
    }
}

void RoadForm::setSketch(const Sketch& sketch)
{
    m_sketch = sketch;
    for (const auto& [box, value] : m_numbers)
        if (box->value() != sketch.*value)
            box->setValue(sketch.*value);
    for (std::size_t road = 0; road < m_points.size(); ++road) {
        m_points[road]->setVisible(road < sketch.roads.size());
        const QString text = road < sketch.roads.size() ? textOf(describePoints(sketch.roads[road])) : QString();
        if (!m_points[road]->isModified() && m_points[road]->text() != text) {
            m_points[road]->setText(text);
            m_points[road]->setCursorPosition(0);
        }
    }
}

void RoadForm::finishTyping()
{
    for (const auto& [box, value] : m_numbers)
        box->interpretText();
    for (std::size_t road = 0; road < m_points.size(); ++road) {
        QLineEdit& field = *m_points[road];
        if (!field.isModified())
            continue;
        const std::string fault = errorOf([&] { m_sketch.roads.at(road) = readPoints(field.text().toStdString()); });
        field.setModified(!fault.empty()); // A typo stays, to be corrected.
        if (fault.empty())
            emit edited(m_sketch);
        else
            emit mistyped(fault);
    }
}

void RoadForm::addNumber(const QString& name, int Sketch::* value, Interval range, int step)
{
    auto* box = new QSpinBox;
    box->setObjectName("road_" + name.section(',', 0, 0).toLower());
    box->setAccessibleName(name);
    box->setRange(int(range.low), int(range.high));
    box->setSingleStep(step);
    box->setValue(m_sketch.*value);
    box->setKeyboardTracking(false);
    ignoreWheel(*box);
    auto* label = new QLabel(name);
    label->setFont(theme::font(0.8));
    label->setForegroundRole(QPalette::PlaceholderText);
    const int column = int(m_numbers.size());
    m_grid->addWidget(label, 0, column);
    m_grid->addWidget(box, 1, column);
    m_grid->setColumnStretch(column, 1);
    m_numbers.emplace_back(box, value);
    connect(box, &QSpinBox::valueChanged, this, [this, value](int number) {
        if (std::exchange(m_sketch.*value, number) != number)
            emit edited(m_sketch);
    });
}

void RoadForm::addPoints(const QString& name)
{
    QLineEdit* field = m_points.emplace_back(new QLineEdit);
    field->setObjectName(QString("road_points_%1").arg(m_points.size()));
    field->setAccessibleName(name);
    field->setToolTip(name + ", in metres");
    m_grid->addWidget(field, m_grid->rowCount(), 0, 1, -1);
    connect(field, &QLineEdit::editingFinished, this, &RoadForm::finishTyping);
}

} // namespace egoscope
