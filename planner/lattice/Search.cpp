#include "planner/lattice/Search.h"

#include "planner/lattice/Beam.h"

namespace egoscope::lattice {
namespace {

constexpr double searchSeconds = 24; // A longer run is searched again on the way.

/// After so much work it stays coarse. This bounds a cycle's time without making the result depend on a clock.
constexpr std::size_t maxWork = 250'000;

// clang-format off
const Resolution coarse{Effort::Gentle, 1.0, 1.0, 10, 1.0, {-3, -1.5, 0, 1.5}, {0}, 1.25};
const Resolution medium{Effort::Firm, 0.6, 0.6, 36, 0.6, {-7, -4, -2, 0, 2, 4}, {0, -0.7, 0.7}, 1.1};
const Resolution onTheLine{Effort::Utmost, 0.5, 0.3, 60, 0.5, {-8, -4, -2, -1, 0, 1, 2, 4, 8}, {}, 1.1};
const Resolution crawling{Effort::Firm, 2.0, 2.0, 40, 0.4, {0}, {0, -1.2, 1.2, -2.4, 2.4}, 1.1, {0.3, 0.8}};
const Resolution fine{Effort::Utmost, 0.4, 0.15, 100, 0.4, {-10.9, -7, -3, 0, 3, 7, 11}, {0, -0.35, 0.35, -1, 1}, 1.0, {}, true};
// clang-format on

/// One way to try again after a dead end.
struct Retry {
    const Resolution* resolution;
    double seconds; ///< How far back it starts.
};

std::vector<Retry> retriesAfter(Reach reach, double initialSpeed)
{
    if (reach == Reach::Stuck)
        return {{&crawling, searchSeconds}, {&medium, searchSeconds}, {&onTheLine, searchSeconds}};
    std::vector<Retry> retries{{&medium, 3}, {&onTheLine, searchSeconds}, {&medium, searchSeconds}, {&fine, 2.5}};
    if (initialSpeed < 1)
        retries.insert(retries.begin() + 1, {&crawling, searchSeconds});
    return retries;
}

class Search {
public:
    Search(Approach& approach, Costing& costing, const SearchRequest& request, bool mayRunRed)
        : m_approach(approach), m_clock(approach.clock), m_request(request),
          m_beam(approach, costing, request.step, request.state, {request.seeksGoal, mayRunRed}),
          m_deadline(std::max(approach.task.problem.deadline(), request.step + 1)), m_layers{{request.step, {0}}}
    {
    }

    SearchResult run()
    {
        const TimeStep safeSteps = m_clock.stepsIn(safeSeconds);
        const TimeStep horizon = m_request.step + m_clock.stepsIn(searchSeconds);
        const TimeStep end = m_request.seeksGoal ? horizon : std::min(horizon, m_deadline + safeSteps);
        const std::optional<Node>& best = m_beam.best();
        int layersWithGoal = 0;
        for (bool goesOn = true; goesOn;) {
            const Layer& layer = m_layers.back();
            const Node& first = m_beam[layer.nodes.front()];
            // Once there is a way to the goal, only one that promises to be much cheaper is worth many more layers.
            if (best && (layer.step >= end || (++layersWithGoal > 2 && first.estimate > best->cost / 2 - 5)))
                break;
            if (layer.step < end ||
                std::ranges::any_of(layer.nodes, [this](int node) { return m_beam[node].goalStep.has_value(); })) {
                goesOn = addLayer() || (!best && backUp(Reach::DeadEnd));
            } else if (m_request.seeksGoal && isStuck()) {
                goesOn = backUp(Reach::Stuck);
            } else {
                return {m_request.seeksGoal ? Reach::OnTheWay : Reach::Survives, m_beam.motionTo(first, layer.step)};
            }
        }
        if (best)
            return {Reach::Goal, m_beam.motionTo(*best, *best->goalStep + safeSteps)};
        if (const std::optional<Node>& arrival = m_beam.firstArrival())
            return {Reach::UnsafeGoal, m_beam.motionTo(*arrival, *arrival->goalStep)};
        return m_furthest;
    }

    bool hasMetRed() const { return m_beam.hasMetRed(); }

private:
    /// False at a dead end.
    bool addLayer()
    {
        const bool isRaised = m_layers.back().step <= m_raisedUntil && m_beam.work() < maxWork;
        Layer layer = m_beam.grow(m_layers.back(), isRaised ? *m_raised : coarse);
        if (const auto rejection = m_beam.commonestRejection();
            rejection && rejection->step <= m_deadline && (rejection->fault >= Fault::Road || layer.nodes.empty()))
            m_lastRejection = *rejection;
        if (layer.nodes.empty())
            return false;
        m_layers.push_back(std::move(layer));
        return true;
    }

    /// Whether the best node has hardly moved for some seconds, for no light and with somewhere to go.
    bool isStuck() const
    {
        constexpr double seconds = 5;
        const Node* last = &m_beam[m_layers.back().nodes.front()];
        const Node* earlier = last;
        while (earlier->parent > 0 && last->along.pieces.front().start - earlier->along.pieces.front().start < seconds)
            earlier = &m_beam[earlier->parent];
        const double station = last->state.along.value;
        return !hasMetRed() && last->along.pieces.front().start - earlier->along.pieces.front().start >= seconds &&
               station - earlier->state.along.value < seconds * m_approach.aim.desiredSpeed(station) / 10;
    }

    /// Returns to an earlier layer, to try another resolution from there. False when none is left.
    bool backUp(Reach reach)
    {
        const TimeStep step = m_layers.back().step;
        if (std::pair(reach, step) >= std::pair(m_furthest.reach, m_furthest.motion.lastStep)) {
            const bool isRecent =
                m_lastRejection.step >= step - m_clock.stepsIn(reach == Reach::Stuck ? searchSeconds : 3);
            m_furthest = {reach, m_beam.motionTo(m_beam[m_layers.back().nodes.front()], step),
                          isRecent ? m_lastRejection : Rejection{Fault::Goal, step}};
        }

        if (step > m_raisedUntil + m_clock.stepsIn(2)) { // This is a new dead end.
            m_retries = retriesAfter(reach, m_request.state.along.first);
            m_retries.resize(m_request.isPersistent ? m_retries.size() : 1);
        }
        if (m_retries.empty() || m_beam.work() >= maxWork)
            return false;

        const Retry retry = m_retries.front();
        m_retries.erase(m_retries.begin());
        m_raised = retry.resolution;
        m_raisedUntil = std::max(m_raisedUntil, step + m_clock.stepsIn(2));
        const TimeStep back = std::max(step, m_furthest.motion.lastStep) - m_clock.stepsIn(retry.seconds);
        while (m_layers.size() > 1 && m_layers.back().step > back)
            m_layers.pop_back();
        if (m_layers.size() == 1 && m_raisedUntil >= m_deadline) // It would only repeat this.
            std::erase_if(m_retries, [this](const Retry& other) { return other.resolution == m_raised; });
        return true;
    }

    Approach& m_approach;
    const Clock& m_clock;
    SearchRequest m_request;
    Beam m_beam;
    TimeStep m_deadline;
    std::vector<Layer> m_layers;
    SearchResult m_furthest{.motion = {.lastStep = -lastPossibleStep}};
    Rejection m_lastRejection{.step = -lastPossibleStep};
    std::vector<Retry> m_retries; ///< Those that are left for the latest dead end.
    const Resolution* m_raised = &coarse;
    TimeStep m_raisedUntil = -lastPossibleStep;
};

} // namespace

bool SearchResult::isBetterThan(const SearchResult& other) const
{
    const auto rank = [](const SearchResult& of) {
        return std::pair(of.reach, of.reach == Reach::DeadEnd ? of.motion.lastStep : -int(of.motion.runsRed));
    };
    return rank(*this) > rank(other);
}

SearchResult search(Approach& approach, Costing& costing, const SearchRequest& request)
{
    Search lawful(approach, costing, request, false);
    SearchResult result = lawful.run();
    if (result.reach > Reach::DeadEnd || !lawful.hasMetRed())
        return result;
    if (!request.isPersistent)
        result = Search(approach, costing, {request.step, request.state, true, request.seeksGoal}, false).run();
    return result.reach > Reach::DeadEnd ? result : Search(approach, costing, request, true).run();
}

} // namespace egoscope::lattice
