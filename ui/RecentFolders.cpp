#include "ui/RecentFolders.h"

#include "app/QtPaths.h"
#include "ui/Workbench.h"

#include <QDir>
#include <QMenu>

namespace egoscope {

RecentFolders::RecentFolders(Workbench& bench, QMenu& menu) : m_bench(bench), m_menu(menu)
{
    show(bench.preferences.value("recent").toStringList());
    connect(&bench, &Workbench::runChanged, this, [this](bool isReload) {
        if (isReload)
            return;
        constexpr qsizetype most = 8;
        const Run& run = *m_bench.session.run();
        QStringList scenarios = m_bench.preferences.value("recent").toStringList();
        scenarios.removeIf([&run](const QString& path) { return toPath(path).parent_path() == run.folder(); });
        scenarios.prepend(toQString(run.scenarioPath));
        show(scenarios.mid(0, most));
    });
}

void RecentFolders::show(const QStringList& scenarios)
{
    m_bench.preferences.set("recent", scenarios);
    m_menu.clear();
    m_menu.setEnabled(!scenarios.isEmpty());
    for (const QString& path : scenarios)
        m_menu.addAction(shortened(QFileInfo(path).path()).replace('&', "&&"), this,
                         [this, path] { m_bench.session.open(toPath(path)); });
}

QString shortened(const QString& path)
{
    return path.startsWith(QDir::homePath() + '/') ? '~' + path.mid(QDir::homePath().size()) : path;
}

} // namespace egoscope
