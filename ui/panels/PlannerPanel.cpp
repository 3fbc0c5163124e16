#include "ui/panels/PlannerPanel.h"

#include "app/QtPaths.h"
#include "ui/Commands.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QAction>
#include <QCheckBox>
#include <QFormLayout>
#include <QProgressBar>
#include <QScrollArea>
#include <QSpinBox>
#include <QToolButton>

namespace egoscope {
namespace {

QStringList textsOf(std::span<const std::string_view> names)
{
    QStringList texts;
    for (const std::string_view name : names)
        texts << textOf(name);
    return texts;
}

QString keyOf(const QWidget* control)
{
    return "planner/" + control->objectName();
}

} // namespace

PlannerPanel::PlannerPanel(Workbench& bench, const Commands& commands)
    : m_bench(bench), m_run(*commands.run), m_planner(makeChoice("Planner")),
      m_summary(new TextLabel({}, QPalette::PlaceholderText)), m_vehicle(makeChoice("Vehicle")),
      m_prediction(makeChoice("Prediction", textsOf(predictionNames))),
      m_preset(makeChoice("Preset", textsOf(presetNames()))), m_candidates(new QSpinBox),
      m_reruns(new QCheckBox("Rerun on change"))
{
    auto* area = new QScrollArea;
    scrollIn(*area, makeForm());
    area->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(area);
    layout->addLayout(makeFooter(commands));
    restore();

    connect(m_preset, &QComboBox::activated, this,
            [this](int index) { showWeights(CostWeights(presetNames()[index])); });
    for (const QComboBox* choice : {m_planner, m_vehicle, m_prediction, m_preset})
        connect(choice, &QComboBox::activated, this, [this] { takeEdit(Edit::Whole); });
    connect(m_candidates, &QSpinBox::valueChanged, this, [this] { takeEdit(Edit::Whole); });
    for (const WeightControl* weight : m_weights)
        connect(weight, &WeightControl::edited, this, &PlannerPanel::takeEdit);
    connect(m_reruns, &QCheckBox::toggled, this, [this](bool isOn) { m_bench.preferences.set(keyOf(m_reruns), isOn); });
    connect(commands.run, &QAction::triggered, this, [this] {
        for (QAbstractSpinBox* box : findChildren<QAbstractSpinBox*>())
            box->interpretText(); // What is still being typed counts.
        m_bench.session.plan(order());
    });
}

PlanOrder PlannerPanel::order() const
{
    PlanOrder order{m_planner->currentText().toStdString(),
                    {.vehicle = VehicleType(m_vehicle->currentIndex() + 1),
                     .prediction = Prediction(m_prediction->currentIndex()),
                     .candidates = m_candidates->value()}};
    for (qsizetype i = 0; i < m_weights.size(); ++i)
        order.settings.weights.set(CostKind(i), m_weights[i]->value());
    return order;
}

QWidget* PlannerPanel::makeForm()
{
    for (const BundledPlanner& planner : bundledPlanners())
        m_planner->addItem(textOf(planner.name));
    for (int type = 1; type <= int(VehicleType::Truck); ++type)
        m_vehicle->addItem(textOf(vehicleOf(VehicleType(type)).name));
    m_summary->setFont(theme::font(0.85));
    m_preset->setPlaceholderText("custom");
    m_prediction->setToolTip("What the planner knows of the traffic's future");
    m_candidates->setObjectName("recorded");
    m_candidates->setAccessibleName("Candidates to record");
    m_candidates->setToolTip(
        "How many candidates of each cycle to record in the trace. It does not change what is driven.");
    m_candidates->setRange(0, PlannerSettings::maxCandidates);
    m_candidates->setKeyboardTracking(false);
    ignoreWheel(*m_candidates);

    auto* content = new QWidget;
    auto* form = new QFormLayout(content);
    form->setContentsMargins(10, 6, 10, 6);
    form->setVerticalSpacing(4);
    form->addRow("Planner", m_planner);
    form->addRow(m_summary);
    form->addRow("Vehicle", m_vehicle);
    form->addRow("Prediction", m_prediction);
    form->addRow("Candidates", m_candidates);
    form->addRow("Weights", m_preset);
    for (const std::string_view name : costTermNames().first(weightCount))
        form->addRow(m_weights.emplace_back(new WeightControl(textOf(name))));
    return content;
}

QLayout* PlannerPanel::makeFooter(const Commands& commands)
{
    auto* progress = new QProgressBar;
    progress->setAccessibleName("Planning progress");
    progress->setTextVisible(false);
    progress->setFixedHeight(4);
    m_reruns->setObjectName("reruns");
    connect(&m_bench.session, &Session::planningAdvanced, progress, &QProgressBar::setValue);
    connect(&m_bench.session, &Session::planningChanged, progress, &QProgressBar::reset);

    auto* footer = new QGridLayout;
    footer->setContentsMargins(10, 4, 10, 4);
    footer->setSpacing(3);
    footer->addWidget(progress, 0, 0, 1, 3);
    footer->addWidget(m_reruns, 1, 0);
    footer->setColumnStretch(0, 1);
    for (int column = 1; QAction * command : {commands.run, commands.cancel}) {
        auto* button = new QToolButton;
        button->setDefaultAction(command);
        footer->addWidget(button, 1, column++);
    }
    return footer;
}

void PlannerPanel::restore()
{
    constexpr int usualCandidates = 12;
    const Preferences& preferences = m_bench.preferences;
    m_vehicle->setCurrentIndex(int(PlannerSettings().vehicle) - 1);
    for (QComboBox* choice : {m_planner, m_vehicle, m_prediction})
        choice->setCurrentText(preferences.value(keyOf(choice)).toString());
    m_candidates->setValue(preferences.value(keyOf(m_candidates), usualCandidates).toInt());
    m_reruns->setChecked(preferences.value(keyOf(m_reruns)).toBool());
    showWeights({});
    for (WeightControl* weight : m_weights)
        if (const QVariant stored = preferences.value(keyOf(weight));
            stored.isValid() && std::isfinite(stored.toDouble()))
            weight->setValue(stored.toDouble());
    showOrder();
}

void PlannerPanel::showWeights(const CostWeights& weights)
{
    for (qsizetype i = 0; i < m_weights.size(); ++i)
        m_weights[i]->setValue(weights[CostKind(i)]);
}

void PlannerPanel::showOrder()
{
    const BundledPlanner& planner = bundledPlanners()[m_planner->currentIndex()];
    m_summary->setText(textOf(planner.summary));
    m_run.setText("&Run " + textOf(planner.name));
    for (QWidget* control : std::initializer_list<QWidget*>{m_prediction, m_preset, m_candidates})
        control->setEnabled(planner.usesSettings);
    for (WeightControl* weight : m_weights)
        weight->setEnabled(planner.usesSettings);
    const auto preset = std::ranges::find(presetNames(), order().settings.weights,
                                          [](std::string_view name) { return CostWeights(name); });
    m_preset->setCurrentIndex(preset == presetNames().end() ? -1 : int(preset - presetNames().begin()));
}

void PlannerPanel::takeEdit(Edit edit)
{
    showOrder();
    Preferences& preferences = m_bench.preferences;
    for (const QComboBox* choice : {m_planner, m_vehicle, m_prediction})
        preferences.set(keyOf(choice), choice->currentText());
    preferences.set(keyOf(m_candidates), m_candidates->value());
    for (const WeightControl* weight : m_weights)
        preferences.set(keyOf(weight), weight->value());

    if (PlanOrder next = order(); m_reruns->isChecked()) {
        next.continuesLast = edit == Edit::DragMiddle || edit == Edit::DragEnd;
        if (edit == Edit::DragStart || edit == Edit::DragMiddle)
            next.settings.candidates = 0; // Recording them takes ten times as long as planning, and can wait.
        m_bench.session.plan(next);
    }
}

} // namespace egoscope
