#include "planner/lattice/Search.h"

#include "planner/lattice/Swerves.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <bit>
#include <map>

namespace egoscope::lattice {
namespace {

constexpr double searchSeconds = 24; // A longer run is searched again on the way.
constexpr std::size_t maxWork =
    250'000; // Edges costed and steps validated, after which it no longer raises its effort.
constexpr double redLightCost = 500;
constexpr double coastingShare = 0.5; // A motion can still avoid much of what coasting would cost.

struct Resolution {
    Effort limits;
    double edgeSeconds;
    double rampSeconds; ///< The time in which an edge reaches its acceleration.
    std::size_t beam;
    std::vector<double> accelerations;
    std::vector<double> nudges; ///< With none, it keeps to the line.
    double briskSwerve;         ///< In units of the shortest.
};

const Resolution coarse{Effort::Gentle, 1.0, 1.0, 10, {-3, -1.5, 0, 1.5}, {0}, 1.25};
const Resolution medium{Effort::Firm, 0.6, 0.6, 36, {-7, -4, -2, 0, 2, 4}, {0, -0.7, 0.7}, 1.1};
const Resolution onTheLine{Effort::Utmost, 0.5, 0.3, 60, {-8, -4, -2, -1, 0, 1, 2, 4, 8}, {}, 1.1};
const Resolution fine{Effort::Utmost, 0.4, 0.15, 100, {-10.9, -7, -3, 0, 3, 7, 11}, {0, -0.35, 0.35, -1, 1}, 1.0};

/// One way to try again after a dead end.
struct Retry {
    const Resolution* resolution;
    double seconds; ///< How far back it starts.
};

constexpr std::array allRetries{Retry{&medium, 3}, Retry{&onTheLine, searchSeconds}, Retry{&medium, searchSeconds},
                                Retry{&fine, 2.5}};

/// The end of a validated edge.
struct Node {
    int parent = -1;
    Manoeuvre along;
    Manoeuvre across;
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
    TimeStep step;
    std::vector<int> beam;
};

/// A longitudinal way on from a node.
struct Advance {
    int parent;
    Manoeuvre manoeuvre;
    CurvePoint end;
    Outlook outlook;
    bool mayArrive;
    bool maySwerve;     ///< Whether it is tried with new lateral manoeuvres too.
    Manoeuvre coasting; ///< What would follow if it eased off.
};

/// An edge that is costed, but not yet validated.
struct Child {
    std::uint32_t index;
    std::uint32_t advance;
    std::uint32_t swerve;
    float estimate = 0;

    /// What makes it differ from others: its station; its speed and offset half a second later; the offset that it
    /// intends.
    std::array<float, 4> place{};
    unsigned kind = 0; ///< And whether it has run a red light, or reached a goal.
    bool isTried = false;
};

class BeamSearch {
public:
    BeamSearch(Approach& approach, Costing& costing, const SearchRequest& request, bool mayRunRed)
        : m_approach(approach), m_costing(costing), m_clock(approach.clock), m_request(request), m_mayRunRed(mayRunRed),
          m_safeSteps(m_clock.stepsIn(safeSeconds)),
          m_deadline(std::max(approach.task.problem.deadline(), request.step + 1))
    {

        m_nodes.push_back({.across = Manoeuvre::none(),
                           .state = request.state,
                           .outlook = outlookOf(request.step, request.state.along)});
        m_layers.push_back({request.step, {0}});
    }

    SearchResult run()
    {
        const TimeStep horizon = m_request.step + m_clock.stepsIn(searchSeconds);
        const TimeStep end = m_request.seeksGoal ? horizon : std::min(horizon, m_deadline + m_safeSteps);
        int layersWithGoal = 0;
        do {
            // Once there is a way to the goal, only one that promises to be much cheaper is worth many more layers.
            const Layer& layer = m_layers.back();
            const Node& first = m_nodes[layer.beam.front()];
            if (m_best && ++layersWithGoal > 2 && first.estimate > m_best->cost / 2 - 5)
                break;
            const bool hasArrival =
                std::ranges::any_of(layer.beam, [this](int node) { return m_nodes[node].goalStep.has_value(); });
            if (layer.step >= end && m_best)
                break;
            if (layer.step >= end && !hasArrival)
                return {m_request.seeksGoal ? Reach::OnTheWay : Reach::Survives, motionTo(first, layer.step)};
        } while (addLayer() || (!m_best && backUp()));
        if (m_best)
            return {Reach::Goal, motionTo(*m_best, *m_best->goalStep + m_safeSteps)};
        if (m_unsafe)
            return {Reach::UnsafeGoal, motionTo(*m_unsafe, *m_unsafe->goalStep)};
        return m_deadEnd;
    }

    bool hasMetRed() const { return m_hasMetRed; }

private:
    void setResolution(const Resolution& resolution)
    {
        // A pacing in haste needs wider limits, but no finer search.
        m_resolution = &resolution;
        m_effort = resolution.limits;
        while ((m_limits = limitsAt(m_effort, m_approach.vehicle())).lateralAcceleration <
               m_approach.aim.pacing().haste.lateralAcceleration)
            m_effort = Effort(int(m_effort) + 1);
    }

    /// False at a dead end.
    bool addLayer()
    {
        constexpr double fewestEdges = 4;
        const TimeStep step = m_layers.back().step;
        if (step > m_raisedUntil || m_work > maxWork)
            setResolution(coarse);
        const double seconds =
            std::clamp((m_deadline - m_request.step) * m_clock.dt / fewestEdges, 0.3, m_resolution->edgeSeconds);
        m_steps = {step, step + m_clock.stepsIn(seconds)};
        expand(m_layers.back().beam);
        std::vector<int> beam = select();
        if (!beam.empty()) {
            m_layers.push_back({m_steps.last, std::move(beam)});
            return true;
        }
        if (step >= m_deadEnd.motion.lastStep) {
            const auto commonest =
                std::ranges::max_element(m_rejections, {}, [](const auto& entry) { return entry.second.first; });
            m_deadEnd = {Reach::DeadEnd, motionTo(m_nodes[m_layers.back().beam.front()], step),
                         commonest == m_rejections.end() ? Rejection{Fault::Goal, m_steps.last}
                                                         : commonest->second.second};
        }
        return false;
    }

    /// Returns to an earlier layer, to pass the dead end with more effort. False when no more is to be had.
    bool backUp()
    {

        const std::span retries = std::span(allRetries).first(m_request.isPersistent ? allRetries.size() : 1);
        if (m_layers.back().step > m_raisedUntil + m_clock.stepsIn(2)) // This is another dead end.
            m_retry = 0;
        if (m_retry < retries.size() && retries[m_retry].resolution == m_triedThroughout)
            ++m_retry;
        if (m_retry == retries.size() || m_work > maxWork)
            return false;

        const Retry& retry = retries[m_retry++];
        const TimeStep back =
            std::max(m_layers.back().step, m_deadEnd.motion.lastStep) - m_clock.stepsIn(retry.seconds);
        m_raisedUntil = std::max(m_raisedUntil, m_steps.last + m_clock.stepsIn(1));
        while (m_layers.size() > 1 && m_layers.back().step > back)
            m_layers.pop_back();
        if (m_layers.size() == 1 && m_raisedUntil >= m_deadline && !m_triedThroughout)
            m_triedThroughout = retry.resolution;
        setResolution(*retry.resolution);
        return true;
    }

    Outlook outlookOf(TimeStep step, const CurvePoint& along) const
    {
        return m_request.seeksGoal ? m_approach.aim.outlook(step, along, m_limits) : m_approach.aim.cruising(along);
    }

    void addAdvance(int parent, const Manoeuvre& manoeuvre, bool maySwerve)
    {
        const CurvePoint end = pointOn(manoeuvre.pieces, m_clock.timeOf(m_steps.last));
        if (m_nodes[parent].goalStep) {
            m_advances.push_back({parent, manoeuvre, end, m_approach.aim.cruising(end), false, maySwerve});
            return;
        }
        const bool mayArrive =
            m_request.seeksGoal && m_approach.aim.likelyArrival(manoeuvre.pieces, {m_steps.first + 1, m_steps.last});
        if (const Outlook outlook = outlookOf(m_steps.last, end); mayArrive || outlook.cost < infinity)
            m_advances.push_back({parent, manoeuvre, end, outlook, mayArrive, maySwerve});
    }

    /// Follows the engine's limit, which falls as the speed rises.
    Manoeuvre fullThrottle(const CurvePoint& from, double start, double ramp, double seconds) const
    {
        const auto limitAfter = [&](double time) {
            const Vehicle& vehicle = m_approach.vehicle();
            const double speed = from.first + (time + m_clock.dt / 2) * vehicle.accelerationsAt(from.first).high;
            return std::min(m_limits.acceleration.high, 0.985 * vehicle.accelerationsAt(speed).high);
        };
        Manoeuvre manoeuvre = thenHold(start, cubic(from, (limitAfter(ramp) - from.second) / ramp), ramp);
        Polynomial& rest = manoeuvre.pieces.back().polynomial;
        rest = cubic(rest.at(0), (limitAfter(seconds) - limitAfter(ramp)) / (seconds - ramp));
        return manoeuvre;
    }

    void addAdvances(int parent)
    {
        const Node& node = m_nodes[parent];
        const CurvePoint& from = node.state.along;
        const double start = m_clock.timeOf(m_steps.first);
        const double seconds = (m_steps.last - m_steps.first) * m_clock.dt;
        const double ramp = std::min(seconds, m_resolution->rampSeconds);
        const double power =
            0.94 * m_approach.vehicle().accelerationsAt(from.first + seconds * std::max(from.second, 3.0)).high;
        const Interval reachable{std::max(m_limits.acceleration.low, from.second + ramp * m_limits.jerk.low),
                                 std::min(m_limits.acceleration.high, from.second + ramp * m_limits.jerk.high)};

        bool stops = from.first < 1;
        std::vector<double> tried;
        const auto tryAcceleration = [&](double wanted, bool maySwerve) {
            constexpr double alike = 0.1;
            const double acceleration = std::max(std::min({wanted, power, reachable.high}), reachable.low);
            if (std::ranges::any_of(tried, [&](double other) { return std::abs(other - acceleration) < alike; }))
                return;
            tried.push_back(acceleration);
            const Manoeuvre manoeuvre = thenHold(start, cubic(from, (acceleration - from.second) / ramp), ramp);
            // It must have the speed left to let go of the brake.
            const double speed = pointOn(manoeuvre.pieces, start + seconds).first;
            if (acceleration <= 0 && speed <= acceleration * acceleration / m_limits.jerk.high && from.first >= 0)
                stops = true;
            else
                addAdvance(parent, manoeuvre, maySwerve);
        };
        for (const double change : {0.0, -0.5, 0.5})
            tryAcceleration(node.outlook.acceleration + change, change == 0);
        for (std::size_t i = 0; i < m_resolution->accelerations.size(); ++i)
            tryAcceleration(m_resolution->accelerations[i], i % 2 == 1);
        if (m_effort == Effort::Utmost && ramp < seconds)
            addAdvance(parent, fullThrottle(from, start, ramp, seconds), true);
        if (stops)
            addAdvance(parent,
                       stopWithin(start, from,
                                  std::max(seconds, 1.01 * std::sqrt(6 * std::abs(from.first) / m_limits.jerk.high))),
                       true);
    }

    void addSwerves(const Node& node)
    {
        const FrenetState& from = node.state;
        const bool isRoot = node.across.isNone();
        if (!isRoot)
            m_swerves.push_back(node.across);

        const bool keepsToLine = m_resolution->nudges.empty();
        std::vector<double> offsets =
            keepsToLine ? std::vector{0.0} : offsetsWorthTrying(m_approach, from, m_resolution->nudges);
        if (const Target* target = node.outlook.target;
            target && (target->offset() != 0 || target->slope != 0) && (!keepsToLine || node.outlook.seconds < 2)) {
            offsets.push_back(target->offset());
            if (const double length = node.outlook.station - from.along.value; length > 1)
                m_swerves.push_back(swerve(from, {target->offset(), target->slope}, length));
        }
        const bool isSettled = !isRoot && from.across.first == 0 && from.across.second == 0;
        for (const double offset : offsets) {
            if (isSettled && std::abs(offset - from.across.value) < (keepsToLine ? 1e-6 : 0.05))
                continue;
            const double shortest = shortestSwerve(m_approach.vehicle(), m_limits, from, offset);
            m_swerves.push_back(swerve(from, {offset}, leisurelySwerve(shortest, from)));
            m_swerves.push_back(swerve(from, {offset}, m_resolution->briskSwerve * shortest));
        }
        const double speed = std::max(from.along.first, 1.0);
        const double third = m_approach.vehicle().maxSteeringRate / (m_approach.vehicle().wheelbase() * speed);
        if (m_resolution == &fine) { // It may turn the wheel nearly as fast as it can.
            const double length = 1.3 * speed * m_resolution->edgeSeconds;
            const double bending = m_approach.corridor.line().at(from.along.value + length / 2).curvatureRate;
            for (const double share : {-0.8, 0.8})
                m_swerves.push_back(thenHold(from.along.value, cubic(from.across, share * third - bending), length));
        }
        if (!isSettled &&
            !keepsToLine) { // To straighten up wherever that ends is the quickest way out of a large heading error.
            const double length = std::max(1.0, 1.1 * std::sqrt(6 * std::abs(from.across.first) / third) +
                                                    3 * std::abs(from.across.second) / third);
            m_swerves.push_back(thenHold(from.along.value, quartic(from.across, {}, length), length));
        }
    }

    /// Costs every edge out of the beam.
    void expand(const std::vector<int>& beam)
    {
        m_advances.clear();
        m_swerves.clear();
        m_children.clear();
        for (const int parent : beam) {
            const std::size_t firstAdvance = m_advances.size();
            const std::size_t firstSwerve = m_swerves.size();
            addAdvances(parent);
            addSwerves(m_nodes[parent]);
            for (std::size_t advance = firstAdvance; advance < m_advances.size(); ++advance)
                for (std::size_t swerve = firstSwerve; swerve < m_swerves.size(); ++swerve)
                    if (parent == 0 || swerve == firstSwerve || m_advances[advance].maySwerve)
                        m_children.push_back(
                            {std::uint32_t(m_children.size()), std::uint32_t(advance), std::uint32_t(swerve)});
        }

        m_work += m_children.size();
        m_pairs.clear();
        for (const Child& child : m_children)
            m_pairs.push_back({&m_advances[child.advance].manoeuvre, &m_swerves[child.swerve]});
        m_costs.clear();
        m_costing.sampleSteps(m_steps, 2);
        m_costing.appendCosts(m_pairs, m_costs);
        costCoasting();
        for (Child& child : m_children) {
            const Advance& advance = m_advances[child.advance];
            const Node& parent = m_nodes[advance.parent];
            const Pieces across = m_swerves[child.swerve].pieces;
            const double offset = pointOn(across, advance.end.value + std::max(advance.end.first, 2.0) / 2).value;
            child.place = {float(advance.end.value), float(advance.end.first + advance.end.second / 2), float(offset),
                           float(across.back().polynomial.coefficients[0])};
            child.kind = (parent.runsRed ? 2 : 0) + (parent.goalStep ? 1 : 0);
            double toGo = costToGo(advance, across);
            if (advance.mayArrive && parent.outlook.target)
                toGo = std::min(toGo, 30 * std::abs(parent.outlook.target->aimedOffsets.excess(offset)));
            child.estimate =
                float(parent.cost + m_costs[child.index] + toGo + coastingShare * m_coastingCosts[child.index]);
        }

        // The bits of floats that are not negative sort as the floats do, and integers sort several times as fast.
        m_ranking.clear();
        for (const Child& child : m_children)
            if (child.estimate < (m_best ? m_best->cost : infinity))
                m_ranking.push_back(std::uint64_t(std::bit_cast<std::uint32_t>(child.estimate)) << 32 | child.index);
        boost::sort::pdqsort_branchless(m_ranking.begin(), m_ranking.end());
    }

    /// The outlook knows nothing of traffic, nor of what a lateral manoeuvre has yet to cost. A few seconds of coasting
    /// on
    /// from each edge show both.
    void costCoasting()
    {
        constexpr double seconds = 3;
        constexpr double easing = 1;
        constexpr std::array inOutlook{CostKind::LongitudinalJerk, CostKind::PathLength, CostKind::VelocityOffset,
                                       CostKind::Velocity};
        const StepRange steps{m_steps.last, std::min(m_steps.last + m_clock.stepsIn(seconds),
                                                     m_deadline + m_clock.stepsIn(aftermathSeconds))};
        m_coastingCosts.clear();
        if (steps.last <= steps.first) {
            m_coastingCosts.resize(m_pairs.size());
            return;
        }
        for (Advance& advance : m_advances) {
            const double start = m_clock.timeOf(steps.first);
            advance.coasting = advance.end.first + advance.end.second * easing / 2 > 0
                                   ? thenHold(start, cubic(advance.end, -advance.end.second / easing), easing)
                                   : stopWithin(start, advance.end, easing);
        }
        for (const Child& child : m_children)
            m_pairs[child.index].along = &m_advances[child.advance].coasting;
        m_costing.sampleSteps(steps, 3);
        m_costing.appendCosts(m_pairs, m_coastingCosts, inOutlook);
    }

    double costToGo(const Advance& advance, Pieces across) const
    {
        if (m_nodes[advance.parent].goalStep)
            return 0;
        return advance.outlook.cost + m_approach.aim.lateralCost(advance.outlook, advance.end, across);
    }

    /// None for an edge that fails, and for one that completes a motion.
    std::optional<Node> validated(const Child& child)
    {
        const Advance& advance = m_advances[child.advance];
        const Node& parent = m_nodes[advance.parent];
        const Manoeuvre& across = m_swerves[child.swerve];
        const Outcome outcome = validate(
            m_approach, {advance.manoeuvre.pieces, across.pieces, m_steps, m_limits, parent.goalStep, m_mayRunRed});
        if (outcome.rejection) {
            auto& [count, example] = m_rejections[{outcome.rejection->fault, outcome.rejection->obstacle}];
            count += outcome.rejection->fault >= Fault::Road ? 100 : 1; // The scene says more than a limit does.
            example = *outcome.rejection;
            m_hasMetRed = m_hasMetRed || example.fault == Fault::RedLight;
            if (!outcome.goalStep)
                return std::nullopt;
        }

        Node node{advance.parent,
                  advance.manoeuvre,
                  across,
                  {advance.end, pointOn(across.pieces, advance.end.value)},
                  outcome.goalStep ? m_approach.aim.cruising(advance.end) : advance.outlook,
                  parent.cost + m_costs[child.index] + (outcome.runsRed ? redLightCost : 0),
                  0,
                  outcome.goalStep,
                  parent.runsRed || outcome.runsRed,
                  std::max(parent.effort, m_effort)};
        node.estimate = node.cost + (node.goalStep ? 0 : costToGo(advance, across.pieces)) +
                        coastingShare * m_coastingCosts[child.index];
        if (node.goalStep && !parent.goalStep && (!m_unsafe || node.cost < m_unsafe->cost))
            m_unsafe = node;
        if (outcome.rejection || node.estimate == infinity)
            return std::nullopt;
        if (!node.goalStep || m_steps.last < *node.goalStep + m_safeSteps)
            return node;
        node.cost = node.estimate;
        if (!m_best || node.cost < m_best->cost)
            m_best = node;
        return std::nullopt;
    }

    /// Takes the cheapest valid edge into each cell of a grid, in cost order, until the beam has `size` nodes. A cell
    /// whose few cheapest edges all fail is given up.
    void fill(std::vector<int>& beam, std::size_t size, std::array<double, 4> cell)
    {
        constexpr int triesPerCell = 3;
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

        std::size_t attemptsLeft = 5 * m_resolution->beam;
        for (const std::uint64_t rank : m_ranking) {
            Child& child = m_children[std::uint32_t(rank)];
            if (beam.size() >= size || attemptsLeft == 0 || (m_best && child.estimate >= m_best->cost))
                break;
            if (child.isTried || ++triesOf(child) > triesPerCell)
                continue;
            child.isTried = true;
            --attemptsLeft;
            m_work += m_steps.last - m_steps.first;
            if (const std::optional<Node> node = validated(child)) {
                triesOf(child) = triesPerCell;
                m_taken.push_back(&child);
                beam.push_back(int(m_nodes.size()));
                m_nodes.push_back(*node);
            }
        }
    }

    /// The next beam, best first. Part of it is spread over all that can be reached, since the cheapest edges may all
    /// lead into one dead end.
    std::vector<int> select()
    {
        Bounds spread;
        for (const Advance& advance : m_advances)
            spread.add(Bounds::around({advance.end.value, advance.end.first}));
        const double parts = std::sqrt(double(m_resolution->beam));
        const double fineness = m_resolution->edgeSeconds;

        std::vector<int> beam;
        m_taken.clear();
        m_rejections.clear();
        const double lane = m_approach.corridor.at(spread.centre().x).laneWidth;
        fill(beam, m_resolution->beam * 3 / 10, {fineness, fineness / 2, fineness / 2, 1});
        fill(beam, m_resolution->beam / 2, {infinity, infinity, lane, lane});
        if (m_resolution != &coarse)
            fill(beam, m_resolution->beam,
                 {std::max(6 * spread.size().x / double(m_resolution->beam), fineness), infinity, infinity, infinity});
        fill(beam, m_resolution->beam,
             {std::max(spread.size().x / parts, 1.5 * fineness), std::max(spread.size().y / parts, fineness), lane / 2,
              lane});
        fill(beam, m_resolution->beam, {fineness / 2, fineness / 4, fineness / 4, 0.5});
        std::ranges::stable_sort(beam, {}, [this](int node) { return m_nodes[node].estimate; });
        return beam;
    }

    Motion motionTo(const Node& last, TimeStep lastStep) const
    {
        std::vector<const Node*> edges;
        for (const Node* node = &last; node->parent >= 0; node = &m_nodes[node->parent])
            edges.push_back(node);
        Motion motion{.limits = limitsAt(last.effort, m_approach.vehicle()),
                      .lastStep = lastStep,
                      .goalStep = last.goalStep,
                      .runsRed = last.runsRed};
        for (auto edge = edges.rbegin(); edge != edges.rend(); ++edge) {
            continueWith(motion.along, (*edge)->along.pieces, (*edge)->along.pieces.front().start);
            continueWith(motion.across, (*edge)->across.pieces, (*edge)->across.pieces.front().start);
        }
        return motion;
    }

    Approach& m_approach;
    Costing& m_costing;
    const Clock& m_clock;
    SearchRequest m_request;
    bool m_mayRunRed;
    bool m_hasMetRed = false;
    TimeStep m_safeSteps;
    TimeStep m_deadline;
    std::vector<Node> m_nodes;
    std::vector<Layer> m_layers;
    std::optional<Node> m_best;
    std::optional<Node> m_unsafe;
    SearchResult m_deadEnd{.motion = {.lastStep = -lastPossibleStep}}; ///< The latest one so far.

    Effort m_effort = Effort::Gentle;

    const Resolution* m_resolution = nullptr;
    Limits m_limits = limitsAt(Effort::Utmost, m_approach.vehicle());
    TimeStep m_raisedUntil = -lastPossibleStep;
    std::size_t m_retry = 0;
    const Resolution* m_triedThroughout = nullptr;
    std::size_t m_work = 0;

    // The layer in work.
    StepRange m_steps;
    std::vector<Advance> m_advances;
    std::vector<Manoeuvre> m_swerves;
    std::vector<Child> m_children;
    std::vector<std::uint64_t> m_ranking;
    std::vector<Pair> m_pairs;
    std::vector<double> m_costs;
    std::vector<double> m_coastingCosts;
    std::vector<const Child*> m_taken;
    std::map<std::pair<Fault, const Obstacle*>, std::pair<int, Rejection>> m_rejections;
};

} // namespace

Limits limitsAt(Effort effort, const Vehicle& vehicle)
{
    const double topSpeed = 0.99 * vehicle.speeds.high;
    const double grip = 0.95 * vehicle.maxAcceleration;
    if (effort == Effort::Gentle)
        return {.topSpeed = topSpeed};
    if (effort == Effort::Firm)
        return {topSpeed, {-8, 6}, {-10, 10}, 7, 0.05};
    return {topSpeed, {-grip, grip}, {-80, 80}, grip, 0.01};
}

SearchResult search(Approach& approach, Costing& costing, const SearchRequest& request)
{
    BeamSearch lawful(approach, costing, request, false);
    SearchResult result = lawful.run();
    if (result.reach > Reach::DeadEnd || !lawful.hasMetRed())
        return result;
    if (!request.isPersistent)
        result = BeamSearch(approach, costing, {request.step, request.state, true, request.seeksGoal}, false).run();
    return result.reach > Reach::DeadEnd ? result : BeamSearch(approach, costing, request, true).run();
}

} // namespace egoscope::lattice
