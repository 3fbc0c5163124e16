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

Measure measure(const MeasureKind& kind, std::vector<Reading> readings)
{
    constexpr double roundingError = 1e-6;
    Measure result{kind, std::move(readings)};
    for (const Reading& reading : result.readings)
        if (!result.worst || kind.severity(reading.value) > kind.severity(result.worst->value) + roundingError)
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
    std::vector<Reading> encroachment = encroachmentTimes(steady, table, scenario.dt);
    std::vector<Measure> measures;
    for (std::vector<Reading>* readings :
         {&series.clearance, &series.timeToCollision, &series.headway, &series.timeHeadway,
          &series.requiredDeceleration, &series.timeToBrake, &encroachment, &series.risk, &comfort.acceleration,
          &comfort.lateralAcceleration, &comfort.jerk})
        measures.push_back(measure(measureKinds.at(measures.size()), std::move(*readings)));
    return measures;
}

} // namespace egoscope
