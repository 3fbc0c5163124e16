#pragma once

#include "app/batch/Batch.h"

#include <QThreadPool>
#include <QTimer>

#include <mutex>

namespace egoscope {

/// Runs one batch at a time on other threads.
class BatchLauncher : public QObject {
    Q_OBJECT

public:
    BatchLauncher();

    /// Cancels the batch and waits for it. Its finished rows stay.
    ~BatchLauncher() override;

    [[nodiscard]] bool isRunning() const { return m_running.has_value(); }
    [[nodiscard]] bool isCancelling() const { return m_running && m_running->stop_requested(); }

    /// The last that was not refused. Starting it again resumes it.
    [[nodiscard]] const BatchRequest& request() const { return m_request; }
    [[nodiscard]] BatchStatus status() const;

    /// Does nothing while one is running.
    void start(const BatchRequest& request);
    void cancel();

signals:
    /// Whether it is running or cancelling, or its status. The last at most a few times a second.
    void changed();

    /// A start ends in `refused`, with nothing written, or in `started` and later `ended`.
    void refused(const QString& reason);
    void started();

    /// `error` is empty for a batch that has finished or was cancelled.
    void ended(const QString& error, const QStringList& notices);

private:
    void run(const BatchRequest& request, const std::stop_token& stop);

    BatchRequest m_request;
    std::optional<std::stop_source> m_running;
    mutable std::mutex m_statusGuard;
    BatchStatus m_status;
    QTimer m_pace;
    QThreadPool m_worker;
};

} // namespace egoscope
