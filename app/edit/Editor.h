#pragma once

#include "app/edit/Operation.h"
#include "checker/RoadSections.h"
#include "model/road/LaneletGraph.h"

namespace egoscope {

/// An edit that is well formed, but cannot be made in this scenario.
class Refusal : public InputError {
public:
    using InputError::InputError;
};

struct Edited {
    Scenario scenario; ///< With the id and the fingerprint of the one that was edited.
    /// With ids for `lead` and the like, and with what was left out filled in. They lead to the same result.
    std::vector<Operation> operations;
    std::vector<std::string> notices; ///< One line each: who had to make room, and whom `all` left out.
    std::vector<Id> added;            ///< By each `add`, in order.
    std::vector<std::string> losses;  ///< One line for each operation that `repeat` left out.
};

/// Edits one scenario, which must outlive it. It may be used from several threads at once.
class Editor {
public:
    explicit Editor(const Scenario& scenario);

    [[nodiscard]] const Scenario& scenario() const { return m_scenario; }
    [[nodiscard]] const LaneletGraph& lanes() const { return m_lanes; }
    [[nodiscard]] const RoadSections& road() const { return m_road; }

    /// Applies each to the result of the one before, and verifies it: it had its effect, the motion is within each
    /// vehicle's limits, nothing overlaps or leaves the road that did not before, and the ego can still start and
    /// reach its goal. Throws `Refusal`.
    [[nodiscard]] Edited apply(std::span<const Operation> operations) const;

    /// Makes the edits of a similar scenario in this one, each as `adapt` changes it. One that is refused, or for which
    /// `adapt` throws `InputError`, is left out, and so is all that was done to a road user who is.
    [[nodiscard]] Edited repeat(const Edited& earlier, const std::function<void(Operation&)>& adapt) const;

private:
    const Scenario& m_scenario;
    LaneletGraph m_lanes;
    RoadSections m_road;
};

} // namespace egoscope
