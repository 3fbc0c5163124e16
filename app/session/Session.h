#pragma once

#include "app/PlannerChoice.h"
#include "app/session/FolderWatcher.h"
#include "app/session/Snapshot.h"

#include <QStringDecoder>
#include <QThreadPool>

#include <mutex>
#include <stop_token>

namespace egoscope {

struct PlanResult;

/// How long a file may stay broken after a change before that is an error. It may still be being written.
constexpr std::chrono::milliseconds graceTime{800};

struct PlanOrder {
    PlannerChoice planner;
    bool continuesLast = false; ///< It is a later part of the same gesture, which supersedes one run at most.
};

/// The open folder. It reads and plans on other threads and follows changes on disk. Bad input never takes the last
/// good run away: it becomes `error()`, until the file is good again.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    /// Cancels its work and waits for it.
    ~Session() override;

    /// Null until something has been opened.
    [[nodiscard]] std::shared_ptr<const Run> run() const { return m_shown.run; }

    [[nodiscard]] const Snapshot& snapshot() const { return m_shown; }

    /// Whether the run's files have since changed into something that cannot be read.
    [[nodiscard]] bool isStale() const { return m_isStale; }

    /// The line that the command line would print; empty when all is well.
    [[nodiscard]] QString error() const { return m_error; }

    /// What planning the solution and opening the run had to say.
    [[nodiscard]] std::vector<std::string> notices() const;

    [[nodiscard]] bool isPlanning() const { return m_planning || m_nextOrder; }

    /// It stands before `open` and `openDemo`, and calls what it is given once the open scenario may be left, or never.
    using Gate = std::function<void(const std::function<void()>&)>;
    void setGate(Gate gate) { m_gate = std::move(gate); }

    void open(const OpenRequest& what);
    void open(const std::filesystem::path& target) { open(OpenRequest{target}); }
    void openDemo(std::string_view name);
    /// `open` without the gate.
    void turnTo(const OpenRequest& what);
    /// A solution of the open scenario, or a trace alone.
    void showRun(const std::filesystem::path& file);

    /// Plans the open scenario into its folder and shows the result. Does nothing with no run. Of the orders that come
    /// while it is busy, the last is carried out next.
    void plan(const PlanOrder& order);
    void cancelPlanning();

    /// Plans for the scenarios of a guarded folder, such as a data set's, go into the user's data folder instead.
    void setGuarded(const std::filesystem::path& folder, bool isGuarded);
    [[nodiscard]] bool isGuarded(const std::filesystem::path& folder) const { return m_guarded.contains(folder); }

signals:
    /// What was asked for by `open`, `openDemo` or `showRun` has been read. `runChanged` follows at once.
    void requestMet();

    /// `superseded` is the run before, if this one is a rerun: ours, or one that was written into the folder.
    void runChanged(const std::shared_ptr<const egoscope::Presentation>& superseded);
    void errorChanged(const QString& error); ///< Also when the same error happens again.
    void stalenessChanged();
    void planningChanged(bool isPlanning);
    void planningAdvanced(int percent);

    /// An outside planner has started. What it prints follows, at most every few frames, and only the end of a flood.
    void outputStarted(const QString& planner);
    void outputArrived(const QString& text);

private:
    /// What came of reading. It has neither a snapshot nor an error when nothing had changed.
    struct Reading {
        std::optional<Snapshot> snapshot;
        std::string error;
        std::optional<OpenRequest> unmet; ///< What the user asked for, if that failed.
    };

    enum class Cause { User, Disk, Planning, Tuning };

    [[nodiscard]] static Reading attempt(const OpenRequest& request, bool hasRun);
    [[nodiscard]] static Reading catchUp(const Snapshot& shown, const std::optional<OpenRequest>& unmet);

    void request(const OpenRequest& request, Cause cause);
    void followDisk();
    void read(Cause cause, std::function<Reading()> work);
    void finishReading(Cause cause, Reading reading);
    void finishPlanning(Cause cause, const std::optional<PlanResult>& result, const std::string& error);
    void passOutputOn();
    void startNextOrder();
    void setError(const QString& error);

    Gate m_gate = [](const std::function<void()>& proceed) { proceed(); };
    Snapshot m_shown;
    std::optional<OpenRequest> m_unmet; ///< Tried again whenever its folder changes.
    FolderWatcher m_watcher;

    std::uint64_t m_newestTicket = 0;
    bool m_isReading = false;
    bool m_diskIsAhead = false; ///< It stirred during the reading.

    QString m_error;
    QString m_readError; ///< Becomes `m_error` when `m_grace` ends.
    QTimer m_grace;
    bool m_isStale = false;

    std::optional<std::stop_source> m_planning;
    std::optional<PlanOrder> m_nextOrder;
    std::set<std::filesystem::path> m_guarded;
    bool m_gestureHasSuperseded = false;
    std::filesystem::path m_plannedRun; ///< As the path of its solution, even if it has none.
    std::vector<std::string> m_planNotices;

    std::mutex m_outputGuard;
    std::string m_output; ///< Not passed on yet.
    QStringDecoder m_outputDecoder{QStringDecoder::Utf8};
    QTimer m_outputPace;

    QThreadPool m_workers;
};

} // namespace egoscope
