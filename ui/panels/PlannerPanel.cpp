#include "ui/panels/PlannerPanel.h"

#include "app/QtPaths.h"
#include "app/WeightsFile.h"
#include "app/runner/Attempt.h"
#include "app/runner/CommandText.h"
#include "app/runner/Registry.h"
#include "ui/Commands.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/panels/Controls.h"
#include "ui/panels/PlannerBox.h"
#include "ui/panels/PlannerDialogs.h"
#include "ui/panels/TextLabel.h"
#include "ui/panels/WeightList.h"

#include <QAction>
#include <QCheckBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QProgressBar>
#include <QScrollArea>
#include <QSpinBox>
#include <QToolButton>

namespace egoscope {
namespace {

QString keyOf(const QWidget* control)
{
    return "planner/" + control->objectName();
}

QString keyOf(const std::string& weight)
{
    return "planner/" + textOf(weight) + "_weight";
}

} // namespace

PlannerPanel::PlannerPanel(Workbench& bench, const Commands& commands)
    : m_bench(bench), m_commands(commands), m_planner(new PlannerBox),
      m_summary(new TextLabel({}, QPalette::PlaceholderText)), m_errors(new TextLabel),
      m_vehicle(makeChoice("Vehicle")), m_traffic(makeChoice("Traffic", textsOf(trafficModeNames))),
      m_prediction(makeChoice("Prediction", textsOf(predictionNames))),
      m_preset(makeChoice("Preset", textsOf(presetNames()))), m_candidates(new QSpinBox), m_weights(new WeightList),
      m_outsideWeights(new WeightList), m_reruns(new QCheckBox("Rerun on change"))
{
    auto* area = new QScrollArea;
    scrollIn(*area, makeForm());
    area->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(area);
    layout->addLayout(makeFooter());
    restore();
    bindCommands();

    connect(m_preset, &QComboBox::activated, this, [this](int index) { takePreset(presetNames()[index]); });
    connect(m_planner, &QComboBox::activated, this, [this] {
        m_outsideWeights->setWeights(m_fileWeights = {});
        reloadPlanners();
    });
    for (const QComboBox* choice :
         std::initializer_list<QComboBox*>{m_planner, m_vehicle, m_traffic, m_prediction, m_preset})
        connect(choice, &QComboBox::activated, this, [this] { takeEdit(Edit::Whole); });
    connect(m_candidates, &QSpinBox::valueChanged, this, [this] { takeEdit(Edit::Whole); });
    for (const WeightList* weights : {m_weights, m_outsideWeights})
        connect(weights, &WeightList::edited, this, &PlannerPanel::takeEdit);
    connect(m_reruns, &QCheckBox::toggled, this, [this](bool isOn) { m_bench.preferences.set(keyOf(m_reruns), isOn); });
    connect(&bench, &Workbench::runChanged, this, [this](bool isReload) {
        if (!isReload)
            reloadPlanners();
    });
    // The user may be back from editing a registry or a weights file.
    connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, &PlannerPanel::reloadPlanners);
}

PlannerChoice PlannerPanel::choice() const
{
    if (const OutsidePlanner* planner = m_planner->outside()) {
        PlannerChoice choice{.name = planner->name, .outside = *planner};
        choice.outside->changedWeights = changesBetween(m_fileWeights, m_outsideWeights->weights());
        return choice;
    }
    PlannerChoice choice{m_planner->currentText().toStdString(),
                         {.vehicle = VehicleType(m_vehicle->currentIndex() + 1),
                          .prediction = Prediction(m_prediction->currentIndex()),
                          .candidates = m_candidates->value(),
                          .traffic = TrafficMode(m_traffic->currentIndex())}};
    for (std::size_t i = 0; i < weightCount; ++i)
        choice.settings.weights.set(CostKind(i), m_weights->weights()[i].second);
    return choice;
}

QWidget* PlannerPanel::makeForm()
{
    for (int type = 1; type <= int(VehicleType::Truck); ++type)
        m_vehicle->addItem(textOf(vehicleOf(VehicleType(type)).name));
    m_summary->setFont(theme::font(0.85));
    m_errors->setFont(theme::font(0.85));
    m_errors->setObjectName("plannerErrors");
    m_traffic->setToolTip("Whether the others replay their recording, or make room for the ego");
    m_prediction->setToolTip("What the planner knows of the traffic's future");
    m_candidates->setObjectName("recorded");
    m_candidates->setAccessibleName("Candidates to record");
    m_candidates->setToolTip(
        "How many candidates of each cycle to record in the trace. It does not change what is driven.");
    m_candidates->setRange(0, PlannerSettings::maxCandidates);
    m_candidates->setKeyboardTracking(false);
    ignoreWheel(*m_candidates);

    auto* planners = new QHBoxLayout;
    planners->setSpacing(2);
    planners->addWidget(m_planner, 1);
    planners->addWidget(buttonFor(m_commands.addPlanner));
    planners->addWidget(buttonFor(m_commands.editPlanner));
    auto* content = new QWidget;
    m_form = new QFormLayout(content);
    m_form->setContentsMargins(10, 6, 10, 6);
    m_form->setVerticalSpacing(4);
    m_form->addRow(planners);
    m_form->addRow(m_summary);
    m_form->addRow(m_errors);
    m_form->addRow("Vehicle", m_vehicle);
    m_form->addRow("Traffic", m_traffic);
    m_form->addRow("Prediction", m_prediction);
    m_form->addRow("Candidates", m_candidates);
    m_form->addRow("Weights", m_preset);
    m_form->addRow(m_weights);
    m_form->addRow(m_outsideWeights);
    return content;
}

QLayout* PlannerPanel::makeFooter()
{
    auto* progress = new QProgressBar;
    progress->setAccessibleName("Planning progress");
    progress->setTextVisible(false);
    progress->setFixedHeight(4);
    m_reruns->setObjectName("reruns");
    connect(&m_bench.session, &Session::planningAdvanced, progress, &QProgressBar::setValue);
    connect(&m_bench.session, &Session::outputStarted, progress, [progress] { progress->setMaximum(0); });
    connect(&m_bench.session, &Session::planningChanged, progress, [progress] {
        progress->setMaximum(100);
        progress->reset();
    });

    auto* footer = new QGridLayout;
    footer->setContentsMargins(10, 4, 10, 4);
    footer->setSpacing(3);
    footer->addWidget(progress, 0, 0, 1, 3);
    footer->addWidget(m_reruns, 1, 0);
    footer->setColumnStretch(0, 1);
    footer->addWidget(buttonFor(m_commands.run), 1, 1);
    footer->addWidget(buttonFor(m_commands.cancel), 1, 2);
    return footer;
}

void PlannerPanel::bindCommands()
{
    connect(m_commands.run, &QAction::triggered, this, [this] {
        for (QAbstractSpinBox* box : findChildren<QAbstractSpinBox*>())
            box->interpretText(); // What is still being typed counts.
        // A planner that has gone from its registry must not give way to another unseen.
        const QString shown = m_planner->currentText();
        reloadPlanners();
        if (m_planner->currentText() == shown)
            plan({choice()});
    });
    const auto choose = [this](const std::string& name) {
        reloadPlanners();
        m_planner->setCurrentText(textOf(name));
        m_bench.preferences.set(keyOf(m_planner), m_planner->currentText());
        reloadPlanners();
    };
    connect(m_commands.addPlanner, &QAction::triggered, this, [this, choose] { askForPlanner(*window(), {}, choose); });
    connect(m_commands.editPlanner, &QAction::triggered, this,
            [this, choose] { askForPlanner(*window(), *m_planner->outside(), choose); });
}

void PlannerPanel::restore()
{
    constexpr int usualCandidates = 12;
    const Preferences& preferences = m_bench.preferences;
    m_vehicle->setCurrentIndex(int(PlannerSettings().vehicle) - 1);
    for (QComboBox* choice : std::initializer_list<QComboBox*>{m_planner, m_vehicle, m_traffic, m_prediction})
        choice->setCurrentText(preferences.value(keyOf(choice)).toString());
    m_candidates->setValue(preferences.value(keyOf(m_candidates), usualCandidates).toInt());
    m_reruns->setChecked(preferences.value(keyOf(m_reruns)).toBool());
    NamedValues weights = CostWeights().named();
    for (auto& [name, value] : weights)
        if (const QVariant stored = preferences.value(keyOf(name));
            stored.isValid() && std::isfinite(stored.toDouble()))
            value = std::clamp(stored.toDouble(), 0.0, CostWeights::largest);
    m_weights->setWeights(weights);
    reloadPlanners();
}

/// An outside planner's sliders keep their places until its file has other weights.
void PlannerPanel::reloadPlanners()
{
    m_planner->reload(m_bench.edits.originalPath().parent_path());
    QStringList errors = m_planner->errors();
    NamedValues weights;
    if (const OutsidePlanner* planner = m_planner->outside())
        errors << textOf(errorOf([&] { weights = weightsOf(*planner); }));
    if (weights != m_fileWeights)
        m_outsideWeights->setWeights(m_fileWeights = weights);
    m_errors->setText(errors.join('\n').trimmed());
    m_errors->setColour(theme::findingColour());
    showChoice();
}

void PlannerPanel::takePreset(std::string_view preset)
{
    WeightList* list = m_planner->outside() ? m_outsideWeights : m_weights;
    NamedValues weights = list->weights();
    applyPreset(preset, weights);
    list->setWeights(weights);
}

void PlannerPanel::showChoice()
{
    const OutsidePlanner* outside = m_planner->outside();
    const BundledPlanner* bundled = outside ? nullptr : &bundledPlanners()[m_planner->currentIndex()];
    m_summary->setText(textOf(outside ? joinCommand(outside->command) : std::string(bundled->summary)));
    m_commands.run->setText("&Run " + textOf(choice().name).left(30).replace('&', "&&"));
    m_commands.editPlanner->setEnabled(outside && outside->source == userRegistryPath());
    for (QWidget* control : std::initializer_list<QWidget*>{m_prediction, m_preset, m_candidates, m_weights})
        control->setEnabled(outside || bundled->usesSettings);
    for (QWidget* control :
         std::initializer_list<QWidget*>{m_vehicle, m_traffic, m_prediction, m_candidates, m_weights})
        m_form->setRowVisible(control, !outside);
    if (TrafficMode(m_traffic->currentIndex()) == TrafficMode::Reactive) // It has no future to know.
        m_form->setRowVisible(m_prediction, false);
    m_form->setRowVisible(m_errors, !m_errors->text().isEmpty());

    const NamedValues& weights = (outside ? m_outsideWeights : m_weights)->weights();
    NamedValues changed = weights;
    m_form->setRowVisible(m_preset, applyPreset(presetNames().front(), changed));
    const auto preset = std::ranges::find_if(
        presetNames(), [&](std::string_view name) { return applyPreset(name, changed) && changed == weights; });
    m_preset->setPlaceholderText(outside && weights == m_fileWeights ? "its file's" : "custom");
    m_preset->setCurrentIndex(preset == presetNames().end() ? -1 : int(preset - presetNames().begin()));
}

void PlannerPanel::takeEdit(Edit edit)
{
    showChoice();
    Preferences& preferences = m_bench.preferences;
    for (const QComboBox* choice : std::initializer_list<QComboBox*>{m_planner, m_vehicle, m_traffic, m_prediction})
        preferences.set(keyOf(choice), choice->currentText());
    preferences.set(keyOf(m_candidates), m_candidates->value());
    for (const auto& [name, value] : m_weights->weights())
        preferences.set(keyOf(name), value);

    // An outside planner takes seconds, and so waits for the end of a drag.
    PlanOrder next{choice()};
    const bool isDragging = edit == Edit::DragStart || edit == Edit::DragMiddle;
    if (!m_reruns->isChecked() || (isDragging && next.planner.outside))
        return;
    next.continuesLast = !next.planner.outside && (edit == Edit::DragMiddle || edit == Edit::DragEnd);
    if (isDragging)
        next.planner.settings.candidates = 0; // Recording them takes ten times as long as planning, and can wait.
    plan(next);
}

void PlannerPanel::plan(const PlanOrder& order)
{
    if (order.planner.outside)
        whenApproved(*window(), m_bench.preferences, *order.planner.outside,
                     [&edits = m_bench.edits, order] { edits.plan(order); });
    else
        m_bench.edits.plan(order);
}

} // namespace egoscope
