#include "ui/panels/PlannerDialogs.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "app/runner/Attempt.h"
#include "app/runner/CommandText.h"
#include "app/runner/Process.h"
#include "app/runner/Registry.h"
#include "model/io/Fingerprint.h"
#include "ui/Preferences.h"
#include "ui/Theme.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

class PlannerDialog : public QDialog {
public:
    PlannerDialog(QWidget& parent, const OutsidePlanner& planner, std::function<void(const std::string&)> whenStored)
        : QDialog(&parent), m_oldName(planner.name), m_whenStored(std::move(whenStored)), m_form(new QFormLayout(this))
    {
        setWindowTitle(m_oldName.empty() ? "Add a planner" : "Edit the planner");
        setMinimumWidth(40 * fontMetrics().height());
        m_name = addText("Name", planner.name, "my-planner");
        m_command = addText("Command", joinCommand(planner.command), "python3 plan.py {scenario} {out}");
        m_form->addRow("", m_hint);
        m_folder = addPath("Working folder", planner.folder, QFileDialog::Directory);
        m_weights = addPath("Weights file", planner.weightsFile, QFileDialog::ExistingFile);
        addSettings(planner);
        m_logFolder = addPath("Log folder", planner.logFolder, QFileDialog::Directory);
        m_scenarioFolder = addPath("Scenario folder", planner.scenarioFolder, QFileDialog::Directory);
        m_error->setObjectName("error");
        m_error->setColour(theme::colourOf(Status::Fail));
        m_form->addRow(m_error);
        addButtons();
        connect(m_contract, &QComboBox::currentIndexChanged, this, &PlannerDialog::showContract);
        showContract();
        resize(minimumWidth(), heightForWidth(minimumWidth()));
    }

private:
    QLineEdit* addText(const QString& label, const std::string& text, const QString& example)
    {
        auto* edit = new QLineEdit(textOf(text));
        edit->setObjectName(label.toLower());
        edit->setPlaceholderText(example);
        m_form->addRow(label, edit);
        return edit;
    }

    QLineEdit* addPath(const QString& label, const fs::path& path, QFileDialog::FileMode mode)
    {
        QLineEdit* edit = addText(label, path, "optional");
        QAction* browse = edit->addAction(theme::icon("open"), QLineEdit::TrailingPosition);
        browse->setToolTip("Browse");
        connect(browse, &QAction::triggered, this, [this, edit, label, mode] {
            auto* dialog = new QFileDialog(this, label, edit->text().isEmpty() ? m_folder->text() : edit->text());
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->setFileMode(mode);
            connect(dialog, &QFileDialog::fileSelected, edit, &QLineEdit::setText);
            dialog->open();
        });
        return edit;
    }

    void addSettings(const OutsidePlanner& planner)
    {
        for (const auto& [name, value] : planner.environment)
            m_environment->appendPlainText(textOf(name) + '=' + textOf(value));
        m_environment->setObjectName("environment");
        m_environment->setPlaceholderText("NAME=VALUE, one a line");
        m_environment->setTabChangesFocus(true);
        m_environment->setMaximumHeight(5 * fontMetrics().height());
        m_timeLimit->setDecimals(1);
        m_timeLimit->setRange(0.1, OutsidePlanner::longestTimeLimit);
        m_timeLimit->setSuffix(" s");
        m_timeLimit->setValue(planner.timeLimit);
        m_contract->setCurrentIndex(int(planner.contract));
        m_form->addRow("Environment", m_environment);
        m_form->addRow("Time limit", m_timeLimit);
        m_form->addRow("Contract", m_contract);
        m_hint->setFont(theme::font(0.85));
    }

    void addButtons()
    {
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
        m_form->addRow(buttons);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(buttons, &QDialogButtonBox::accepted, this, [this] { store([this] { return typed(); }); });
        if (m_oldName.empty())
            return;
        connect(buttons->addButton("&Remove", QDialogButtonBox::ResetRole), &QPushButton::clicked, this, [this] {
            auto* question = new QMessageBox(QMessageBox::Question, "Remove the planner",
                                             "Remove this planner from the list? Its files and its runs stay.",
                                             QMessageBox::Yes | QMessageBox::Cancel, this);
            question->setAttribute(Qt::WA_DeleteOnClose);
            connect(question->button(QMessageBox::Yes), &QPushButton::clicked, this,
                    [this] { store([] { return std::nullopt; }); });
            question->open();
        });
    }

    void showContract()
    {
        const bool isForge = Contract(m_contract->currentIndex()) == Contract::PlannerForge;
        m_form->setRowVisible(m_logFolder, isForge);
        m_form->setRowVisible(m_scenarioFolder, isForge);
        m_logFolder->setPlaceholderText("where it writes score_overview.csv");
        m_hint->setText(isForge
                            ? "--input-file and the scenario are added to it. No shell is used."
                            : "{scenario} is the scenario, {out} a folder for the solution, and {weights} a copy of "
                              "the weights file. No shell is used.");
    }

    /// A relative path starts at the working folder, and that at the home folder.
    fs::path pathIn(const QLineEdit* edit) const
    {
        const QString text = edit->text().trimmed();
        const fs::path home = toPath(QDir::homePath());
        if (text == "~" || text.startsWith("~/") || edit == m_folder)
            return home / toPath(text.startsWith('~') ? text.mid(2) : text);
        return text.isEmpty() || edit->isHidden() ? fs::path() : pathIn(m_folder) / toPath(text);
    }

    OutsidePlanner typed() const
    {
        OutsidePlanner planner{.name = m_name->text().trimmed().toStdString(),
                               .contract = Contract(m_contract->currentIndex()),
                               .command = splitCommand(m_command->text().toStdString()),
                               .folder = pathIn(m_folder),
                               .timeLimit = m_timeLimit->value(),
                               .weightsFile = pathIn(m_weights),
                               .logFolder = pathIn(m_logFolder),
                               .scenarioFolder = pathIn(m_scenarioFolder)};
        for (const QString& line : m_environment->toPlainText().split('\n')) {
            if (line.contains('='))
                planner.environment[line.section('=', 0, 0).trimmed().toStdString()] =
                    line.section('=', 1).toStdString();
            else if (!line.trimmed().isEmpty())
                throw InputError(
                    {.problem = inQuotes(line.toStdString()) + " has no value", .remedy = "write NAME=VALUE"});
        }
        planner = asRegistered(planner, {});
        std::ignore = programOf(planner);
        std::ignore = weightsOf(planner);
        return planner;
    }

    void store(const std::function<std::optional<OutsidePlanner>()>& wanted)
    {
        std::optional<OutsidePlanner> planner;
        m_error->setText(textOf(errorOf([&] { storePlanner(userRegistryPath(), m_oldName, planner = wanted()); })));
        if (!m_error->text().isEmpty())
            return;
        accept();
        m_whenStored(planner ? planner->name : "");
    }

    std::string m_oldName;
    std::function<void(const std::string&)> m_whenStored;
    QFormLayout* m_form;
    QLineEdit* m_name;
    QLineEdit* m_command;
    QLineEdit* m_folder;
    QLineEdit* m_weights;
    QLineEdit* m_logFolder;
    QLineEdit* m_scenarioFolder;
    QPlainTextEdit* m_environment = new QPlainTextEdit;
    QDoubleSpinBox* m_timeLimit = new QDoubleSpinBox;
    QComboBox* m_contract = makeChoice("Contract", {"egoscope", "PlannerForge"});
    TextLabel* m_hint = new TextLabel({}, QPalette::PlaceholderText);
    TextLabel* m_error = new TextLabel;
};

} // namespace

void askForPlanner(QWidget& parent, const std::optional<OutsidePlanner>& known,
                   const std::function<void(const std::string&)>& whenStored)
{
    auto* dialog = new PlannerDialog(parent, known.value_or(OutsidePlanner()), whenStored);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void whenApproved(QWidget& parent, Preferences& preferences, const OutsidePlanner& planner,
                  const std::function<void()>& run)
{
    const std::string registration = registrationOf(planner);
    const QString key = "approved/" + textOf(fingerprintOf(planner.source.string() + '\n' + registration)).right(64);
    if (planner.source == userRegistryPath() || preferences.value(key).toBool()) {
        run();
        return;
    }

    auto* dialog = new QDialog(&parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Run this folder's command?");
    dialog->setMinimumWidth(40 * parent.fontMetrics().height());
    auto* entry = new QPlainTextEdit(textOf(registration));
    entry->setObjectName("registration");
    entry->setReadOnly(true);
    entry->setFont(theme::fixedFont());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("&Approve and Run", QDialogButtonBox::AcceptRole)->setAutoDefault(false);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(new TextLabel(fmt::format(
        "This comes from {}. It would run with all your rights, as would any script that it names. Approve it only if "
        "you trust whoever can write to that folder.",
        planner.source.string())));
    layout->addWidget(entry);
    layout->addWidget(buttons);
    buttons->button(QDialogButtonBox::Cancel)->setDefault(true);
    buttons->button(QDialogButtonBox::Cancel)->setFocus();
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, &parent, [&preferences, key, run] {
        preferences.set(key, true);
        run();
    });
    dialog->open();
}

} // namespace egoscope
