#include "planner/lattice/Cycle.h"

#include "planner/lattice/LateralOptimiser.h"
#include "planner/lattice/Tracking.h"

#include <fmt/core.h>

#include <set>

namespace egoscope::lattice {
namespace {

constexpr int costSamples = 12;

/// A longitudinal candidate with a lateral one, by their places in the bundles.
struct Entry {
    std::size_t along = 0;
    std::size_t across = 0;
    bool isOptimised = false; ///< The lateral optimisation's curve takes the place of the guide's.
    double cost = 0;
    bool isJudged = false;
    std::optional<Rejection> rejection;

    bool isGuide() const { return along == 0 && across == 0 && !isOptimised; }
};

std::string reasonFor(Fault fault)
{
    if (fault < Fault::Road)
        return "infeasible_kinematic";
    return fault <= Fault::Obstacle ? "infeasible_collision" : "infeasible_rule";
}

class Cycle {
public:
    Cycle(Approach& approach, Costing& costing, const CycleRequest& request)
        : m_approach(approach), m_costing(costing), m_request(request), m_situation(request.situation),
          m_guide(m_situation.guide), m_along(longitudinalCandidates(approach, m_situation)),
          m_across(lateralCandidates(approach, m_situation))
    {
    }

    CycleResult run()
    {
        costAll();
        CycleResult result{
            .plan = {.candidatesCosted = int(m_entries.size()), .hasOptimisedLaterally = m_hasOptimised}};

        // A valid guide is kept for a small gain, and is not worth many validations.
        const bool hasGuide = !m_request.guideFault;
        m_changeCost = hasGuide ? 0.02 + 0.005 * m_entries.front().cost : 0;
        for (Entry& entry : std::span(m_entries).subspan(1))
            entry.cost += m_changeCost;
        const double worthChanging = m_request.keepsGuide ? 0 : hasGuide ? m_entries.front().cost : infinity;
        int validationsLeft = hasGuide ? 4 : 64;
        m_entries.front().isJudged = true;
        m_entries.front().rejection = m_request.guideFault;
        const auto cheaper =
            std::ranges::partition(m_entries, [&](const Entry& entry) { return entry.cost < worthChanging; }).begin();
        std::sort(m_entries.begin(), cheaper, isBefore);
        const Entry* chosen = nullptr;
        for (auto entry = m_entries.begin(); entry != cheaper && !chosen && validationsLeft > 0; ++entry) {
            if (entry->isJudged || isPlainlyInvalid(*entry))
                continue;
            --validationsLeft;
            result.motion = judge(*entry, result.plan.states);
            chosen = result.motion ? &*entry : nullptr;
        }
        if (m_approach.task.settings.candidates > 0)
            result.plan.candidates = record(chosen ? *chosen : *std::ranges::find_if(m_entries, &Entry::isGuide));
        return result;
    }

private:
    static bool isBefore(const Entry& a, const Entry& b)
    {
        return std::tie(a.cost, a.along, a.across, a.isOptimised) < std::tie(b.cost, b.along, b.across, b.isOptimised);
    }

    Pair pairOf(const Entry& entry) const
    {
        return {&m_along.manoeuvres[entry.along], &m_across.manoeuvres[entry.across]};
    }

    TimeStep lastCostedStep() const
    {
        return m_situation.steps.last + (mustArrive() ? m_approach.clock.stepsIn(aftermathSeconds - safeSeconds) : 0);
    }

    void shareLateral(bool isOptimised)
    {
        const double from = m_situation.state.along.value;
        const double to = pointOn(m_guide.along, m_approach.clock.timeOf(lastCostedStep())).value;
        m_costing.shareLateral(isOptimised ? m_optimised : m_guide.across,
                               {from, to + (m_situation.rejoins() ? 0 : 10)});
    }

    void costFrom(std::size_t first)
    {
        std::vector<Pair> pairs(m_entries.size() - first);
        std::ranges::transform(std::span(m_entries).subspan(first), pairs.begin(),
                               [this](const Entry& entry) { return pairOf(entry); });
        std::vector<double> costs;
        costs.reserve(pairs.size());
        m_costing.appendCosts(pairs, costs);
        for (std::size_t i = 0; i < costs.size(); ++i)
            m_entries[first + i].cost = costs[i];
    }

    /// The cheapest few of some entries.
    static std::vector<Entry> cheapest(std::span<const Entry> entries, std::size_t count)
    {
        std::vector<Entry> best(std::min(count, entries.size()));
        std::ranges::partial_sort_copy(entries, best, isBefore);
        return best;
    }

    /// Each one-dimensional candidate is costed with the guide's other half. The sum of two such costs ranks their pair
    /// well enough to pick the pairs that are costed in full.
    void costAll()
    {
        const std::size_t alongCount = m_along.manoeuvres.size();
        m_entries.reserve(alongCount + m_across.manoeuvres.size() + 4 * blockSize);
        for (std::size_t i = 0; i < alongCount; ++i)
            m_entries.push_back({i, 0});
        for (std::size_t i = 1; i < m_across.manoeuvres.size(); ++i)
            m_entries.push_back({0, i});
        m_costing.sampleSteps({m_situation.steps.first, lastCostedStep()}, costSamples, m_guide.along);
        shareLateral(false);
        costFrom(0);

        const std::size_t singles = m_entries.size();
        const std::size_t pairCount = m_request.guideFault ? 3 * blockSize : blockSize;
        const std::vector<Entry> bestAlong = cheapest(std::span(m_entries).subspan(1, alongCount - 1), blockSize - 1);
        std::vector<Entry> pairs;
        for (const Entry& across : cheapest(std::span(m_entries).subspan(alongCount), pairCount / 4))
            for (const Entry& along : std::span(bestAlong).first(std::min(bestAlong.size(), pairCount / 2)))
                pairs.push_back({along.along, across.across, false, along.cost + across.cost});
        if (!m_request.guideFault) // A pair whose halves do not gain together is not worth costing.
            std::erase_if(pairs, [this](const Entry& pair) { return pair.cost >= 2 * m_entries.front().cost; });
        std::ranges::copy(cheapest(pairs, pairCount), std::back_inserter(m_entries));
        costFrom(singles);

        if (m_request.optimisesLaterally && optimise()) {
            const std::size_t first = m_entries.size();
            m_entries.push_back({0, 0, true});
            for (const Entry& along : bestAlong)
                m_entries.push_back({along.along, 0, true});
            shareLateral(true);
            costFrom(first);
        }
    }

    bool optimise()
    {
        const std::optional<LateralProblem> problem = lateralProblem(m_approach, m_situation);
        m_hasOptimised = problem.has_value();
        std::optional<Curve> curve = problem ? solve(*problem) : std::nullopt;
        if (!curve)
            return false;
        m_optimised = std::move(*curve);
        continueWith(m_optimised, m_guide.across, problem->stations.high);
        return true;
    }

    bool mustArrive() const { return !m_situation.rejoins() && m_guide.goalStep; }

    /// The one-dimensional filter, which is much cheaper than a validation.
    bool isPlainlyInvalid(Entry& entry)
    {
        const Manoeuvre& along = m_along.manoeuvres[entry.along];
        if (along.isNone())
            return false;
        const StepRange steps = m_situation.steps;
        const Interval seconds{m_approach.clock.timeOf(steps.first),
                               std::min(along.end, m_approach.clock.timeOf(steps.last))};
        if (mustArrive() && along.end == infinity &&
            !m_approach.aim.likelyArrival(along.pieces, {steps.first + 1, *m_guide.goalStep}))
            entry.rejection = {Fault::Goal, *m_guide.goalStep};
        else if (const std::optional<Fault> fault = longitudinalFault(along.pieces, seconds, m_guide.limits))
            entry.rejection = {*fault, steps.first + 1};
        entry.isJudged = entry.rejection.has_value();
        return entry.isJudged;
    }

    Motion motionOf(const Entry& entry) const
    {
        return {spliced(m_along.manoeuvres[entry.along], m_guide.along),
                spliced(m_across.manoeuvres[entry.across], entry.isOptimised ? m_optimised : m_guide.across),
                m_guide.limits,
                m_guide.lastStep,
                m_guide.goalStep,
                m_guide.runsRed};
    }

    std::optional<Motion> judge(Entry& entry, std::vector<VehicleState>& states)
    {
        Motion motion = motionOf(entry);
        const Outcome outcome =
            validate(m_approach, {motion.along, motion.across, m_situation.steps, motion.limits, {}, m_guide.runsRed});
        entry.isJudged = true;
        entry.rejection = outcome.rejection;

        if (!entry.rejection && mustArrive() && !(outcome.goalStep && outcome.goalStep <= m_guide.goalStep))
            entry.rejection = {Fault::Goal, *m_guide.goalStep};
        if (entry.rejection)
            return std::nullopt;

        if (outcome.goalStep) {
            motion.goalStep = outcome.goalStep;
            motion.lastStep =
                std::min(m_situation.steps.last, *outcome.goalStep + m_approach.clock.stepsIn(safeSeconds));
        }
        states = {m_request.now};
        entry.rejection = track(m_approach, motion, states);
        return entry.rejection ? std::nullopt : std::optional(std::move(motion));
    }

    Candidate candidateOf(const Entry& entry)
    {
        const Motion motion = motionOf(entry);
        const StepRange steps = m_situation.steps;
        const TimeStep stride = std::max(1, (steps.last - steps.first) / costSamples);
        shareLateral(entry.isOptimised);
        Candidate candidate{.cost = entry.cost,
                            .feasible = !entry.rejection,
                            .kind = fmt::format("{}/{}", m_along.kinds[entry.along],
                                                entry.isOptimised ? "optimised" : m_across.kinds[entry.across]),
                            .terms = m_costing.termsOf(pairOf(entry))};
        if (!entry.isGuide() && m_changeCost > 0)
            candidate.terms.emplace_back("change", m_changeCost);
        candidate.states.push_back({steps.first * m_approach.clock.dt, m_request.now.pose(), m_request.now.speed});
        for (TimeStep step = steps.first + stride; step <= steps.last; step += stride)
            if (const auto axle = m_approach.corridor.line().toWorld(
                    stateOn(motion.along, motion.across, m_approach.clock.timeOf(step))))
                candidate.states.push_back(
                    {step * m_approach.clock.dt,
                     {bodyAt(m_approach.vehicle(), axle->frame).centre(), headingOf(axle->frame.ahead())},
                     axle->speed});
        if (entry.rejection) {
            candidate.reason = reasonFor(entry.rejection->fault);
            candidate.rejectedBy = nameOf(entry.rejection->fault);
            if (entry.rejection->obstacle)
                candidate.obstacleId = entry.rejection->obstacle->id;
        }
        return candidate;
    }

    /// The chosen entry, and then others in cost order: the cheapest, and in up to half of the places the cheapest that
    /// each obstacle or limit rejects. All are judged for this, on a copy of the graph, which must not learn from it.
    std::vector<Candidate> record(Entry chosen)
    {
        std::erase_if(m_entries, [&](const Entry& entry) {
            return entry.cost == infinity || (!isBefore(entry, chosen) && !isBefore(chosen, entry));
        });
        std::ranges::sort(m_entries, isBefore);
        const PathTimeGraph graph = m_approach.graph;
        std::vector<VehicleState> unused;
        std::vector<const Entry*> examples;
        std::set<std::pair<Fault, const Obstacle*>> seen;
        for (Entry& entry : m_entries) {
            if (!entry.isJudged && !isPlainlyInvalid(entry))
                judge(entry, unused);
            if (entry.rejection && seen.emplace(entry.rejection->fault, entry.rejection->obstacle).second)
                examples.push_back(&entry);
        }
        std::ranges::stable_partition(examples,
                                      [](const Entry* entry) { return entry->rejection->fault >= Fault::Road; });
        const auto wanted = std::size_t(m_approach.task.settings.candidates);
        std::set<const Entry*> shown(examples.begin(),
                                     examples.begin() + std::ptrdiff_t(std::min(examples.size(), wanted / 2)));
        for (const Entry& entry : m_entries)
            if (shown.size() + 1 < wanted)
                shown.insert(&entry);

        std::vector<Candidate> candidates{candidateOf(chosen)};
        for (const Entry* entry : shown)
            candidates.push_back(candidateOf(*entry));
        m_approach.graph = graph;
        return candidates;
    }

    Approach& m_approach;
    Costing& m_costing;
    const CycleRequest& m_request;
    const Situation& m_situation;
    const Motion& m_guide;
    Bundle m_along;
    Bundle m_across;
    Curve m_optimised;
    bool m_hasOptimised = false;
    double m_changeCost = 0;
    std::vector<Entry> m_entries; ///< The guide's is the first until they are sorted.
};

} // namespace

CycleResult planCycle(Approach& approach, Costing& costing, const CycleRequest& request)
{
    return Cycle(approach, costing, request).run();
}

} // namespace egoscope::lattice
