#include "app/drawing/Attributes.h"

#include "app/drawing/Fan.h"
#include "model/geometry/Overlap.h"
#include "model/geometry/Path.h"
#include "model/road/Signals.h"

#include <fmt/format.h>

#include <charconv>
#include <map>

namespace egoscope {
namespace {

std::string_view nameOf(LightColour colour)
{
    constexpr std::array names{"off", "red", "red and yellow", "green", "yellow"};
    return names[std::size_t(colour)];
}

std::string describe(const SignElement& element)
{
    static const std::map<std::string_view, std::string_view> names{
        {"205", "yield"},        {"R1-2", "yield"},        {"206", "stop"},          {"R1-1", "stop"},
        {"301", "right of way"}, {"306", "priority road"}, {"276", "no overtaking"}, {"720", "green arrow"}};
    double speed = 0;
    if (element.isSpeedLimit() && !element.values.empty())
        std::from_chars(element.values[0].data(), element.values[0].data() + element.values[0].size(), speed);
    if (speed > 0)
        return fmt::format("{:.0f} km/h", speed * 3.6);
    const auto name = names.find(element.code);
    return name == names.end() ? "sign " + oneLine(element.code) : std::string(name->second);
}

std::string describe(const Shape& shape)
{
    if (const auto* box = std::get_if<Rectangle>(&shape))
        return fmt::format("{:.2f} × {:.2f} m", box->length, box->width);
    if (const auto* circle = std::get_if<Circle>(&shape))
        return fmt::format("radius {:.2f} m", circle->radius);
    return fmt::format("polygon of {} points", outlineOf(shape).size());
}

std::string describeSpeed(double speed)
{
    return fmt::format("{:.2f} m/s ({:.0f} km/h)", speed, speed * 3.6);
}

/// Fills in the attributes of one subject.
class Sheet {
public:
    Sheet(const Replay& replay, TimeStep step, std::size_t ego)
        : m_replay(replay), m_scenario(replay.scenario()), m_step(step), m_time(replay.timeOf(step)),
          m_ego(ego < replay.actors().size() ? &replay.actors()[ego] : nullptr)
    {
    }

    Attributes of(Subject subject) &&
    {
        switch (subject.kind) {
        case Subject::Kind::Ego:
            addActor(m_replay.actors()[subject.index]);
            break;
        case Subject::Kind::Obstacle:
            addObstacle(m_scenario.obstacles[subject.index]);
            break;
        case Subject::Kind::Sign:
            addSign(m_scenario.signs[subject.index]);
            break;
        case Subject::Kind::Light:
            addLight(m_scenario.lights[subject.index]);
            break;
        case Subject::Kind::Candidate:
            for (const FanLine& line : fanAt(m_replay, m_step, {}))
                if (line.actor == subject.index && line.index == subject.part)
                    addCandidate(line);
            break;
        case Subject::Kind::Goal:
            addGoal(m_scenario.problems[subject.index], subject.part);
            break;
        case Subject::Kind::Lanelet:
            addLanelet(m_scenario.lanelets[subject.index]);
        }
        return std::move(m_attributes);
    }

private:
    /// An empty value is left out.
    void add(std::string_view name, std::string_view value)
    {
        if (!value.empty())
            m_attributes.rows.emplace_back(
                oneLine(name),
                oneLine(value.starts_with("-0.00 ") || value.starts_with("-0.000 ") ? value.substr(1) : value));
    }

    template <typename Value>
    void addList(std::string_view name, const std::vector<Value>& values)
    {
        add(name, fmt::to_string(fmt::join(values, ", ")));
    }

    void addMotion(Pose pose, std::optional<double> speed)
    {
        if (speed)
            add("speed", describeSpeed(*speed));
        add("position", fmt::format("{:.2f}, {:.2f} m", pose.position.x, pose.position.y));
        add("heading",
            fmt::format("{:.3f} rad ({:.0f}°)", pose.heading, wrapAngle(pose.heading) * 180 / std::numbers::pi));
    }

    void addActor(const Actor& actor)
    {
        m_attributes.title = actor.name;
        const TraceState state = actor.stateAt(m_time);
        addMotion(state.pose, state.speed);
        if (const VehicleState* own = actor.ego ? actor.ego->stateAt(m_step) : nullptr;
            own && !actor.ego->dynamics.isPointMass())
            add("steering angle", fmt::format("{:.3f} rad", own->steeringAngle));
        for (const Measure& measure : actor.measures) {
            const auto reading = std::ranges::lower_bound(measure.readings, m_step, {}, &Reading::step);
            if (reading != measure.readings.end() && reading->step == m_step)
                add(measure.label,
                    fmt::format("{:.2f} {}{}", reading->value, measure.unit,
                                reading->obstacleId ? fmt::format(" (obstacle {})", *reading->obstacleId) : ""));
        }
        add("size", describe(actor.footprintAt(m_time)));
        if (actor.ego) {
            add("vehicle",
                fmt::format("{}, {}", actor.ego->dynamics.vehicle().name, abbreviation(actor.ego->dynamics.model())));
            add("planning problem", std::to_string(actor.ego->problemId));
        }
        if (const TracePlan* plan = actor.track ? actor.track->planAt(m_time) : nullptr)
            add("plan", fmt::format("from step {}, for {:.1f} s", m_replay.stepAt(plan->time()),
                                    plan->states.back().time - plan->time()));
        if (actor.track)
            add("gave up", actor.track->failure);
    }

    void addObstacle(const Obstacle& obstacle)
    {
        constexpr std::array roles{"static", "dynamic", "environment", "phantom"};
        m_attributes.title = fmt::format("obstacle {}", obstacle.id);
        add("type",
            fmt::format("{}{}{}", obstacle.type, obstacle.type.empty() ? "" : ", ", roles[std::size_t(obstacle.role)]));
        const Region region = obstacle.regionAt(m_step);
        if (region.empty()) {
            add("now", "not in the scene");
        } else if (m_ego) {
            double gap = std::numeric_limits<double>::infinity();
            for (const Shape& shape : region)
                gap = std::min(gap, clearance(m_ego->footprintAt(m_time), shape));
            add("gap to " + m_ego->name, gap > 0 ? fmt::format("{:.2f} m", gap) : "none: they touch");
        }
        if (const ObstacleState* state = obstacle.stateAt(m_step)) {
            addMotion(state->pose, state->speed);
            if (state->acceleration)
                add("acceleration", fmt::format("{:.2f} m/s²", *state->acceleration));
        }
        for (const BodyPart& part : obstacle.body)
            add(part.isTrailer ? "trailer" : "size", describe(part.shape));
        for (const SignalState& signal : obstacle.signalStates)
            if (signal.steps.contains(m_step))
                addList("signals", signal.active);
        if (!obstacle.occupancies.empty())
            add("prediction", fmt::format("set-based, {} occupancies", obstacle.occupancies.size()));
        if (!obstacle.isFixed())
            add("present", egoscope::describe(obstacle.lifetime()));
    }

    void addLaneletsWith(Id id, std::vector<Id> Lanelet::* own, std::vector<Id> StopLine::* atLine)
    {
        std::vector<Id> ids;
        for (const Lanelet& lanelet : m_scenario.lanelets)
            if (std::ranges::count(lanelet.*own, id) > 0 ||
                (lanelet.stopLine && std::ranges::count(*lanelet.stopLine.*atLine, id) > 0))
                ids.push_back(lanelet.id);
        addList("lanelets", ids);
    }

    void addSign(const TrafficSign& sign)
    {
        m_attributes.title = fmt::format("sign {}", sign.id);
        add("says", egoscope::describe(sign));
        for (const SignElement& element : sign.elements)
            add("code", fmt::format("{} {}", element.code, fmt::join(element.values, " ")));
        addLaneletsWith(sign.id, &Lanelet::signs, &StopLine::signs);
    }

    void addLight(const TrafficLight& light)
    {
        m_attributes.title = fmt::format("light {}", light.id);
        add("now", nameOf(light.colourAt(m_step)));
        add("direction", light.direction);
        std::vector<std::string> phases;
        phases.reserve(light.cycle.size());
        for (const LightPhase& phase : light.cycle)
            phases.push_back(fmt::format("{} {:g} s", nameOf(phase.colour), phase.duration * m_scenario.dt));
        addList("cycle", phases);
        addLaneletsWith(light.id, &Lanelet::lights, &StopLine::lights);
    }

    void addCandidate(const FanLine& line)
    {
        const Candidate& candidate = *line.candidate;
        m_attributes.title = fmt::format("candidate {} of {}", line.rank, m_replay.actors()[line.actor].name);
        add("outcome", line.isChosen ? "chosen" : outcomeOf(candidate));
        if (candidate.obstacleId)
            add("obstacle", std::to_string(*candidate.obstacleId));
        add("kind", candidate.kind);
        if (candidate.cost)
            add("cost", fmt::format("{:.6g}", *candidate.cost));
        for (const auto& [name, value] : candidate.terms)
            add("  " + name, fmt::format("{:.6g}", value));
        const TraceState& end = candidate.states.back();
        add("horizon", fmt::format("{:.1f} s", end.time - candidate.states.front().time));
        if (end.speed)
            add("final speed", describeSpeed(*end.speed));
    }

    /// Each condition says how the problem's ego stands with it now.
    void addGoal(const PlanningProblem& problem, std::size_t index)
    {
        const GoalState& goal = problem.goals[index];
        m_attributes.title = fmt::format("goal {}of problem {}",
                                         problem.goals.size() > 1 ? fmt::format("{} ", index + 1) : "", problem.id);
        const Actor* actor = m_ego; // A scenario with a problem has one.
        for (const Actor& other : m_replay.actors())
            if (other.ego && other.ego->problemId == problem.id)
                actor = &other;
        const TraceState state = actor->stateAt(m_time);
        const auto standing = [](double excess, std::string_view unit) {
            return excess == 0 ? "met"
                               : fmt::format("{:.3g} {} {}", std::abs(excess), unit, excess < 0 ? "under" : "over");
        };

        add("time", fmt::format("{}: {}", egoscope::describe(goal.steps),
                                goal.steps.contains(m_step) ? "open"
                                : m_step < goal.steps.first ? "not open yet"
                                                            : "closed"));
        if (const Point position = state.pose.position; goal.region.empty())
            add("position", "anywhere");
        else
            add("position",
                contains(goal.region, position)
                    ? "met"
                    : fmt::format("{:.2f} m away", distance(nearestPoint(goal.region, position), position)));
        if (goal.speed)
            add("speed", fmt::format("{:.2f} to {:.2f} m/s{}", goal.speed->low, goal.speed->high,
                                     state.speed ? ": " + standing(goal.speed->excess(*state.speed), "m/s") : ""));
        if (goal.heading)
            add("heading", fmt::format("{:.3f} to {:.3f} rad: {}", goal.heading->low, goal.heading->high,
                                       standing(goal.heading->angleExcess(state.pose.heading), "rad")));
        addList("lanelets", goal.lanelets);
    }

    void addLanelet(const Lanelet& lanelet)
    {
        m_attributes.title = fmt::format("lanelet {}", lanelet.id);
        addList("type", lanelet.types);
        add("length", fmt::format("{:.1f} m", Path(lanelet.centreLine()).length()));
        if (lanelet.speedLimit)
            add("speed limit", describeSpeed(*lanelet.speedLimit));
        addList("predecessors", lanelet.predecessors);
        addList("successors", lanelet.successors);
        for (const auto& [side, bound] : {std::pair("left", &lanelet.left), std::pair("right", &lanelet.right)})
            if (const std::optional<Neighbour>& neighbour = bound->neighbour)
                add(fmt::format("{} neighbour", side),
                    fmt::format("{}{}", neighbour->lanelet, neighbour->sameDirection ? "" : ", oncoming"));
        for (const TrafficLight* light : Signals(m_scenario).lightsOf(lanelet))
            add(fmt::format("light {}", light->id), nameOf(light->colourAt(m_step)));
        for (const TrafficSign& sign : m_scenario.signs)
            if (std::ranges::count(lanelet.signs, sign.id) > 0)
                add(fmt::format("sign {}", sign.id), egoscope::describe(sign));
        if (lanelet.stopLine)
            add("stop line", "yes");
        addList("for", lanelet.oneWayUsers);
        addList("both ways for", lanelet.bidirectionalUsers);
    }

    const Replay& m_replay;
    const Scenario& m_scenario;
    TimeStep m_step;
    double m_time;
    const Actor* m_ego;
    Attributes m_attributes;
};

} // namespace

Attributes attributesOf(const Replay& replay, Subject subject, TimeStep step, std::size_t ego)
{
    return Sheet(replay, step, ego).of(subject);
}

std::string describe(const TrafficSign& sign)
{
    std::vector<std::string> texts(sign.elements.size());
    std::ranges::transform(sign.elements, texts.begin(), [](const SignElement& element) { return describe(element); });
    return fmt::to_string(fmt::join(texts, ", "));
}

} // namespace egoscope
