#include "ui/create/WishForm.h"

#include "app/QtPaths.h"
#include "ui/Theme.h"
#include "ui/panels/Controls.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace egoscope {
namespace {

QSpinBox* makeNumber(const QString& name, int least, int most, int value)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setValue(value);
    return box;
}

/// Two controls in one row, each with its label.
void addPair(QFormLayout& form, const QString& firstText, QWidget* first, const QString& secondText, QWidget* second)
{
    const auto labelOf = [](const QString& text, QWidget* control) {
        auto* label = new QLabel(text);
        label->setBuddy(control);
        control->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        return label;
    };
    QLabel* middle = labelOf(secondText, second);
    middle->setMinimumWidth(middle->fontMetrics().horizontalAdvance("Manoeuvre "));
    middle->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* row = new QHBoxLayout;
    row->addWidget(first, 1);
    row->addWidget(middle);
    row->addWidget(second, 1);
    form.addRow(labelOf(firstText, first), row);
}

} // namespace

WishForm::WishForm(QFormLayout& form)
    : m_kind(makeChoice("Kind", textsOf(roadKindNames))), m_manoeuvre(makeChoice("Manoeuvre", textsOf(manoeuvreNames))),
      m_density(makeChoice("Density")), m_side(makeChoice("Side", {"the map's", "left", "right"})),
      m_vehicles(new QLineEdit(textOf(WishTexts().vehicles))),
      m_duration(makeNumber("duration", int(shortestDuration) - 1, int(longestDuration), 0)),
      m_seed(makeNumber("seed", 0, 999'999'999, int(GenerateRequest().seed))),
      m_count(makeNumber("count", 1, mostGenerated, 1))
{
    constexpr int columns = 3;
    auto* grid = new QGridLayout;
    grid->setSpacing(2);
    const Wishes usual;
    for (const std::string_view roadClass : roadClasses) {
        auto* box = new QCheckBox(textOf(roadClass).replace('_', ' '));
        box->setObjectName(textOf(roadClass));
        box->setFont(theme::font(0.9));
        box->setChecked(std::ranges::count(usual.roads, roadClass) > 0);
        grid->addWidget(box, int(m_roads.size()) / columns, int(m_roads.size()) % columns);
        connect(m_roads.emplace_back(box), &QCheckBox::toggled, this, &WishForm::roadsChanged);
    }
    for (const auto& [name, density] : namedDensities)
        m_density->addItem(textOf(name));
    m_density->setEditable(true);
    m_density->setInsertPolicy(QComboBox::NoInsert);
    m_density->setCurrentText(textOf(WishTexts().density));
    m_density->setToolTip("Or a number of vehicles a kilometre of lane");
    m_vehicles->setObjectName("vehicles");
    m_vehicles->setCursorPosition(0);
    m_duration->setSuffix(" s");
    m_duration->setSpecialValueText("auto");
    m_duration->setToolTip("20 s, or more where the manoeuvre needs it");

    form.addRow("Roads", grid);
    addPair(form, "&Kind", m_kind, "Man&oeuvre", m_manoeuvre);
    addPair(form, "&Density", m_density, "D&uration", m_duration);
    form.addRow("&Vehicles", m_vehicles);
    form.addRow("Driving s&ide", m_side);
    addPair(form, "S&eed", m_seed, "Cou&nt", m_count);
}

std::vector<std::string_view> WishForm::roads() const
{
    std::vector<std::string_view> ticked;
    for (std::size_t i = 0; i < m_roads.size(); ++i)
        if (m_roads[i]->isChecked())
            ticked.push_back(roadClasses.at(i));
    return ticked;
}

GenerateRequest WishForm::request() const
{
    if (roads().empty())
        throw InputError({.problem = "no class of roads is ticked", .remedy = "tick one or more"});
    const bool hasDuration = m_duration->value() > m_duration->minimum();
    return {.wishes = Wishes({.roads = textsOf(roads()).join(',').toStdString(),
                              .kind = m_kind->currentText().toStdString(),
                              .manoeuvre = m_manoeuvre->currentText().toStdString(),
                              .density = m_density->currentText().toStdString(),
                              .vehicles = m_vehicles->text().toStdString(),
                              .drivingSide = m_side->currentIndex() > 0 ? m_side->currentText().toStdString() : "",
                              .duration = hasDuration ? std::optional<double>(m_duration->value()) : std::nullopt}),
            .seed = unsigned(m_seed->value()),
            .count = m_count->value()};
}

} // namespace egoscope
