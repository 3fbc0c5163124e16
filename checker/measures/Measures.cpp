#include "checker/measures/Measures.h"

#include "checker/measures/Comfort.h"
#include "checker/measures/Criticality.h"
#include "checker/measures/Encroachment.h"
#include "checker/measures/LaneKeeping.h"
#include "checker/measures/RiskScore.h"
#include "model/geometry/Overlap.h"

namespace egoscope {
namespace {

/// The measures that are worked out one state at a time.
struct Series {
    std::vector<Reading> clearance;
    std::vector<Reading> timeToCollision;
    std::vector<Reading> headway;
    std::vector<Reading> timeHeadway;
    std::vector<Reading> requiredDeceleration;
    std::vector<Reading> timeToBrake;
    std::vector<Reading> risk;
};

/// The nearest first.
std::vector<Forecast> obstaclesAround(const VehicleState& state, const ObstacleTable& table, Forecaster& forecaster)
{
    constexpr double sight = 500;
    std::vector<std::pair<double, const Footprint*>> near;
    for (const Footprint* footprint : table.near(state.step, Bounds::around(state.position).grown(sight)))
        if (const double gap = footprint->bounds.distanceTo(state.position); gap <= sight)
            near.emplace_back(gap, footprint);
    std::ranges::stable_sort(near, {}, [](const auto& entry) { return entry.first; });

    std::vector<Forecast> forecasts;
    forecasts.reserve(near.size());
    for (const auto& [gap, footprint] : near)
        forecasts.push_back(forecaster.of(*footprint, state.step));
    return forecasts;
}

std::optional<Reading> clearanceOf(const Rectangle& box, TimeStep step, std::span<const Forecast> obstacles)
{
    const double radius = norm({box.length, box.width}) / 2;
    std::optional<Reading> least;
    for (const Forecast& obstacle : obstacles) {
        const Footprint& footprint = obstacle.footprint();
        if (least && footprint.bounds.distanceTo(box.centre) - radius >= least->value)
            continue;
        if (const double gap = clearance(box, footprint.shape); !least || gap < least->value)
            least = {step, gap, footprint.obstacle->id};
    }
    return least;
}

std::optional<Reading> riskOf(const VehicleState& state, std::span<const Forecast> obstacles, double dt)
{
    std::optional<Reading> least;
    for (const Forecast& obstacle : obstacles)
        if (const auto score = riskScore(state, obstacle.footprint(), dt); score && (!least || *score < least->value))
            least = {state.step, double(*score), obstacle.footprint().obstacle->id};
    return least;
}

Series seriesOf(const Scenario& scenario, const Ego& ego, const Ego& steady, const ObstacleTable& table)
{
    const auto add = [](std::vector<Reading>& readings, const std::optional<Reading>& reading) {
        if (reading)
            readings.push_back(*reading);
    };
    const LaneletGraph graph(scenario);
    EgoCourses courses(graph, steady);
    Forecaster forecaster(graph, scenario.dt);

    Series series;
    for (std::size_t i = 0; i < steady.states.size(); ++i) {
        const VehicleState& state = steady.states[i];
        const std::vector<Forecast> obstacles = obstaclesAround(state, table, forecaster);
        if (obstacles.empty())
            continue;
        // From the state as it is recorded, so that no clearance means what the collision check means by a contact.
        add(series.clearance, clearanceOf(ego.footprint(*ego.stateAt(state.step)), state.step, obstacles));
        add(series.risk, riskOf(state, obstacles, scenario.dt));

        const Course course =
            courses.from(i, std::max(shortestHeadwayRange, std::abs(state.travelSpeed()) * forecastHorizon));
        const Situation situation{ego.dynamics.vehicle(), state, course, obstacles};
        const std::optional<Reading> headway = headwayIn(situation);
        add(series.headway, headway);
        add(series.timeHeadway, timeHeadwayOf(headway, state));
        const Urgency urgency = urgencyOf(situation);
        add(series.timeToCollision, urgency.timeToCollision);
        add(series.requiredDeceleration, urgency.requiredDeceleration);
        add(series.timeToBrake, urgency.timeToBrake);
    }
    return series;
}

enum class Worst { Least, Largest };

Measure measure(std::string_view name, std::string_view label, std::string_view unit, Worst worst,
                std::vector<Reading> readings)
{
    constexpr double roundingError = 1e-6;
    const auto severity = [worst](const Reading& reading) {
        return worst == Worst::Least ? -reading.value : std::abs(reading.value);
    };
    Measure result{name, label, unit, std::move(readings)};
    for (const Reading& reading : result.readings)
        if (!result.worst || severity(reading) > severity(*result.worst) + roundingError)
            result.worst = reading;
    return result;
}

} // namespace

std::vector<Measure> measuresOf(const Scenario& scenario, const Ego& ego)
{
    const Ego steady = steadied(ego);
    const ObstacleTable table(scenario.obstacles, encroachmentSteps(steady, scenario.dt));
    Series series = seriesOf(scenario, ego, steady, table);
    Comfort comfort = comfortOf(steady.states, scenario.dt);
    using enum Worst;
    return {
        measure("clearance", "clearance", "m", Least, std::move(series.clearance)),
        measure("time_to_collision", "time to collision", "s", Least, std::move(series.timeToCollision)),
        measure("headway", "headway", "m", Least, std::move(series.headway)),
        measure("time_headway", "time headway", "s", Least, std::move(series.timeHeadway)),
        measure("required_deceleration", "required deceleration", "m/s²", Largest,
                std::move(series.requiredDeceleration)),
        measure("time_to_brake", "time to brake", "s", Least, std::move(series.timeToBrake)),
        measure("post_encroachment_time", "post-encroachment time", "s", Least,
                encroachmentTimes(steady, table, scenario.dt)),
        measure("min_risk", "risk score", "", Least, std::move(series.risk)),
        measure("acceleration", "acceleration", "m/s²", Largest, std::move(comfort.acceleration)),
        measure("lateral_acceleration", "lateral acceleration", "m/s²", Largest,
                std::move(comfort.lateralAcceleration)),
        measure("jerk", "jerk", "m/s³", Largest, std::move(comfort.jerk)),
    };
}

} // namespace egoscope
