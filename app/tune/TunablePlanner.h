#pragma once

#include "app/PlannerChoice.h"
#include "model/io/Files.h"

namespace egoscope {

/// A planner whose weights can be changed and written down, be it bundled or not.
class TunablePlanner {
public:
    /// Throws `InputError` for one that has no weights.
    explicit TunablePlanner(PlannerChoice planner);

    [[nodiscard]] const NamedValues& start() const { return m_start; }

    /// These two take all of its weights, in the order of `start`.
    [[nodiscard]] PlannerChoice with(const NamedValues& weights) const;

    /// For an outside planner it is its own file with other numbers. Throws `InputError` when that cannot hold them.
    [[nodiscard]] std::string presetOf(const NamedValues& weights) const;

private:
    PlannerChoice m_planner;
    FileContent m_ownFile;
    NamedValues m_start;
};

} // namespace egoscope
