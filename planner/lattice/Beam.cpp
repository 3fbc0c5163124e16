#include "planner/lattice/Beam.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <bit>
#include <ranges>

namespace egoscope::lattice {
namespace {

constexpr double redLightCost = 500;
constexpr double coastingShare = 0.5; // A motion can still avoid much of what coasting would cost.

/// A pacing in haste needs wider limits, but no finer search.
Effort effortFor(const Resolution& resolution, const Approach& approach)
{
    Effort effort = resolution.effort;
    while (effort < Effort::Utmost &&
           limitsAt(effort, approach.vehicle()).lateralAcceleration < approach.aim.pacing().haste.lateralAcceleration)
        effort = Effort(int(effort) + 1);
    return effort;
}

} // namespace

Beam::Beam(Approach& approach, Costing& costing, TimeStep step, const FrenetState& state, BeamRules rules)
    : m_approach(approach), m_costing(costing), m_rules(rules), m_limits(limitsAt(m_effort, approach.vehicle()))
{
    m_nodes.push_back({.state = state, .outlook = outlookOf(step, state.along, false)});
}

Outlook Beam::outlookOf(TimeStep step, const CurvePoint& along, bool hasArrived) const
{
    return m_rules.seeksGoal && !hasArrived ? m_approach.aim.outlook(step, along, m_limits)
                                            : m_approach.aim.cruising(along);
}

Layer Beam::grow(const Layer& from, const Resolution& resolution)
{
    constexpr double fewestEdges = 4;
    const Clock& clock = m_approach.clock;
    const double seconds =
        std::clamp(clock.timeOf(m_approach.task.problem.deadline()) / fewestEdges, 0.3, resolution.edgeSeconds);
    m_steps = {from.step, from.step + clock.stepsIn(seconds)};
    m_effort = effortFor(resolution, m_approach);
    m_limits = limitsAt(m_effort, m_approach.vehicle());
    m_advances.clear();
    m_swerves.clear();
    m_children.clear();
    m_taken.clear();
    m_rejections.clear();
    for (const int parent : from.nodes)
        expand(parent, resolution);
    Layer layer{m_steps.last};
    if (m_children.empty())
        return layer;
    costChildren();
    rankChildren();

    // Part of the beam is spread over all that can be reached, since the cheapest edges may all lead into one dead end.
    Bounds reach;
    for (const Advance& advance : m_advances)
        reach.add(Bounds::around({advance.end.value, advance.end.first}));
    const std::size_t beam = resolution.beam;
    const std::size_t attempts = 5 * beam;
    const double cell = resolution.cell;
    const double lane = m_approach.corridor.at(reach.centre().x).laneWidth;
    const Point part = 1 / std::sqrt(double(beam)) * reach.size();
    fill(layer, beam * 3 / 10, attempts, {cell, cell / 2, cell / 2, 1});
    fill(layer, beam / 2, attempts, {infinity, infinity, lane, lane});
    if (constexpr double share = 6; double(beam) > 2 * share)
        fill(layer, beam, attempts,
             {std::max(share * reach.size().x / double(beam), cell), infinity, infinity, infinity});
    fill(layer, beam, attempts, {std::max(part.x, 1.5 * cell), std::max(part.y, cell), lane / 2, lane});
    fill(layer, beam, attempts, {cell / 2, cell / 4, cell / 4, 0.5});
    std::ranges::stable_sort(layer.nodes, {}, [this](int node) { return m_nodes[node].estimate; });
    return layer;
}

void Beam::expand(int parent, const Resolution& resolution)
{
    const Node& node = m_nodes[parent];
    const EdgeRequest request{resolution, m_limits, m_steps, node.state, node.outlook};
    const std::size_t firstSwerve = m_swerves.size();
    if (parent > 0)
        m_swerves.push_back(node.across);
    appendSwerves(m_approach, request, parent > 0 && node.state.across.first == 0 && node.state.across.second == 0,
                  m_swerves);

    const double time = m_approach.clock.timeOf(m_steps.last);
    for (const SpeedChange& change : speedChanges(m_approach, request)) {
        const CurvePoint end = pointOn(change.manoeuvre.pieces, time);
        const Outlook outlook = outlookOf(m_steps.last, end, node.goalStep.has_value());
        const bool mayArrive = m_rules.seeksGoal && !node.goalStep &&
                               m_approach.aim.likelyArrival(change.manoeuvre.pieces, {m_steps.first + 1, m_steps.last});
        if (!mayArrive && outlook.cost == infinity)
            continue;
        for (std::size_t swerve = firstSwerve;
             swerve < (parent == 0 || change.maySwerve ? m_swerves.size() : firstSwerve + 1); ++swerve)
            m_children.push_back({m_advances.size(), swerve});
        m_advances.push_back({parent, change, end, outlook, mayArrive, coasting(time, end)});
    }
}

// The outlook knows nothing of traffic, nor of what a lateral manoeuvre has yet to cost. A few seconds of coasting on
// from each edge show both.
void Beam::costChildren()
{
    std::vector<Pair> pairs;
    pairs.reserve(m_children.size());
    for (const Child& child : m_children)
        pairs.push_back({&m_advances[child.advance].change.manoeuvre, &m_swerves[child.swerve]});
    m_work += pairs.size();
    m_costs.clear();
    m_costing.sampleSteps(m_steps, 2);
    m_costing.appendCosts(pairs, m_costs);

    constexpr std::array inOutlook{CostKind::LongitudinalJerk, CostKind::PathLength, CostKind::VelocityOffset,
                                   CostKind::Velocity};
    const TimeStep coastingEnd =
        std::min(m_steps.last, m_approach.task.problem.deadline()) + m_approach.clock.stepsIn(aftermathSeconds);
    m_coastingCosts.clear();
    if (coastingEnd > m_steps.last) {
        for (std::size_t i = 0; i < pairs.size(); ++i)
            pairs[i].along = &m_advances[m_children[i].advance].coasting;
        m_costing.sampleSteps({m_steps.last, coastingEnd}, 3);
        m_costing.appendCosts(pairs, m_coastingCosts, inOutlook);
    }
    m_coastingCosts.resize(pairs.size());
}

double Beam::costToGo(std::size_t child) const
{
    const Advance& advance = m_advances[m_children[child].advance];
    if (m_nodes[advance.parent].goalStep)
        return 0;
    return advance.outlook.cost +
           m_approach.aim.lateralCost(advance.outlook, advance.end, m_swerves[m_children[child].swerve].pieces);
}

void Beam::rankChildren()
{
    m_ranking.clear();
    for (std::size_t i = 0; i < m_children.size(); ++i) {
        Child& child = m_children[i];
        const Advance& advance = m_advances[child.advance];
        const Node& parent = m_nodes[advance.parent];
        const Pieces across = m_swerves[child.swerve].pieces;
        const double offset = pointOn(across, advance.end.value + std::max(advance.end.first, 2.0) / 2).value;
        child.place = {float(advance.end.value), float(advance.end.first + advance.end.second / 2), float(offset),
                       float(across.back().polynomial.coefficients[0])};
        child.kind = (parent.runsRed ? 2U : 0U) + (parent.goalStep ? 1U : 0U);

        double toGo = costToGo(i);
        if (constexpr double perMetre = 30; advance.mayArrive && parent.outlook.target)
            toGo = std::min(toGo, perMetre * std::abs(parent.outlook.target->aimedOffsets.excess(offset)));
        child.estimate = float(parent.cost + m_costs[i] + toGo + coastingShare * m_coastingCosts[i]);
        // The bits of floats that are not negative sort as the floats do, and integers sort several times as fast.
        if (child.estimate < (m_best ? m_best->cost : infinity))
            m_ranking.push_back(std::uint64_t(std::bit_cast<std::uint32_t>(child.estimate)) << 32 | i);
    }
    boost::sort::pdqsort_branchless(m_ranking.begin(), m_ranking.end());
}

/// Takes the cheapest valid edge into each cell of a grid, in cost order, until the layer has `size` nodes. A cell
/// whose few cheapest edges all fail is given up.
void Beam::fill(Layer& layer, std::size_t size, std::size_t attempts, std::array<double, 4> cell)
{
    constexpr int triesPerCell = 3;
    if (layer.nodes.size() >= size)
        return;
    std::array<float, 4> density{};
    std::ranges::transform(cell, density.begin(), [](double width) { return float(1 / width); });
    std::unordered_map<std::uint64_t, int> tries(4 * size);
    const auto triesOf = [&](const Child& child) -> int& {
        std::uint64_t key = child.kind;
        for (std::size_t i = 0; i < density.size(); ++i)
            key = key << 15 ^ std::uint64_t(std::clamp(child.place[i] * density[i] + 500.5F, 0.0F, 1e6F));
        return tries[key];
    };
    for (const Child* child : m_taken)
        triesOf(*child) = triesPerCell;

    for (const std::uint64_t rank : m_ranking) {
        Child& child = m_children[std::uint32_t(rank)];
        if (layer.nodes.size() >= size || attempts == 0 || (m_best && child.estimate >= m_best->cost))
            break;
        if (child.isTried || ++triesOf(child) > triesPerCell)
            continue;
        child.isTried = true;
        --attempts;
        if (const std::optional<Node> node = validated(std::uint32_t(rank))) {
            triesOf(child) = triesPerCell;
            m_taken.push_back(&child);
            layer.nodes.push_back(int(m_nodes.size()));
            m_nodes.push_back(*node);
        }
    }
}

/// None for an edge that fails, and for one that completes a motion.
std::optional<Node> Beam::validated(std::size_t child)
{
    const Advance& advance = m_advances[m_children[child].advance];
    const Node& parent = m_nodes[advance.parent];
    const Manoeuvre& along = advance.change.manoeuvre;
    const Manoeuvre& across = m_swerves[m_children[child].swerve];
    const Outcome outcome =
        validate(m_approach, {along.pieces, across.pieces, m_steps, m_limits, parent.goalStep, m_rules.mayRunRed});
    m_work += m_steps.last - m_steps.first;
    if (outcome.rejection) {
        auto& [count, example] = m_rejections[{outcome.rejection->fault, outcome.rejection->obstacle}];
        ++count;
        example = *outcome.rejection;
        m_hasMetRed = m_hasMetRed || example.fault == Fault::RedLight;
        if (!outcome.goalStep)
            return std::nullopt;
    }

    Node node{advance.parent,
              along,
              across,
              {advance.end, pointOn(across.pieces, advance.end.value)},
              outcome.goalStep ? outlookOf(m_steps.last, advance.end, true) : advance.outlook,
              parent.cost + m_costs[child] + (outcome.runsRed ? redLightCost : 0),
              0,
              outcome.goalStep,
              parent.runsRed || outcome.runsRed,
              std::max(parent.effort, m_effort)};
    node.estimate = node.cost + (node.goalStep ? 0 : costToGo(child)) + coastingShare * m_coastingCosts[child];
    if (node.goalStep && !parent.goalStep && (!m_firstArrival || node.cost < m_firstArrival->cost))
        m_firstArrival = node;
    if (outcome.rejection || node.estimate == infinity)
        return std::nullopt;
    if (!node.goalStep || m_steps.last < *node.goalStep + m_approach.clock.stepsIn(safeSeconds))
        return node;
    node.cost = node.estimate;
    if (!m_best || node.cost < m_best->cost)
        m_best = node;
    return std::nullopt;
}

std::optional<Rejection> Beam::commonestRejection() const
{
    const auto commonest = std::ranges::max_element(m_rejections, {}, [](const auto& entry) {
        return std::pair(entry.first.first >= Fault::Road, entry.second.first);
    });
    return commonest == m_rejections.end() ? std::nullopt : std::optional(commonest->second.second);
}

Motion Beam::motionTo(const Node& last, TimeStep lastStep) const
{
    std::vector<const Node*> edges;
    for (const Node* node = &last; node->parent >= 0; node = &m_nodes[node->parent])
        edges.push_back(node);
    Motion motion{.limits = limitsAt(last.effort, m_approach.vehicle()),
                  .lastStep = lastStep,
                  .goalStep = last.goalStep,
                  .runsRed = last.runsRed};
    for (const Node* edge : edges | std::views::reverse) {
        continueWith(motion.along, edge->along.pieces, edge->along.pieces.front().start);
        continueWith(motion.across, edge->across.pieces, edge->across.pieces.front().start);
    }
    return motion;
}

} // namespace egoscope::lattice
