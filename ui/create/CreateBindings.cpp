#include "ui/create/CreateBindings.h"

#include "app/QtPaths.h"
#include "ui/Commands.h"
#include "ui/Workbench.h"
#include "ui/map/MapView.h"

#include <QAction>
#include <QCoreApplication>
#include <QFileDialog>
#include <QMainWindow>

namespace egoscope {

void bindCreateCommands(const Commands& commands, Workbench& bench, MapView& map, QMainWindow& window)
{
    QObject::connect(commands.newScenario, &QAction::triggered, &window, [&] { askToDraw(window, bench); });
    QObject::connect(commands.generate, &QAction::triggered, &window,
                     [&] { askToGenerate(window, bench, commands, {}); });
    QObject::connect(commands.importFile, &QAction::triggered, &window, [&] {
        auto* dialog = new QFileDialog(&window, "Import a scenario or a road", {},
                                       "OpenSCENARIO and OpenDRIVE (*.xosc *.xodr);;All files (*)");
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setFileMode(QFileDialog::ExistingFile);
        QObject::connect(dialog, &QFileDialog::fileSelected, &window,
                         [&](const QString& path) { askToImport(window, bench, toPath(path)); });
        dialog->open();
    });

    // Later, since the window may not be shown yet, or be in the middle of a drop.
    QObject::connect(
        &bench, &Workbench::conversionAsked, &window,
        [&](const QString& path) {
            if (path.endsWith(".osm"))
                askToGenerate(window, bench, commands, toPath(path));
            else
                askToImport(window, bench, toPath(path));
        },
        Qt::QueuedConnection);

    // Later too, when the panels have taken their room.
    QObject::connect(
        &bench, &Workbench::openedNew, &window,
        [&] {
            if (!bench.edits.sketch())
                return;
            commands.editMode->setChecked(true);
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
            map.fitMap();
        },
        Qt::QueuedConnection);
}

} // namespace egoscope
