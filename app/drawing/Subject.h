#pragma once

#include "app/drawing/Layers.h"
#include "app/drawing/Replay.h"

namespace egoscope {

/// Something on the map that can be selected.
struct Subject {
    /// In the order in which they are picked where they overlap.
    enum class Kind { Ego, Obstacle, Sign, Light, Candidate, Goal, Lanelet };

    Kind kind = Kind::Ego;
    std::size_t index = 0; ///< In the replay's actors or the scenario's list; a candidate's actor, a goal's problem.
    std::size_t part = 0;  ///< Which of that actor's candidates, or of that problem's goals.

    bool operator==(const Subject&) const = default;
};

/// The lines that trace a subject at a step, rings being closed. None while it is absent.
[[nodiscard]] std::vector<Polyline> outlinesOf(const Replay& replay, Subject subject, TimeStep step);

/// What is drawn at a point or within `reach` metres of it: by kind, and the nearest first.
[[nodiscard]] std::vector<Subject> subjectsAt(const Replay& replay, TimeStep step, Point point, double reach,
                                              const Layers& layers);

/// Those with an id, or an actor with a name. A planning problem's id finds its ego and its goals. A word such as
/// `lanelet` before the id narrows the search.
[[nodiscard]] std::vector<Subject> subjectsCalled(const Replay& replay, std::string_view text);

/// The actors, and then the obstacles that are present, by their distance from a point.
[[nodiscard]] std::vector<Subject> roadUsersAt(const Replay& replay, TimeStep step, Point from);

/// The one after `current`, going round; the first when that is not among them.
[[nodiscard]] std::optional<Subject> subjectAfter(std::optional<Subject> current, std::span<const Subject> subjects);

/// The ego that a cause is about, and then the obstacle, as far as it names them.
[[nodiscard]] std::vector<Subject> partiesTo(const Replay& replay, const Cause& cause);

} // namespace egoscope
