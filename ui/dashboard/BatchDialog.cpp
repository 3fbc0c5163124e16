#include "ui/dashboard/BatchDialog.h"

#include "app/ErrorOf.h"
#include "app/HomePath.h"
#include "app/QtPaths.h"
#include "app/WeightsFile.h"
#include "app/batch/JobList.h"
#include "app/folder/RunSlot.h"
#include "app/runner/Attempt.h"
#include "app/runner/Registry.h"
#include "ui/RecentFolders.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/panels/Controls.h"
#include "ui/panels/PlannerBox.h"
#include "ui/panels/PlannerDialogs.h"
#include "ui/panels/TextLabel.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

constexpr const char* scenariosKey = "batch/scenarios";
constexpr const char* parentKey = "batch/parent";

class BatchDialog : public QDialog {
public:
    BatchDialog(QWidget& parent, Workbench& bench, const BatchRequest& draft)
        : QDialog(&parent), m_bench(bench), m_draft(draft.planners.front()), m_form(new QFormLayout(this))
    {
        setWindowTitle(draft.folder.empty() ? "New batch" : "Resume the batch");
        setMinimumWidth(44 * fontMetrics().height());
        addScenarios(draft.paths);
        addPlanner(draft.timeLimit);
        addFolder(draft.folder);
        m_error->setObjectName("refusal");
        m_error->setColour(theme::colourOf(Status::Fail));
        m_error->setMinimumHeight(2 * fontMetrics().lineSpacing());
        m_form->addRow(m_error);
        addButtons();
        showPlanner();
        resize(minimumWidth(), heightForWidth(minimumWidth()));
    }

    void reject() override
    {
        if (!m_start->isEnabled())
            m_bench.launcher.cancel();
        QDialog::reject();
    }

private:
    QPushButton* makeBrowser(const QString& text, QFileDialog::FileMode mode, const std::function<void(QString)>& take)
    {
        auto* button = new QPushButton(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, mode, take] {
            auto* dialog = new QFileDialog(this);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->setFileMode(mode);
            connect(dialog, &QFileDialog::filesSelected, this,
                    [take](const QStringList& paths) { take(paths.join('\n')); });
            dialog->open();
        });
        return button;
    }

    void addScenarios(const std::vector<fs::path>& paths)
    {
        m_scenarios->setObjectName("batch_scenarios");
        m_scenarios->setAccessibleName("Scenarios");
        m_scenarios->setPlaceholderText("Folders, scenarios or lists of them, one a line");
        m_scenarios->setTabChangesFocus(true);
        m_scenarios->setLineWrapMode(QPlainTextEdit::NoWrap);
        m_scenarios->setFixedHeight(5 * fontMetrics().height());
        if (paths.empty())
            m_scenarios->setPlainText(m_bench.preferences.value(scenariosKey).toString());
        for (const fs::path& path : paths)
            m_scenarios->appendPlainText(shortened(toQString(path)));
        const auto add = [this](const QString& lines) { m_scenarios->appendPlainText(lines); };
        m_scenarios->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        auto* grid = new QGridLayout;
        grid->addWidget(m_scenarios, 0, 0, 3, 1);
        grid->addWidget(makeBrowser("Add &Folder…", QFileDialog::Directory, add), 0, 1);
        grid->addWidget(makeBrowser("Add F&iles…", QFileDialog::ExistingFiles, add), 1, 1);
        m_form->addRow("Scenarios", grid);
    }

    void addPlanner(double timeLimit)
    {
        m_planner->setObjectName("batch_planner");
        if (m_draft.outside)
            m_planner->reload(m_draft.outside->source.parent_path());
        else
            m_planner->reload(m_bench.session.run() ? m_bench.session.run()->folder() : "");
        m_planner->setCurrentText(textOf(m_draft.name) + " (this folder)");
        if (!m_draft.outside || m_draft.outside->source == userRegistryPath())
            m_planner->setCurrentText(textOf(m_draft.name));
        for (int type = 1; type <= int(VehicleType::Truck); ++type)
            m_vehicle->addItem(textOf(vehicleOf(VehicleType(type)).name));
        m_vehicle->setCurrentIndex(int(m_draft.settings.vehicle) - 1);
        m_prediction->setCurrentIndex(int(m_draft.settings.prediction));
        m_timeLimit->setDecimals(1);
        m_timeLimit->setRange(0, OutsidePlanner::longestTimeLimit);
        m_timeLimit->setSuffix(" s a scenario");
        m_timeLimit->setValue(timeLimit);
        m_form->addRow("&Planner", m_planner);
        m_form->addRow("&Vehicle", m_vehicle);
        m_form->addRow("P&rediction", m_prediction);
        m_form->addRow("&Weights", m_weights);
        m_form->addRow("&Time limit", m_timeLimit);
        connect(m_planner, &QComboBox::activated, this, &BatchDialog::showPlanner);
    }

    void addFolder(const fs::path& folder)
    {
        m_folder->setObjectName("batch_folder");
        m_folder->setAccessibleName("Output folder");
        m_folder->setText(shortened(toQString(folder)));
        auto* row = new QHBoxLayout;
        row->addWidget(m_folder);
        row->addWidget(
            makeBrowser("&Choose…", QFileDialog::Directory, [this](const QString& path) { m_folder->setText(path); }));
        m_form->addRow("Output folder", row);
        auto* hint = new TextLabel("A folder that holds the same batch is resumed, and its rows are kept.",
                                   QPalette::PlaceholderText);
        hint->setWordWrap(false);
        hint->setFont(theme::font(0.85));
        m_form->addRow("", hint);
    }

    void addButtons()
    {
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        m_start = buttons->addButton("&Start", QDialogButtonBox::AcceptRole);
        m_start->setObjectName("start");
        m_form->addRow(buttons);
        m_start->setDefault(true);
        connect(buttons, &QDialogButtonBox::rejected, this, &BatchDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this,
                [this] { m_error->setText(textOf(errorOf([this] { start(); }))); });
        connect(&m_bench.launcher, &BatchLauncher::started, this, &QDialog::accept);
        connect(&m_bench.launcher, &BatchLauncher::refused, this, [this](const QString& reason) {
            m_error->setText(reason);
            m_start->setEnabled(true);
        });
    }

    /// Those that the chosen planner has unless a preset is chosen.
    [[nodiscard]] NamedValues ownWeights() const
    {
        const OutsidePlanner* outside = m_planner->outside();
        if (!outside)
            return bundledPlanners()[m_planner->currentIndex()].usesSettings ? m_draft.settings.weights.named()
                                                                             : NamedValues();
        const bool isDrafted =
            m_draft.outside && m_draft.name == outside->name && m_draft.outside->source == outside->source;
        return weightsOf(isDrafted ? *m_draft.outside : *outside);
    }

    void showPlanner()
    {
        const OutsidePlanner* outside = m_planner->outside();
        NamedValues own;
        m_error->setText(
            (m_planner->errors() + QStringList(textOf(errorOf([&] { own = ownWeights(); })))).join('\n').trimmed());
        NamedValues changed = own;
        m_weights->clear();
        m_weights->addItems(textsOf(presetNames()));
        m_weights->setEnabled(applyPreset(presetNames().front(), changed));
        const auto preset = std::ranges::find_if(
            presetNames(), [&](std::string_view name) { return applyPreset(name, changed) && changed == own; });
        if (preset == presetNames().end())
            m_weights->addItem(own.empty() ? "none" : "as they are set");
        m_weights->setCurrentIndex(int(preset - presetNames().begin()));
        m_vehicle->setEnabled(!outside);
        m_prediction->setEnabled(!outside && !own.empty());
        m_timeLimit->setSpecialValueText(outside ? "its own" : "none");

        if (!m_folder->text().isEmpty() && m_folder->text() != m_offeredFolder)
            return;
        const fs::path parent = typedPath(m_bench.preferences.value(parentKey, "~/egoscope-batches").toString());
        const std::string name = plainName(outside ? outside->name : m_planner->currentText().toStdString());
        int number = 1;
        while (isPresent(parent / (name + '-' + std::to_string(number))))
            ++number;
        m_folder->setText(m_offeredFolder = shortened(toQString(parent / (name + '-' + std::to_string(number)))));
    }

    [[nodiscard]] PlannerChoice planner() const
    {
        NamedValues weights = ownWeights();
        if (const auto preset = std::size_t(m_weights->currentIndex()); preset < presetNames().size())
            applyPreset(presetNames()[preset], weights);
        if (const OutsidePlanner* outside = m_planner->outside()) {
            PlannerChoice choice{.name = outside->name, .outside = *outside};
            choice.outside->changedWeights = changesBetween(weightsOf(*outside), weights);
            return choice;
        }
        PlannerChoice choice{m_planner->currentText().toStdString(),
                             {.vehicle = VehicleType(m_vehicle->currentIndex() + 1),
                              .prediction = Prediction(m_prediction->currentIndex())}};
        for (std::size_t i = 0; i < weights.size(); ++i)
            choice.settings.weights.set(CostKind(i), weights[i].second);
        return choice;
    }

    void start()
    {
        BatchRequest request{
            .folder = typedPath(m_folder->text()), .planners = {planner()}, .timeLimit = m_timeLimit->value()};
        for (const QString& line : m_scenarios->toPlainText().split('\n'))
            if (!line.trimmed().isEmpty())
                request.paths.push_back(typedPath(line));
        if (request.paths.empty())
            throw InputError({.problem = "there are no scenarios", .remedy = "add a folder, files or a list"});
        if (m_folder->text().trimmed().isEmpty())
            throw InputError({.problem = "there is no output folder", .remedy = "name one"});

        const auto launch = [this, request] {
            m_bench.preferences.set(scenariosKey, m_scenarios->toPlainText());
            m_bench.preferences.set(parentKey, toQString(request.folder.parent_path()));
            m_start->setEnabled(false);
            m_bench.launcher.start(request);
        };
        if (const std::optional<OutsidePlanner>& outside = request.planners.front().outside)
            whenApproved(*this, m_bench.preferences, *outside, launch);
        else
            launch();
    }

    Workbench& m_bench;
    PlannerChoice m_draft;
    QString m_offeredFolder; ///< It follows the planner until the user changes it.
    QFormLayout* m_form;
    QPlainTextEdit* m_scenarios = new QPlainTextEdit;
    PlannerBox* m_planner = new PlannerBox;
    QComboBox* m_vehicle = makeChoice("Vehicle");
    QComboBox* m_prediction = makeChoice("Prediction", textsOf(predictionNames));
    QComboBox* m_weights = makeChoice("Weights");
    QDoubleSpinBox* m_timeLimit = new QDoubleSpinBox;
    QLineEdit* m_folder = new QLineEdit;
    TextLabel* m_error = new TextLabel;
    QPushButton* m_start = nullptr;
};

} // namespace

void askForBatch(QWidget& parent, Workbench& bench, const BatchRequest& draft)
{
    auto* dialog = new BatchDialog(parent, bench, draft);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace egoscope
