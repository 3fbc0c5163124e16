#pragma once

#include "planner/lattice/Costing.h"
#include "planner/lattice/Edges.h"
#include "planner/lattice/Validation.h"

#include <map>

namespace egoscope::lattice {

/// The end of a validated edge.
struct Node {
    int parent = -1;
    Manoeuvre along;
    Manoeuvre across = Manoeuvre::none();
    FrenetState state;
    Outlook outlook;
    double cost = 0;
    double estimate = 0; ///< With the cost to go.
    std::optional<TimeStep> goalStep;
    bool runsRed = false;
    Effort effort = Effort::Gentle; ///< The greatest on the way here.
};

/// The nodes that are kept at one step, the best first.
struct Layer {
    TimeStep step = 0;
    std::vector<int> nodes;
};

struct BeamRules {
    bool seeksGoal = true;
    bool mayRunRed = false;
};

/// The tree of a beam search, which grows a layer at a time. The approach and the costing must outlive it.
class Beam {
public:
    Beam(Approach& approach, Costing& costing, TimeStep step, const FrenetState& state, BeamRules rules);

    /// Costs every edge out of a layer, and validates them in cost order until the next layer is full. That is empty at
    /// a dead end.
    [[nodiscard]] Layer grow(const Layer& from, const Resolution& resolution);

    /// Node 0 is the root.
    [[nodiscard]] const Node& operator[](int node) const { return m_nodes[node]; }

    /// The cheapest that has reached a goal and stayed valid for `safeSeconds`.
    [[nodiscard]] const std::optional<Node>& best() const { return m_best; }

    /// The cheapest that has reached a goal at all.
    [[nodiscard]] const std::optional<Node>& firstArrival() const { return m_firstArrival; }

    /// The commonest rejection in the last layer grown, if there was any. One by the scene outweighs those by a limit.
    [[nodiscard]] std::optional<Rejection> commonestRejection() const;

    [[nodiscard]] bool hasMetRed() const { return m_hasMetRed; }

    /// The edges costed and the steps validated so far.
    [[nodiscard]] std::size_t work() const { return m_work; }

    [[nodiscard]] Motion motionTo(const Node& last, TimeStep lastStep) const;

private:
    /// A longitudinal way on from a node.
    struct Advance {
        int parent;
        SpeedChange change;
        CurvePoint end;
        Outlook outlook;
        bool mayArrive;
        Manoeuvre coasting;
    };

    /// An edge that is costed, but not yet validated.
    struct Child {
        std::size_t advance;
        std::size_t swerve;
        float estimate = 0;

        /// What makes it differ from others: its station; its speed and offset half a second later; the offset that it
        /// intends.
        std::array<float, 4> place{};
        unsigned kind = 0; ///< And whether it has run a red light, or reached a goal.
        bool isTried = false;
    };

    [[nodiscard]] Outlook outlookOf(TimeStep step, const CurvePoint& along, bool hasArrived) const;
    [[nodiscard]] double costToGo(std::size_t child) const;
    void expand(int parent, const Resolution& resolution);
    void costChildren();
    void rankChildren();
    void fill(Layer& layer, std::size_t size, std::size_t attempts, std::array<double, 4> cell);
    [[nodiscard]] std::optional<Node> validated(std::size_t child);

    Approach& m_approach;
    Costing& m_costing;
    BeamRules m_rules;
    std::vector<Node> m_nodes;
    std::optional<Node> m_best;
    std::optional<Node> m_firstArrival;
    bool m_hasMetRed = false;
    std::size_t m_work = 0;

    // The layer in work.
    StepRange m_steps;
    Effort m_effort = Effort::Utmost;
    Limits m_limits;
    std::vector<Advance> m_advances;
    std::vector<Manoeuvre> m_swerves;
    std::vector<Child> m_children;
    std::vector<double> m_costs;
    std::vector<double> m_coastingCosts;
    std::vector<std::uint64_t> m_ranking;
    std::vector<const Child*> m_taken;
    std::map<std::pair<Fault, const Obstacle*>, std::pair<int, Rejection>> m_rejections;
};

} // namespace egoscope::lattice
