#pragma once

#include "app/session/Session.h"

namespace egoscope {

/// One line of the list of runs.
struct RunEntry {
    std::filesystem::path path; ///< Empty for the previous run, which is only in memory.
    FileStamp stamp;
    std::string badge; ///< `FAIL 1/7`, `trace`, `unreadable` or a report's outcome; empty until it has been read.
    std::optional<Status> status; ///< None without a verdict.
    std::string remark;           ///< The checks that fail, or why it cannot be read.
    std::string label;            ///< For a run from another folder, whose file's name would say nothing.

    [[nodiscard]] std::string name() const
    {
        return !label.empty() ? label : path.empty() ? "previous run" : path.filename().string();
    }
};

/// The runs of a session's scenario with their verdicts, and the one that the shown run is compared with. A rerun is
/// compared with the run that it superseded, unless the user has chosen another.
class RunList : public QObject {
    Q_OBJECT

public:
    explicit RunList(const Session& session);
    ~RunList() override;

    /// The solutions, the traces and reports that have none, and the previous run.
    [[nodiscard]] const std::vector<RunEntry>& entries() const { return m_entries; }

    /// The path of the entry that is compared with.
    [[nodiscard]] const std::optional<std::filesystem::path>& compared() const { return m_compared; }

    /// That run; null until it has been read.
    [[nodiscard]] std::shared_ptr<const Presentation> other() const { return m_other; }

    /// Whether the previous run is the one shown, and the session's is compared with it.
    [[nodiscard]] bool showsPrevious() const { return m_showsPrevious; }

    void showPrevious(bool isShown);
    void compareWith(std::optional<std::filesystem::path> path);

    /// Lists a solution from another folder for as long as the scenario is open, and compares with it.
    void compareWithGuest(const std::filesystem::path& solution, const std::string& label);

signals:
    /// Also whenever the session's run has changed.
    void changed();

private:
    using Judged = std::map<std::filesystem::path, std::optional<RunEntry>>; ///< None for another scenario's.

    void follow(const std::shared_ptr<const Presentation>& superseded);
    void listEntries();
    void survey();
    void publish(const std::stop_token& stop, const std::function<void()>& change);
    void takeOther(const Snapshot& snapshot, const std::string& error);
    void takeJudged(const Judged& batch);

    const Session& m_session;
    Snapshot m_shown;
    std::vector<RunEntry> m_entries;
    std::map<std::filesystem::path, FileStamp> m_foreign; ///< Traces that have turned out to be for other scenarios.
    std::shared_ptr<const Presentation> m_previous;
    RunEntry m_guest; ///< Its path is empty when there is none.

    std::optional<std::filesystem::path> m_compared;
    bool m_showsPrevious = false;
    bool m_isChosen = false; ///< By the user.
    std::shared_ptr<const Presentation> m_other;

    std::stop_source m_surveying;
    QThreadPool m_worker;
};

} // namespace egoscope
