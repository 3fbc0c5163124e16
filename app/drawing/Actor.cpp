#include "app/drawing/Actor.h"

#include "app/EntityNames.h"

namespace egoscope {
namespace {

constexpr VehicleType usualVehicle = VehicleType::Bmw320i;

TraceStates::const_iterator firstAfter(const TraceStates& states, double time)
{
    return std::ranges::upper_bound(states, time + traceTimeTolerance, {}, &TraceState::time);
}

TraceState interpolated(const TraceStates& states, double time)
{
    const auto after = firstAfter(states, time);
    if (after == states.begin())
        return states.front();
    TraceState state = *std::prev(after);
    if (after == states.end() || time - state.time <= traceTimeTolerance)
        return state;

    const double fraction = (time - state.time) / (after->time - state.time);
    state.time = time;
    state.pose = between(state.pose, after->pose, fraction);
    if (state.speed && after->speed)
        state.speed = std::lerp(*state.speed, *after->speed, fraction);
    return state;
}

TraceStates shiftedAhead(TraceStates states, double metres)
{
    for (TraceState& state : states)
        state.pose.position = state.pose.position + metres * direction(state.pose.heading);
    return states;
}

std::string egoName(Id problem, std::size_t egoCount)
{
    return egoCount > 1 ? "ego " + std::to_string(problem) : "ego";
}

Actor actorOf(const Ego& ego, std::string name, double dt)
{
    Actor actor{std::move(name), ego.dynamics.vehicle().length, ego.dynamics.vehicle().width};
    actor.ego = &ego;
    actor.vehicle = &ego.dynamics.vehicle();
    actor.trackToCentre = ego.dynamics.vehicle().centreToRearAxle;
    for (const VehicleState& state : ego.states)
        if (actor.driven.empty() || state.step * dt > actor.driven.back().time)
            actor.driven.push_back({state.step * dt, state.pose(), state.travelSpeed()});
    return actor;
}

/// Traces do not name planning problems, so a track belongs to the nearest ego that has none yet. A named track must
/// also start within that ego's length. Null when there is no such ego.
Actor* ownerOf(const Track& track, std::span<Actor> egos)
{
    const TraceState& start = track.driven.front();
    Actor* owner = nullptr;
    double least = std::numeric_limits<double>::infinity();
    for (Actor& ego : egos) {
        const double gap = distance(ego.stateAt(start.time).pose.position, start.pose.position);
        if (!ego.track && gap < least && (!track.name || gap < ego.length / 2)) {
            owner = &ego;
            least = gap;
        }
    }
    return owner;
}

/// What the track leaves unsaid about the vehicle stays as it is in `actor`.
void attach(Actor& actor, const Track& track, TraceFrame frame)
{
    actor.track = &track;
    if (track.vehicle) {
        actor.length = track.vehicle->length;
        actor.width = track.vehicle->width;
        actor.trackToCentre = track.vehicle->rearAxleToCentre.value_or(actor.trackToCentre);
    }
    if (frame == TraceFrame::Centre)
        actor.trackToCentre = 0;
    if (actor.driven.empty())
        actor.driven = shiftedAhead(track.driven, actor.trackToCentre);
}

Actor usualActor(std::string name, TraceStates driven)
{
    const Vehicle& vehicle = vehicleOf(usualVehicle);
    return {std::move(name), vehicle.length, vehicle.width, std::move(driven), nullptr, vehicle.centreToRearAxle};
}

/// The ego that a track is for, or null. In an imported scenario its name says so.
Actor* ownerOf(const Track& track, const std::optional<EntityName>& entity, std::span<Actor> egos)
{
    if (!entity)
        return ownerOf(track, egos);
    const auto owner =
        std::ranges::find_if(egos, [&](const Actor& ego) { return !ego.track && ego.ego->problemId == entity->id; });
    return owner == egos.end() ? nullptr : &*owner;
}

/// A named track gives its entity's reference point, and has the size of its obstacle.
void resemble(Actor& actor, const EntityName& entity, const Scenario& scenario)
{
    actor.trackToCentre = entity.centreAhead;
    const auto obstacle = std::ranges::find(scenario.obstacles, entity.id, &Obstacle::id);
    if (obstacle == scenario.obstacles.end() || obstacle->body.empty())
        return;
    const Point size = boundsOf(obstacle->body.front().shape).size();
    actor.length = size.x;
    actor.width = size.y;
}

/// A trace may also record the traffic, which must not be measured against itself.
bool isAnObstacle(const Actor& actor, const Scenario& scenario)
{
    const TraceState& start = actor.driven.front();
    return std::ranges::any_of(scenario.obstacles, [&](const Obstacle& obstacle) {
        return contains(obstacle.regionAt(nearestStep(start.time, scenario.dt)), start.pose.position);
    });
}

/// Gives an ego that only a trace describes the measures that a solution would have, from its state at each step.
void measure(Actor& actor, const Scenario& scenario)
{
    for (int type = 1; type <= int(VehicleType::Truck); ++type) {
        Ego ego{.dynamics = {VehicleModel::KinematicSingleTrack, VehicleType(type)}};
        const Vehicle& vehicle = ego.dynamics.vehicle();
        if (std::abs(vehicle.length - actor.length) > 0.01 || std::abs(vehicle.width - actor.width) > 0.01)
            continue;
        for (const auto& [step, state] : actor.statesBySteps(scenario.dt))
            ego.states.push_back({step, state.pose.position, state.pose.heading, state.speed.value_or(0)});
        actor.vehicle = &vehicle;
        actor.measures = measuresOf(scenario, ego);
    }
}

} // namespace

TimeStep nearestStep(double time, double dt)
{
    return TimeStep(std::clamp<double>(std::round(time / dt), -lastPossibleStep, lastPossibleStep));
}

std::vector<std::pair<TimeStep, TraceState>> Actor::statesBySteps(double dt) const
{
    std::vector<std::pair<TimeStep, TraceState>> states;
    constexpr TimeStep longestGap = 100;
    constexpr std::size_t mostFilled = 100'000;
    for (const TraceState& state : driven) {
        const TimeStep step = nearestStep(state.time, dt);
        const bool fills =
            !states.empty() &&
            (step <= states.back().first || (step - states.back().first <= longestGap && states.size() < mostFilled));
        for (TimeStep next = fills ? states.back().first + 1 : step; next <= step; ++next)
            states.emplace_back(next, stateAt(next * dt));
    }
    for (std::size_t i = 0; states.size() > 1 && i < states.size(); ++i) {
        const std::size_t first = std::min(i, states.size() - 2);
        const auto& [from, to] = std::tie(states[first].second, states[first + 1].second);
        if (!states[i].second.speed)
            states[i].second.speed = distance(from.pose.position, to.pose.position) / (to.time - from.time);
    }
    return states;
}

TraceState Actor::stateAt(double time) const
{
    return interpolated(driven, time);
}

Rectangle Actor::footprintAt(double time) const
{
    const Pose pose = stateAt(time).pose;
    return {length, width, pose.position, pose.heading};
}

TraceStates Actor::planAt(double time) const
{
    const TracePlan* plan = track ? track->planAt(time) : nullptr;
    if (track && !plan)
        return {};
    const TraceStates& states = plan ? plan->states : driven;
    TraceStates rest(firstAfter(states, time), states.end());
    if (!rest.empty() && rest.size() < states.size())
        rest.insert(rest.begin(), interpolated(states, time));
    return shiftedAhead(std::move(rest), plan ? trackToCentre : 0);
}

std::span<const Candidate> Actor::candidatesAt(double time) const
{
    const TracePlan* plan = track ? track->planAt(time) : nullptr;
    return plan ? plan->candidates : std::span<const Candidate>();
}

std::string outcomeOf(const Candidate& candidate)
{
    if (candidate.feasible)
        return "feasible";
    const std::string& reason = candidate.rejectedBy.empty() ? candidate.reason : candidate.rejectedBy;
    return reason.empty() ? "rejected" : "rejected: " + oneLine(reason);
}

double accelerationAfter(const TraceStates& plan, std::size_t index)
{
    const TraceState& from = plan[index];
    const TraceState& to = plan[index + 1];
    if (from.speed && to.speed)
        return (std::abs(*to.speed) - std::abs(*from.speed)) / (to.time - from.time);
    if (plan.size() < 3)
        return 0;
    const auto meanSpeed = [&plan](std::size_t i) {
        return distance(plan[i].pose.position, plan[i + 1].pose.position) / (plan[i + 1].time - plan[i].time);
    };
    const std::size_t first = std::min(index, plan.size() - 3);
    return 2 * (meanSpeed(first + 1) - meanSpeed(first)) / (plan[first + 2].time - plan[first].time);
}

std::vector<Actor> actorsOf(const Run& run)
{
    const Scenario& scenario = *run.scenario;
    std::vector<Actor> actors;
    for (const Ego& ego : run.egos)
        if (!ego.states.empty())
            actors.push_back(actorOf(ego, egoName(ego.problemId, run.egos.size()), scenario.dt));
    for (Actor& actor : actors)
        for (const EgoAnalysis& analysis : run.analysis.egos)
            if (analysis.problemId == actor.ego->problemId)
                actor.measures = analysis.measures;

    if (run.trace) {
        constexpr std::size_t mostMeasured = 20;
        const std::size_t egoCount = actors.size();
        for (const Track& track : run.trace->tracks) {
            const std::optional<EntityName> entity = entityNamed(scenario, track.name.value_or(""));
            Actor* owner = ownerOf(track, entity, std::span(actors).first(egoCount));
            Actor& actor = owner ? *owner : actors.emplace_back(usualActor(track.name.value_or("ego"), {}));
            if (entity)
                resemble(actor, *entity, scenario);
            attach(actor, track, run.trace->frame);
            if (!owner && actors.size() <= mostMeasured && !(track.name && isAnObstacle(actors.back(), scenario)))
                measure(actors.back(), scenario);
        }
    }

    if (actors.empty()) {
        for (const PlanningProblem& problem : scenario.problems) {
            const InitialState& start = problem.initial;
            actors.push_back(usualActor(egoName(problem.id, scenario.problems.size()),
                                        {{start.step * scenario.dt, start.pose, start.speed}}));
        }
    }
    return actors;
}

} // namespace egoscope
