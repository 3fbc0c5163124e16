#pragma once

#include "app/session/BatchLauncher.h"
#include "app/session/BatchSession.h"
#include "app/session/Downloader.h"
#include "app/session/EditSession.h"
#include "app/session/LibrarySession.h"
#include "app/session/RunList.h"
#include "ui/PlaybackClock.h"
#include "ui/Preferences.h"

namespace egoscope {

struct RowPair;

/// All the state of one window: the open folder and batch, the playhead and what is on show. Views observe it, never
/// each other.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench();

    Preferences preferences;
    Session session;
    EditSession edits{session}; ///< Before `runs`, so that it has followed the session by the time they change.
    RunList runs{session};
    PlaybackClock clock;
    BatchSession batches;
    BatchLauncher launcher;
    LibrarySession library;
    Downloader downloader;

    /// A batch as its dashboard, a file to import or to generate from by `conversionAsked`, and anything else as a run.
    void open(const std::filesystem::path& target);

    /// Opens a scenario that has just been made, with none of the runs that may lie beside it.
    void openNew(const std::filesystem::path& scenario);

    /// Opens a scenario of the library. Plans for it are kept out of its folder.
    void openFound(const std::filesystem::path& scenario);

    /// Shows the run of a line of the open batch at its first failure, with the other side's run overlaid.
    void openRow(const RowPair& line);

    /// Whether the run was opened by `openRow`, or has followed from one that was.
    [[nodiscard]] bool isRunFromBatch() const { return m_isRunFromBatch; }

    /// Whether the open batch is the one that `launcher` ran last.
    [[nodiscard]] bool hasLaunchedOpenBatch() const;

    /// The dashboard takes the run's place, and each stays as it is while the other is shown.
    [[nodiscard]] bool showsDashboard() const { return m_showsDashboard; }
    void showDashboard(bool isShown);

    /// Its `shown` is null until something has been opened.
    [[nodiscard]] const Stage& stage() const { return m_stage; }

    /// An ego that is selected is the one to follow and plot from then on. A candidate stays selected for its cycle.
    void select(std::optional<Subject> subject);

    /// Selects, moves the playhead to where the subject exists if need be, and asks the map to show it.
    void reveal(Subject subject);

    /// Goes to a step, brings the ego into view, and selects those that a failure there is about.
    void showFailure(TimeStep step);

    void setLayers(const Layers& layers);

    /// In edit mode the mouse edits the scenario, and the map shows what has changed.
    [[nodiscard]] bool isEditing() const { return m_isEditing; }
    void setEditing(bool isEditing);

signals:
    /// The shown run is another. `isReload` says that its scenario is not, edits aside.
    void runChanged(bool isReload);

    /// Either run, or the ego that is plotted, is another.
    void stageChanged();

    void conversionAsked(const QString& file);

    /// What `openNew` was given has been read. `runChanged` may follow.
    void openedNew();
    void pageChanged();
    void editingChanged(bool isEditing);

    /// A line for the banner from the batches; empty when all is well again.
    void batchErrorChanged(const QString& error);

    void causeShown(const egoscope::Cause& cause);
    void selectionChanged();
    void layersChanged();
    void revealed(egoscope::Subject subject);

private:
    /// A row that is being opened.
    struct Visit {
        std::filesystem::path folder;
        std::filesystem::path otherSolution;
        std::string otherName;
    };

    void followBatches();
    void keepLibrary();
    void finishVisit();
    void followRuns();
    void showOriginal();
    void keepSelection(const Stage& before, bool isEdit);
    void dropOutdatedCandidate();

    Stage m_stage;
    std::optional<Visit> m_visit;
    std::filesystem::path m_new;                ///< That `openNew` is opening.
    std::shared_ptr<const Scenario> m_original; ///< That of the edits, when the stage was last set.
    bool m_isEditing = false;
    bool m_isRunFromBatch = false;
    bool m_showsDashboard = false;
    const Candidate* m_selectedCycle = nullptr; ///< Its first candidate.
};

} // namespace egoscope
