#include "ui/library/LibraryDialogs.h"

#include "app/DataFolder.h"
#include "app/HomePath.h"
#include "ui/RecentFolders.h"
#include "ui/Workbench.h"
#include "ui/panels/TextLabel.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace egoscope {
namespace {

constexpr const char* downloadKey = "library/download";

void askForFolder(QWidget& parent, const QString& title, const std::function<void(const QString&)>& take)
{
    auto* dialog = new QFileDialog(&parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, take);
    dialog->open();
}

} // namespace

void askForLibraryFolder(QWidget& parent, Workbench& bench)
{
    askForFolder(parent, "Add a folder of scenarios",
                 [&bench](const QString& path) { bench.library.addFolder(typedPath(path)); });
}

void askToDownload(QWidget& parent, Workbench& bench)
{
    auto* dialog = new QDialog(&parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Download a collection");
    dialog->setMinimumWidth(38 * dialog->fontMetrics().height());

    const std::filesystem::path usual = dataFolder() / std::filesystem::path(publicCollection).filename();
    auto* folder = new QLineEdit(bench.preferences.value(downloadKey, shortened(toQString(usual))).toString());
    folder->setObjectName("download_folder");
    folder->setAccessibleName("Folder");
    auto* choose = new QPushButton("&Choose…");
    choose->setAutoDefault(false);
    auto* row = new QHBoxLayout;
    row->addWidget(folder);
    row->addWidget(choose);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* start = buttons->addButton("&Download", QDialogButtonBox::AcceptRole);
    start->setObjectName("start_download");

    auto* source = new TextLabel(QUrl(textOf(hubEndpoint())).toDisplayString().toStdString());
    source->setObjectName("download_source");

    auto* form = new QFormLayout(dialog);
    form->addRow("Collection", new TextLabel(publicCollection));
    form->addRow("From", source);
    form->addRow("Into", row);
    form->addRow(new TextLabel("582 CommonRoad scenarios. Only those that the folder "
                               "lacks are fetched, and no file of yours is replaced.",
                               QPalette::PlaceholderText));
    form->addRow(buttons);
    start->setDefault(true);

    QObject::connect(choose, &QPushButton::clicked, dialog, [dialog, folder] {
        askForFolder(*dialog, "Download into", [folder](const QString& path) { folder->setText(path); });
    });
    QObject::connect(folder, &QLineEdit::textChanged, start,
                     [start](const QString& text) { start->setEnabled(!text.trimmed().isEmpty()); });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [dialog, folder, &bench] {
        bench.preferences.set(downloadKey, folder->text());
        bench.downloader.start({hubEndpoint(), typedPath(folder->text())});
        dialog->accept();
    });
    dialog->resize(dialog->minimumWidth(), dialog->heightForWidth(dialog->minimumWidth()));
    dialog->open();
}

} // namespace egoscope
