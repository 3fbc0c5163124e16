#pragma once

#include "app/library/Download.h"

#include <QThreadPool>

#include <optional>

namespace egoscope {

/// Downloads the public collection on another thread.
class Downloader : public QObject {
    Q_OBJECT

public:
    /// Cancels the download and waits for it. Its finished files stay.
    ~Downloader() override;

    [[nodiscard]] bool isRunning() const { return m_running.has_value(); }

    /// Does nothing while one is running.
    void start(const DownloadRequest& request);
    void cancel();

signals:
    void advanced(int percent);

    /// The download has left this folder with something in it, even if it did not finish. `ended` follows.
    void filled(const std::filesystem::path& folder);
    void ended(const QString& outcome, bool hasFailed);

private:
    std::optional<std::stop_source> m_running;
    QThreadPool m_worker;
};

} // namespace egoscope
