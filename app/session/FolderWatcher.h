#pragma once

#include <QDeadlineTimer>
#include <QFileSystemWatcher>
#include <QThread>
#include <QTimer>

#include <filesystem>
#include <set>

namespace egoscope {

/// Reports that something may have changed at the top level of some folders, which need not exist yet.
class FolderWatcher : public QObject {
    Q_OBJECT

public:
    FolderWatcher();
    ~FolderWatcher() override;

    /// Takes absolute paths. Other folders than before are reported once, as they may have changed unwatched.
    void watch(std::set<std::filesystem::path> folders);

signals:
    /// Once for a burst of writes. Whatever is written after it is reported again.
    void stirred();

private:
    void awaitQuiet();
    void startWatcher();
    void report();

    std::set<std::filesystem::path> m_folders;
    QThread m_thread;                        ///< Watching thousands of files takes long to set up.
    QFileSystemWatcher* m_watcher = nullptr; ///< It lives on `m_thread`, from the first report.
    bool m_isRenewing = false;
    QTimer m_quiet;
    QDeadlineTimer m_patience;
};

} // namespace egoscope
