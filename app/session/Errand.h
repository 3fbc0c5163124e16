#pragma once

#include "planner/Progress.h"

#include <QThreadPool>

#include <optional>
#include <utility>

namespace egoscope {

/// One piece of work at a time on another thread. A new one cancels the one before, which is then never heard of.
class Errand : public QObject {
    Q_OBJECT

public:
    /// It returns what to do with its result on the errand's own thread.
    using Work = std::function<std::function<void()>(const Progress&)>;

    Errand();

    /// Cancels the work and waits for it.
    ~Errand() override;

    [[nodiscard]] bool isRunning() const { return m_running.has_value(); }

    void start(Work work);
    /// Cancels the work, which ends at once with an error that says so.
    void abandon();

signals:
    void advanced(int percent);
    void said(const QString& line);

    /// Just before its result is used. `error` is the line of what it threw, or empty.
    void ended(const QString& error);

private:
    void cancel();
    std::optional<std::stop_source> m_running;
    QThreadPool m_worker;
};

} // namespace egoscope
