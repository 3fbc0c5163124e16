#pragma once

#include "app/edit/Editor.h"
#include "checker/Ego.h"

namespace egoscope::stress {

/// The first step at which the ego could see the last of the operations at work: its subject has left its course, or
/// has set off if it was added waiting. The ego's first step for a change that is plain from the start.
[[nodiscard]] TimeStep stepOfShowing(const Editor& editor, const Edited& variant);

/// A run that passes all seven checks, and that is the failing one until a reaction time after the edit shows.
struct Witness {
    Solution solution;
    TimeStep sharedUntil = 0;
};

/// None when the lattice planner, which knows the traffic's future from there on, finds no such run.
[[nodiscard]] std::optional<Witness> findWitness(const Scenario& variant, const Ego& failing, TimeStep showsAt);

} // namespace egoscope::stress
