#include "ui/RecentFolders.h"

#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/session/BatchView.h"
#include "ui/Workbench.h"

#include <QDir>
#include <QMenu>

namespace egoscope {

RecentFolders::RecentFolders(Workbench& bench, QMenu& menu) : m_bench(bench), m_menu(menu)
{
    show(bench.preferences.value("recent").toStringList());
    connect(&bench, &Workbench::runChanged, this, [this](bool isReload) {
        // A batch's rows would soon push it off the list.
        if (!isReload && !m_bench.isRunFromBatch() && !m_bench.edits.isUnnamed())
            add(m_bench.session.run()->scenarioPath);
    });
    connect(&bench.edits, &EditSession::saved, this, &RecentFolders::add);
    connect(&bench.batches, &BatchSession::viewChanged, this, [this](bool isReload) {
        if (!isReload)
            add(m_bench.batches.view()->batch->folder / batchRecordName);
    });
}

void RecentFolders::add(const std::filesystem::path& file)
{
    constexpr qsizetype most = 8;
    QStringList files = m_bench.preferences.value("recent").toStringList();
    files.removeIf([&file](const QString& path) { return toPath(path).parent_path() == file.parent_path(); });
    files.prepend(toQString(file));
    show(files.mid(0, most));
}

void RecentFolders::show(const QStringList& scenarios)
{
    m_bench.preferences.set("recent", scenarios);
    m_menu.clear();
    m_menu.setEnabled(!scenarios.isEmpty());
    for (const QString& path : scenarios)
        m_menu.addAction(shortened(QFileInfo(path).path()).replace('&', "&&"), this,
                         [this, path] { m_bench.open(toPath(path)); });
}

QString shortened(const QString& path)
{
    return path.startsWith(QDir::homePath() + '/') ? '~' + path.mid(QDir::homePath().size()) : path;
}

} // namespace egoscope
