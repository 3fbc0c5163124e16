#pragma once

#include "app/library/Find.h"

#include <QThreadPool>
#include <QTimer>

namespace egoscope {

/// The user's folders of scenarios and one search in them. It indexes and searches on other threads, drops what is
/// superseded, and touches the disk only while it is in use.
class LibrarySession : public QObject {
    Q_OBJECT

public:
    LibrarySession();

    /// Cancels its work and waits for it.
    ~LibrarySession() override;

    [[nodiscard]] const std::vector<std::filesystem::path>& folders() const { return m_folders; }

    /// Takes an absolute path. For one that it has already, it only looks for changes.
    void addFolder(const std::filesystem::path& folder);
    void removeFolder(const std::filesystem::path& folder);

    /// While it is, the index is brought up to date and follows the disk.
    void setInUse(bool isInUse);

    void find(const FindRequest& request);
    [[nodiscard]] const FindRequest& request() const { return m_request; }

    /// Of the last search that worked; null until the folders have been indexed.
    [[nodiscard]] std::shared_ptr<const FindResult> result() const { return m_result; }

    /// Why the last search did not work; empty if it did.
    [[nodiscard]] QString error() const { return m_error; }

    /// Stores the matches of the newest request for a batch. `listed` or `listingFailed` follows, if there are any.
    void listMatches();

signals:
    void foldersChanged();

    /// Only while files have to be read. It ends with 100.
    void indexingAdvanced(int percent);

    /// `isRefresh` says that the request is the same as before, and only the index is not.
    void searched(bool isRefresh);

    void listed(const std::filesystem::path& list);
    void listingFailed(const QString& error);

private:
    void lookAtDisk();
    void search();

    std::vector<std::filesystem::path> m_folders;
    bool m_isInUse = false;
    std::stop_source m_looking;
    QTimer m_pause;
    std::optional<std::size_t> m_stamp; ///< Of the folders, just before `m_index` was made.
    std::shared_ptr<const Index> m_index;

    FindRequest m_request;
    FindRequest m_answered;
    std::atomic<std::uint64_t> m_newestTicket = 0;
    std::shared_ptr<const FindResult> m_result;
    QString m_error;

    QThreadPool m_indexer;
    QThreadPool m_searcher;
};

} // namespace egoscope
