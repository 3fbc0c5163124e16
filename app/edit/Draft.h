#pragma once

#include "app/edit/Editor.h"
#include "planner/traffic/Traffic.h"

/// The parts of the editor.
namespace egoscope::edit {

/// Why one way of carrying out an operation does not work. The editor adds which operation it was.
struct Objection : std::runtime_error {
    explicit Objection(const std::string& problem, std::string_view remedy = {});
};

/// A scenario as it is before one operation.
struct Setting {
    const Editor& editor;
    const Scenario& scenario;

    [[nodiscard]] const LaneletGraph& lanes() const { return editor.lanes(); }
    [[nodiscard]] TimeStep stepAt(double seconds) const;
    [[nodiscard]] double secondsAt(TimeStep step) const;

    /// Until when an added road user is driven.
    [[nodiscard]] TimeStep lastStepOfAdded() const;

    /// Whether its last obstacle is one that the original does not have.
    [[nodiscard]] bool hasAdded() const;

    /// Of the obstacle whose id the subject is.
    [[nodiscard]] std::size_t indexOf(const Operation& operation) const;

    /// The one that it names, or the first.
    [[nodiscard]] const PlanningProblem& problemOf(const Operation& operation) const;

    /// The centre of the lanes that lead the ego to its goal, and on for `beyond` metres.
    [[nodiscard]] traffic::Line egoLine(const PlanningProblem& problem, double beyond = 200) const;
};

/// The traffic while one operation is carried out.
struct Draft : Setting {
    explicit Draft(const Setting& setting);

    traffic::Traffic traffic;
    std::optional<std::size_t> subject;
    TimeStep start = 0; ///< No one reacts sooner.

    /// Looks at the subject once everyone has made room, and throws an `Objection` if the operation had no effect.
    std::function<void(const Obstacle&)> checkEffect;
};

} // namespace egoscope::edit
