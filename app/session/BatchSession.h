#pragma once

#include <QThreadPool>
#include <QTimer>

#include <filesystem>
#include <memory>

namespace egoscope {

struct BatchView;

/// The open batch, and what it is compared with. It reads on other threads, and follows the batch as its rows arrive.
/// Bad input never takes the last good view away.
class BatchSession : public QObject {
    Q_OBJECT

public:
    BatchSession();
    ~BatchSession() override;

    /// Null until a batch has been opened.
    [[nodiscard]] std::shared_ptr<const BatchView> view() const { return m_shown.view; }

    /// Whether its rows are not all there: it is running, or was stopped.
    [[nodiscard]] bool isUnfinished() const;

    /// A batch's folder, or one of its tables.
    void open(const std::filesystem::path& target);

    /// `baseline` is the side before, and may be the open batch. `planners` are none, or one for each side. These three
    /// need an open batch.
    void compareWith(const std::filesystem::path& baseline, const std::vector<std::string>& planners = {});
    void swapSides();
    void stopComparing();

    /// Reads the batch again if its files have changed. It does so by itself every second.
    void refresh();

signals:
    /// `isReload` says that only its rows have changed.
    void viewChanged(bool isReload);
    void errorChanged(const QString& error);

private:
    struct Query {
        std::filesystem::path folder;
        std::filesystem::path baseline;
        std::vector<std::string> planners;
    };

    struct Reading {
        Query query;
        std::shared_ptr<const BatchView> view;
        std::map<std::filesystem::path, std::string> stamps; ///< Of each folder's files, just before they were read.
    };

    [[nodiscard]] static Reading attempt(Query query, const Reading& shown, bool isReload);
    void read(const Query& query, bool isReload);
    void finishReading(const Reading& reading, const QString& error, bool isReload);

    Reading m_shown;
    std::uint64_t m_newestTicket = 0;
    bool m_isReading = false;
    bool m_isRefreshDue = false;
    int m_failedRefreshes = 0;
    QTimer m_pace;
    QThreadPool m_workers;
};

} // namespace egoscope
