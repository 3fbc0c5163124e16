#include "ui/create/CreateDialog.h"

#include "app/ErrorOf.h"
#include "app/ScenarioFolder.h"
#include "app/batch/JobList.h"
#include "ui/RecentFolders.h"
#include "ui/Workbench.h"
#include "ui/create/Preview.h"
#include "ui/library/WorkBar.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMainWindow>
#include <QPushButton>
#include <QScreen>

namespace egoscope {

CreateDialog::CreateDialog(QMainWindow& window, Workbench& bench, const QString& title, const QString& verb)
    : QDialog(&window), m_window(window), m_bench(bench), m_form(new QFormLayout), m_preview(new Preview),
      m_bar(new WorkBar("progress"))
{
    const int line = fontMetrics().height();
    setWindowTitle(title);
    resize(QSize(68 * line, 36 * line).boundedTo(screen()->availableSize() * 0.95));
    auto* side = new QWidget;
    side->setLayout(m_form);
    side->setFixedWidth(26 * line);
    m_form->setContentsMargins(0, 0, 6, 0);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_create = buttons->addButton(verb, QDialogButtonBox::AcceptRole);
    m_create->setObjectName("create");
    buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false); // It has the focus while the other is disabled.

    auto* grid = new QGridLayout(this);
    grid->addWidget(side, 0, 0);
    grid->addWidget(m_preview, 0, 1);
    grid->addWidget(m_bar, 1, 0, 1, 2);
    grid->addWidget(buttons, 2, 0, 1, 2);
    grid->setRowStretch(0, 1);
    m_create->setDefault(true);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] { attempt([this] { create(); }); });
    connect(&m_errand, &Errand::said, this, [this](const QString& text) {
        m_doing = text;
        m_bar->showProgress(m_doing, {}, true);
    });
    connect(&m_errand, &Errand::advanced, this, [this](int percent) {
        m_bar->showProgress(m_doing, percent > 0 ? std::optional(percent) : std::nullopt, true);
    });
    connect(&m_errand, &Errand::ended, this, [this](const QString& error) {
        m_bar->showOutcome(error, true);
        showReadiness();
    });
    connect(m_bar, &WorkBar::closed, &m_errand, &Errand::abandon);
}

/// Deleting it would wait for work that has not seen the cancellation yet, so that comes after it.
void CreateDialog::done(int result)
{
    QDialog::done(result);
    m_errand.disconnect(this);
    m_errand.start([this](const Progress&) { return [this] { deleteLater(); }; });
}

void CreateDialog::showReadiness()
{
    m_create->setEnabled(isReady());
}

void CreateDialog::setVerb(const QString& verb)
{
    m_create->setText(verb);
}

void CreateDialog::addOutput()
{
    m_output = new QLineEdit;
    m_output->setObjectName("output");
    m_output->setAccessibleName("Save as");
    auto* row = new QHBoxLayout;
    row->addWidget(m_output);
    row->addWidget(makeBrowser("Scenarios (*.xml)", true, [this](const QString& path) { m_output->setText(path); }));
    m_form->addRow("Save as", row);
}

void CreateDialog::offerOutput(const std::filesystem::path& source)
{
    if (m_output->text() != m_offered)
        return;
    m_offered = shortened(toQString(freeScenarioPath(plainName(source.stem().string()))));
    m_output->setText(m_offered);
}

std::filesystem::path CreateDialog::output() const
{
    if (m_output->text().trimmed().isEmpty())
        throw InputError({.problem = "there is no file to save it as", .remedy = "name one"});
    std::filesystem::path path = typedPath(m_output->text());
    return path.extension() == ".xml" ? path : path += ".xml";
}

QPushButton* CreateDialog::makeBrowser(const QString& filter, bool isForSaving,
                                       const std::function<void(const QString&)>& take)
{
    auto* button = new QPushButton("Choose…");
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, filter, isForSaving, take] {
        auto* dialog = new QFileDialog(this, {}, isForSaving ? withHome(m_output->text()) : QString(), filter);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setAcceptMode(isForSaving ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
        dialog->setFileMode(isForSaving ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
        connect(dialog, &QFileDialog::fileSelected, this, take);
        dialog->open();
    });
    return button;
}

void CreateDialog::start(const QString& doing, Errand::Work work)
{
    m_errand.start(std::move(work));
    m_doing = doing;
    if (!doing.isEmpty())
        m_bar->showProgress(doing, {}, true);
    showReadiness();
}

void CreateDialog::attempt(const std::function<void()>& action)
{
    if (const std::string error = errorOf(action); !error.empty())
        m_bar->showOutcome(textOf(error), true);
}

void CreateDialog::finish(const std::filesystem::path& scenario)
{
    accept();
    m_bench.openNew(scenario);
}

} // namespace egoscope
