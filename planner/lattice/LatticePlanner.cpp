#include "planner/lattice/LatticePlanner.h"

#include "checker/checks/Outcome.h"
#include "planner/lattice/Approaches.h"
#include "planner/lattice/Cycle.h"
#include "planner/lattice/Fallback.h"
#include "planner/lattice/Search.h"
#include "planner/lattice/Tracking.h"

#include <fmt/core.h>

namespace egoscope {
namespace lattice {
namespace {

constexpr double horizonSeconds = 8;
constexpr double secondsBetweenOptimisations = 0.5;
constexpr double secondsBetweenSearches = 1;

std::string explain(const Rejection& rejection)
{
    if (rejection.obstacle)
        return fmt::format("{} is in the way at step {}", describe(*rejection.obstacle), rejection.step);
    if (rejection.fault == Fault::Road)
        return fmt::format("the ego would leave the road at step {}", rejection.step);
    if (rejection.fault == Fault::Goal)
        return "the goal cannot be met in time";
    if (rejection.fault == Fault::RedLight)
        return fmt::format("a light is red at step {}", rejection.step);
    return fmt::format("the limit on {} would be broken at step {}", nameOf(rejection.fault), rejection.step);
}

class LatticePlanner final : public Planner {
public:
    explicit LatticePlanner(const PlanningTask& task)
        : m_task(task), m_forecast(m_task), m_approaches(m_task, m_forecast)
    {
        const InitialState& initial = task.problem.initial;
        if (const std::vector touched =
                task.obstacles.touching(initial.step, task.dynamics.vehicle().footprint(initial.pose));
            !touched.empty()) {
            m_failure = "the ego starts in contact with " + describe(*touched.front()->obstacle);
        } else if (std::optional<Choice> choice = m_approaches.choose()) {
            m_chosen = choice->costed;
            settleFor(std::move(choice->result), initial.step, *approach().start);
        } else {
            m_failure = "it found no line to follow in the direction that the ego faces";
        }
    }

    double initialSteeringAngle() const override { return m_chosen ? m_chosen->approach.initialSteeringAngle : 0; }

    Plan plan(const VehicleState& now) override
    {
        if (!m_chosen)
            return {.failure = m_failure};
        if (m_guide.goalStep && now.step >= *m_guide.goalStep && m_task.problem.isGoal(now.step, now.pose(), now.speed))
            return {};
        m_forecast.observe(now.step);
        approach().graph.update();
        const FrenetState state = stitch(now);

        if (isSearchDue(now.step))
            searchAgain(now, state, false);
        std::optional<Rejection> fault = followGuide(now);
        Plan plan = improve(now, state, fault, false);
        const bool isLost = fault.has_value();
        if (isLost) {
            searchAgain(now, state, true);
            fault = followGuide(now);
        }
        // A guide that is new after the lattice has run gets its candidates too.
        if (fallBack(now, state, fault) || isLost) {
            Plan again = improve(now, state, fault, m_isFallback);
            again.candidatesCosted += plan.candidatesCosted;
            again.hasOptimisedLaterally |= plan.hasOptimisedLaterally;
            if (!again.candidates.empty() || plan.candidates.empty())
                plan = std::move(again);
        }
        plan.isFallback = m_isFallback;
        plan.states = m_states;
        plan.failure = m_failure.empty() && fault ? "it found no way on: " + explain(*fault) : m_failure;
        return plan;
    }

private:
    Approach& approach() { return m_chosen->approach; }

    std::string whyNoGoal(const Rejection& reason)
    {
        if (m_task.problem.goals.empty())
            return "the planning problem has no goal";
        if (approach().aim.targets().empty() && !m_approaches.hasWayToGoal())
            return "it found no route to the goal";
        return "it found no way to the goal: " + explain(reason);
    }

    /// Adopts the result of a search for the goal or, after a dead end, whatever lasts longest.
    void settleFor(SearchResult result, TimeStep step, const FrenetState& state)
    {
        m_failure.clear();
        if (result.reach == Reach::DeadEnd || result.reach == Reach::Stuck)
            m_failure = whyNoGoal(result.reason);
        if (result.reach == Reach::DeadEnd) {
            if (SearchResult other = search(approach(), m_chosen->costing,
                                            {.step = step, .state = state, .isPersistent = true, .seeksGoal = false});
                other.isBetterThan(result))
                result = std::move(other);
        }
        m_searchedAt = step;
        if (!result.motion.along.empty())
            adopt(std::move(result.motion), result.reach);
    }

    void adopt(Motion motion, Reach reach)
    {
        m_guide = std::move(motion);
        m_reach = reach;
        m_isFallback = false;
        m_states.clear();
    }

    /// The state that the ego drove to, with the acceleration that the last plan has there, which KS states lack.
    FrenetState stitch(const VehicleState& now)
    {
        if (m_guide.along.empty())
            return *approach().start;
        const FrenetState planned = stateOn(m_guide.along, m_guide.across, approach().clock.timeOf(now.step));
        FrenetState state = approach().locate(now, planned.along.value).value_or(planned);
        state.along.second = planned.along.second;
        return state;
    }

    bool isSearchDue(TimeStep step)
    {
        const Clock& clock = approach().clock;
        if (step - m_searchedAt < clock.stepsIn(secondsBetweenSearches))
            return false;
        const bool runsOut =
            m_guide.lastStep - step <= clock.stepsIn(horizonSeconds) && m_guide.lastStep < m_task.problem.deadline();
        return m_forecast.isGuessing() || (runsOut && m_reach != Reach::DeadEnd && !m_guide.goalStep);
    }

    /// A guide that is still valid gives way only to a result that is as good.
    void searchAgain(const VehicleState& now, const FrenetState& state, bool isGuideLost)
    {
        m_chosen->pace(now.step, state.along);
        SearchResult best =
            search(approach(), m_chosen->costing, {now.step, state, isGuideLost || m_reach == Reach::Stuck});
        m_searchedAt = now.step;
        const bool isAsGood =
            best.reach >= std::max(Reach::OnTheWay, m_reach) && (!best.motion.runsRed || m_guide.runsRed);
        const bool runsOut = m_guide.lastStep - now.step <= approach().clock.stepsIn(horizonSeconds);
        if (isGuideLost || isAsGood || (!m_guide.goalStep && (m_reach < Reach::OnTheWay || runsOut)))
            settleFor(std::move(best), now.step, state);
    }

    /// Brings `m_states` up to date along the guide, and says why the guide cannot be driven, if so.
    std::optional<Rejection> followGuide(const VehicleState& now)
    {
        if (m_states.size() > 1 && m_states[1].step == now.step)
            m_states.erase(m_states.begin());
        else
            m_states = {now};
        if (m_guide.along.empty() || now.step >= m_guide.lastStep)
            return Rejection{Fault::Goal, now.step};
        if (m_forecast.isGuessing()) {
            const StepRange steps{now.step, std::min(m_guide.lastStep, m_forecast.certainUntil())};
            if (const auto rejection =
                    validate(approach(), {m_guide.along, m_guide.across, steps, m_guide.limits, m_guide.goalStep})
                        .rejection) {
                m_states = {now};
                return rejection;
            }
        }
        return track(approach(), m_guide, m_states);
    }

    /// With no way out it brakes, unless that would end sooner. True when it does, with `fault` brought up to date.
    bool fallBack(const VehicleState& now, const FrenetState& state, std::optional<Rejection>& fault)
    {
        const bool cannotMove = m_states.size() < 2;
        const bool isDoomed =
            m_reach == Reach::DeadEnd && m_guide.lastStep - now.step < approach().clock.stepsIn(fallbackSeconds);
        if (!cannotMove && !isDoomed)
            return false;
        const std::optional<Motion> motion = fallback(approach(), now.step, state, m_guide.across);
        if (!motion || (!cannotMove && motion->lastStep < m_guide.lastStep))
            return false;
        if (m_failure.empty() && fault)
            m_failure = "it found no way on: " + explain(*fault);
        adopt(*motion, Reach::DeadEnd);
        m_isFallback = true;
        fault = followGuide(now);
        return true;
    }

    /// Runs the lattice, and clears `fault` if it finds a new guide.
    Plan improve(const VehicleState& now, const FrenetState& state, std::optional<Rejection>& fault, bool keepsGuide)
    {
        if (m_guide.along.empty() || now.step >= m_guide.lastStep)
            return {};
        const Clock& clock = approach().clock;
        const TimeStep horizon = now.step + clock.stepsIn(horizonSeconds);
        const TimeStep last =
            m_guide.goalStep && *m_guide.goalStep <= horizon ? m_guide.lastStep : std::min(horizon, m_guide.lastStep);
        const bool optimises = fault || (now.step - clock.first) % clock.stepsIn(secondsBetweenOptimisations) == 0;
        CycleResult result = planCycle(approach(), m_chosen->costing,
                                       {now, {{now.step, last}, state, m_guide}, fault, optimises, keepsGuide});
        if (result.motion) {
            m_guide = std::move(*result.motion);
            m_states = std::move(result.plan.states);
            m_isFallback = false;
            fault.reset();
        }
        return std::move(result.plan);
    }

    PlanningTask m_task;
    Forecast m_forecast;
    Approaches m_approaches;
    CostedApproach* m_chosen = nullptr;
    Motion m_guide; ///< Has no curves until a search has found some.
    Reach m_reach = Reach::DeadEnd;
    bool m_isFallback = false;
    TimeStep m_searchedAt = 0;
    std::vector<VehicleState> m_states; ///< The KS model along the guide, from the present on.
    std::string m_failure;
};

} // namespace
} // namespace lattice

std::unique_ptr<Planner> createLatticePlanner(const PlanningTask& task)
{
    return std::make_unique<lattice::LatticePlanner>(task);
}

} // namespace egoscope
