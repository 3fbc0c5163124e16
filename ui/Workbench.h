#pragma once

#include "app/session/RunList.h"
#include "ui/PlaybackClock.h"
#include "ui/Preferences.h"

namespace egoscope {

/// All the state of one window: the open folder, the playhead and what is on show. Views observe it, never each other.
class Workbench : public QObject {
    Q_OBJECT

public:
    Workbench();

    Preferences preferences;
    Session session;
    RunList runs{session};
    PlaybackClock clock;

    /// Its `shown` is null until something has been opened.
    [[nodiscard]] const Stage& stage() const { return m_stage; }

    /// An ego that is selected is the one to follow and plot from then on. A candidate stays selected for its cycle.
    void select(std::optional<Subject> subject);

    /// Selects, moves the playhead to where the subject exists if need be, and asks the map to show it.
    void reveal(Subject subject);

    /// Goes to a step, brings the ego into view, and selects those that a failure there is about.
    void showFailure(TimeStep step);

    void setLayers(const Layers& layers);

signals:
    /// The shown run is another. `isReload` says that its scenario is not.
    void runChanged(bool isReload);

    /// Either run, or the ego that is plotted, is another.
    void stageChanged();

    void causeShown(const egoscope::Cause& cause);
    void selectionChanged();
    void layersChanged();
    void revealed(egoscope::Subject subject);

private:
    void followRuns();
    void keepSelection(const Stage& before);
    void dropOutdatedCandidate();

    Stage m_stage;
    const Candidate* m_selectedCycle = nullptr; ///< Its first candidate.
};

} // namespace egoscope
