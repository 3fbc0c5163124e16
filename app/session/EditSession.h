#pragma once

#include "app/edit/Operation.h"
#include "app/session/Session.h"
#include "app/sketch/Sketch.h"

#include <deque>

namespace egoscope {

/// What a list of operations makes of the original, or of a drawn road. It never changes, so a history may keep it.
struct Revision {
    std::vector<Operation> operations;
    std::optional<Sketch> sketch; ///< Of a drawn scenario, whose operations apply to that road with no traffic.
    std::vector<std::string> notices;
    std::string losses; ///< The operations that a change of the road has cost, one a line.
    std::shared_ptr<const Presentation> presentation; ///< Of the scenario alone; may be null for the original.
};

/// The edits to a session's scenario. They are made and saved on another thread, in the order that they were asked for.
/// Whenever a file holds the current revision, the session shows that file with its runs; otherwise there is a draft.
class EditSession : public QObject {
    Q_OBJECT

public:
    /// What an operation would do. It has a scenario or a refusal, or until it is known neither.
    struct Preview {
        std::shared_ptr<const Scenario> scenario;
        std::string refusal;
        std::string losses;
    };

    explicit EditSession(Session& session);
    ~EditSession() override;

    /// What the operations apply to, as it was read. Null until something has been opened.
    [[nodiscard]] std::shared_ptr<const Scenario> original() const;
    [[nodiscard]] std::filesystem::path originalPath() const;

    [[nodiscard]] const std::vector<Operation>& operations() const { return m_revision->operations; }

    /// None unless the scenario is a drawn one.
    [[nodiscard]] const std::optional<Sketch>& sketch() const { return m_revision->sketch; }

    /// Whether it is a drawn one that is in no file which the user has named.
    [[nodiscard]] bool isUnnamed() const;

    /// Whether there is a draft, or such a scenario has been changed since it was opened.
    [[nodiscard]] bool hasUnsavedWork() const;

    /// To be shown in place of the session's run, which is then of another scenario; else null.
    [[nodiscard]] std::shared_ptr<const Presentation> draft() const;

    /// Why the last thing asked for was not done, or not in full; empty if it was.
    [[nodiscard]] const std::string& refusal() const { return m_refusal; }
    [[nodiscard]] std::vector<std::string> notices() const;
    [[nodiscard]] const Preview& preview() const { return m_preview; }
    [[nodiscard]] bool isBusy() const { return m_isWorking; }

    /// A free name beside the original, or in the user's data folder for an original whose folder is guarded. For a
    /// drawn scenario, the file that it was last in, or else a free name for a new one.
    [[nodiscard]] std::filesystem::path suggestedPath() const;

    /// One that only takes the last operation to another point replaces it.
    void add(const Operation& operation);

    /// These two take text for `readOperations`.
    void add(const std::string& text);
    void replace(std::size_t index, const std::string& text);

    void remove(std::size_t index);
    void removeAll();

    /// Changes a drawn scenario's road, and carries the operations over to it.
    void redraw(const Sketch& sketch);

    /// Shows a reason as that of an edit.
    void refuse(const std::string& reason);

    /// For undo and redo. Drops whatever has not been done yet.
    void restore(const std::shared_ptr<const Revision>& revision);

    /// Works out what `add` or `redraw` would do. Of those that come while it is busy, only the last is tried.
    void tryOut(const Operation& operation);
    void tryOut(const Sketch& sketch);
    void endPreview();

    /// Writes the variant, never over the original, or the drawn scenario, and opens it. `then` is called only if that
    /// was written.
    void save(const std::filesystem::path& path, const std::function<void()>& then = {});

    /// Plans what is shown. A draft is first saved into a folder of its own in the user's data folder, since a new
    /// scenario would change a data set, and how a results folder is paired.
    void plan(const PlanOrder& order);

    /// Forgets the edits, and starts again from the session's scenario.
    void discard();

signals:
    /// There is another original, to which earlier revisions do not apply.
    void begun();

    /// An edit has been made.
    void revised(const std::shared_ptr<const egoscope::Revision>& before,
                 const std::shared_ptr<const egoscope::Revision>& after);

    /// Not when that is because the session's run has changed.
    void draftChanged();

    /// The operations or the notices are others, or a draft has come or gone.
    void changed();

    void refused();
    void previewChanged();
    void saved(const std::filesystem::path& path); ///< By `save`.

private:
    struct Original;

    /// A file that holds a revision.
    struct Copy {
        std::filesystem::path path;
        std::string fingerprint;
        OpenRequest request; ///< For the run of it that was shown last.

        [[nodiscard]] bool isScenarioOf(const Run& run) const
        {
            return path == run.scenarioPath && fingerprint == run.scenario->fingerprint;
        }
    };

    using Task = std::function<void()>;
    /// To the operations, or with a sketch to the road.
    struct Change {
        std::function<void(std::vector<Operation>&)> edit;
        std::optional<Sketch> sketch;
    };

    [[nodiscard]] const Copy* currentCopy() const;
    [[nodiscard]] Copy sessionsCopy() const;
    void begin();
    void followSession();
    void revise(const Change& change);
    void show(const std::shared_ptr<const Revision>& revision);
    void write(const std::filesystem::path& path, const Task& then);

    void startPreview();
    void dropWork();
    void enqueue(Task task);
    void startNext();
    void inBackground(std::function<Task()> work);

    Session& m_session;
    std::shared_ptr<Original> m_original;
    std::shared_ptr<const Revision> m_revision = std::make_shared<Revision>();
    std::map<std::string, Copy> m_copies; ///< By the text of their sketch and operations.
    std::string m_firstText;              ///< That of the original.
    std::filesystem::path m_namedPath;    ///< Of a drawn scenario: the last file that the user chose.
    bool m_isOnShow = true;               ///< Whether the session has the current revision.
    bool m_isOpening = false;             ///< Whether it is about to.
    bool m_diskHasChanged = false;
    std::string m_refusal;

    Preview m_preview;
    std::optional<Change> m_nextPreview;
    std::uint64_t m_gesture = 0;

    std::deque<Task> m_tasks;
    bool m_isWorking = false;
    std::uint64_t m_ticket = 0;
    QThreadPool m_worker;
};

} // namespace egoscope
