#include "app/session/FolderWatcher.h"

#include "app/QtPaths.h"
#include "model/io/FileKind.h"

#include <QDir>

namespace egoscope {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace {

constexpr auto quietTime = 60ms;

/// A file that is written without a pause must not hold back the report for longer than this.
constexpr auto longestWait = 500ms;

/// A planner's log is not, and so does not hold the report back.
bool mayBeOfRun(const QFileInfo& file)
{
    return file.suffix() == "xml" || file.suffix() == "json" || file.size() == 0 || sniffFile(toPath(file.filePath()));
}

/// The folder sees files come and go, each file sees writes in place, and the nearest folder above that exists sees
/// the folder itself come and go.
QStringList pathsToWatch(const fs::path& folder)
{
    std::error_code ignored;
    fs::path above = folder.parent_path();
    while (above.has_relative_path() && !fs::is_directory(above, ignored))
        above = above.parent_path();

    QStringList paths{toQString(above)};
    if (const QDir entries(toQString(folder)); entries.exists()) {
        paths << entries.path();
        for (const QFileInfo& file : entries.entryInfoList(QDir::Files, QDir::Unsorted))
            if (mayBeOfRun(file))
                paths << file.filePath();
    }
    return paths;
}

} // namespace

FolderWatcher::FolderWatcher()
{
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(quietTime);
    connect(&m_quiet, &QTimer::timeout, this, &FolderWatcher::report);
}

FolderWatcher::~FolderWatcher()
{
    m_thread.quit();
    m_thread.wait();
}

void FolderWatcher::watch(std::set<fs::path> folders)
{
    if (folders == m_folders)
        return;
    m_folders = std::move(folders);
    awaitQuiet();
}

void FolderWatcher::awaitQuiet()
{
    if (!m_quiet.isActive())
        m_patience.setRemainingTime(longestWait);
    if (!m_patience.hasExpired())
        m_quiet.start();
}

void FolderWatcher::startWatcher()
{
    m_watcher = new QFileSystemWatcher;
    m_watcher->moveToThread(&m_thread);
    connect(m_watcher, &QFileSystemWatcher::directoryChanged, this, &FolderWatcher::awaitQuiet);
    connect(m_watcher, &QFileSystemWatcher::fileChanged, this, &FolderWatcher::awaitQuiet);
    connect(&m_thread, &QThread::finished, m_watcher, &QObject::deleteLater);
    m_thread.start();
}

void FolderWatcher::report()
{
    if (std::exchange(m_isRenewing, true)) {
        m_quiet.start();
        return;
    }
    if (!m_watcher)
        startWatcher();
    QMetaObject::invokeMethod(m_watcher, [this, folders = m_folders] {
        // A watch follows the file and not its name, so after a replacement it has to be set again.
        if (const QStringList watched = m_watcher->files() + m_watcher->directories(); !watched.isEmpty())
            m_watcher->removePaths(watched);
        for (const fs::path& folder : folders)
            m_watcher->addPaths(pathsToWatch(folder));
        QMetaObject::invokeMethod(this, [this] {
            m_isRenewing = false;
            emit stirred();
        });
    });
}

} // namespace egoscope
