#include "ui/export/ExportDialog.h"

#include "app/QtPaths.h"
#include "app/session/Snapshot.h"
#include "ui/export/Export.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QProgressDialog>
#include <QStatusTipEvent>

#include <thread>

namespace egoscope {
namespace {

/// Deletes itself when the export has ended.
class ExportProgress : public QProgressDialog {
public:
    ExportProgress(QWidget& window, const Shot& shot, const QString& path)
        : QProgressDialog("Exporting…", "Cancel", 0, 101, &window)
    {
        setWindowTitle("Export");
        // Frames take their colours from the theme as they are painted.
        auto* theme = window.findChild<QAction*>("light_theme");
        theme->setEnabled(false);
        connect(
            this, &QObject::destroyed, theme,
            [theme, &window] { theme->setEnabled(!window.findChild<QProgressDialog*>()); }, Qt::QueuedConnection);
        setMinimumDuration(300);
        connect(this, &QProgressDialog::canceled, this, [this] { m_worker.request_stop(); });
        m_worker = std::jthread([this, shot, path](const std::stop_token& stop) {
            const auto onAdvance = [this](double fraction) {
                QMetaObject::invokeMethod(this, [this, fraction] {
                    if (!m_worker.get_stop_token().stop_requested())
                        setValue(int(100 * fraction));
                });
            };
            const std::string error = errorOf([&] { exportShot(shot, toPath(path), {onAdvance, stop}); });
            QMetaObject::invokeMethod(this, [this, path, error] { finish(path, textOf(error)); });
        });
    }

private:
    void finish(const QString& path, const QString& error)
    {
        if (error.isEmpty()) {
            QStatusTipEvent tip("Wrote " + path);
            QCoreApplication::sendEvent(parent(), &tip);
        } else if (!m_worker.get_stop_token().stop_requested()) {
            auto* box = new QMessageBox(QMessageBox::Warning, "Export", error, QMessageBox::Ok, parentWidget());
            box->setTextFormat(Qt::PlainText);
            box->setAttribute(Qt::WA_DeleteOnClose);
            box->open();
        }
        deleteLater();
    }

    std::jthread m_worker;
};

} // namespace

void askAndExport(QWidget& window, const Shot& shot, const QStringList& formats)
{
    const Run& run = shot.stage.replay().run();
    auto* dialog = new QFileDialog(&window, "Export", toQString(run.folder()));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const QString& format : formats)
        filters << QString("%1 (*.%2)").arg(format.toUpper(), format);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(formats.front());
    dialog->selectFile(toQString((run.path().empty() ? run.scenarioPath : run.path()).stem()) + '.' + formats.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog, filters, formats](const QString& filter) {
        dialog->setDefaultSuffix(formats.value(filters.indexOf(filter)));
    });
    QObject::connect(dialog, &QFileDialog::fileSelected, &window,
                     [&window, shot](const QString& path) { new ExportProgress(window, shot, path); });
    dialog->open();
}

} // namespace egoscope
