#pragma once

#include "app/drawing/Drawing.h"
#include "app/drawing/Series.h"
#include "app/drawing/Subject.h"

namespace egoscope {

/// A run with all that takes time to draw of it, so that it can be made off the window's thread.
struct Presentation {
    explicit Presentation(std::shared_ptr<const Run> run);

    Replay replay;
    Drawing scene;
    std::vector<Curves> curves; ///< Of each actor.
};

/// What is on show, on the screen or in an export.
struct Stage {
    std::shared_ptr<const Presentation> shown;
    std::shared_ptr<const Presentation> other; ///< A run of the same scenario to compare with; may be null.
    std::string otherName;
    std::shared_ptr<const Scenario> original; ///< Of an edited scenario, to show what has changed; may be null.
    Layers layers;
    std::optional<Subject> selected;
    std::size_t ego = 0; ///< The actor that is followed and plotted.

    [[nodiscard]] const Replay& replay() const { return shown->replay; }

    /// Null unless an obstacle is selected.
    [[nodiscard]] const Obstacle* selectedObstacle() const;

    /// Of `ego`; none in a scenario that has none.
    [[nodiscard]] std::optional<Pose> egoPose(TimeStep step) const { return replay().egoPose(step, ego); }

    /// Around all that was driven in both runs.
    [[nodiscard]] Bounds drivenBounds() const;

    /// Of both runs.
    [[nodiscard]] StepRange steps() const;

    /// The actor of the other run that stands for `ego`: its namesake, or else the first.
    [[nodiscard]] std::optional<std::size_t> otherEgo() const;

    /// The first step at which the two egos are more than `partingDistance` apart, or after which only one drives on.
    [[nodiscard]] std::optional<TimeStep> parting() const;
};

constexpr double partingDistance = 0.1;

/// `drawStep` of the shown run, with the other run and the outline of the selection.
[[nodiscard]] Drawing drawStage(const Stage& stage, TimeStep step);

/// A row for each step of each vehicle in either run, with its time and every quantity.
[[nodiscard]] std::string curvesTable(const Stage& stage);

} // namespace egoscope
