#include "app/library/Profile.h"

#include "app/library/Situation.h"

#include <fmt/format.h>

#include <map>

namespace egoscope {
namespace {

using enum Trait;

void countObstacles(const Scenario& scenario, Profile& profile)
{
    static const std::map<std::string_view, Trait> types{{"car", Cars},
                                                         {"truck", Trucks},
                                                         {"bus", Buses},
                                                         {"motorcycle", Motorcycles},
                                                         {"bicycle", Bicycles},
                                                         {"pedestrian", Pedestrians},
                                                         {"taxi", Taxis},
                                                         {"priorityVehicle", PriorityVehicles},
                                                         {"train", Trains},
                                                         {"parkedVehicle", ParkedVehicles},
                                                         {"constructionZone", ConstructionZones}};
    for (const Obstacle& obstacle : scenario.obstacles) {
        if (!obstacle.isSolid())
            continue;
        ++profile[Obstacles];
        ++profile[obstacle.isFixed() ? Static : Moving];
        if (const auto type = types.find(obstacle.type); type != types.end())
            ++profile[type->second];
        if (isMotorVehicle(obstacle))
            ++profile[Vehicles];
        if (!obstacle.occupancies.empty())
            profile[SetBased] = onEgosWay;
    }
}

void readGoals(const Scenario& scenario, const PlanningProblem& problem, Profile& profile)
{
    profile[Speed] = float(problem.initial.speed);
    profile[Duration] = float(double(problem.deadline() - problem.initial.step) * scenario.dt);
    const auto mark = [&profile](Trait trait, bool holds) { profile[trait] = holds ? onEgosWay : profile[trait]; };
    for (const GoalState& goal : problem.goals) {
        mark(GoalPosition, !goal.region.empty());
        mark(GoalLanelet, !goal.lanelets.empty());
        mark(GoalSpeed, goal.speed.has_value());
        mark(GoalHeading, goal.heading.has_value());
        mark(GoalTimeOnly, goal.region.empty() && !goal.speed && !goal.heading);
        for (const Shape& shape : goal.region) {
            mark(GoalRectangle, std::holds_alternative<Rectangle>(shape));
            mark(GoalCircle, std::holds_alternative<Circle>(shape));
            mark(GoalPolygon, std::holds_alternative<Polygon>(shape) && goal.lanelets.empty());
        }
    }
}

} // namespace

bool Profile::hasTag(std::string_view tag) const
{
    return tags.find(' ' + std::string(tag) + ' ') != std::string::npos;
}

std::string Profile::amountsText() const
{
    const Profile& own = *this;
    std::string text = fmt::format("{:g} vehicle{}", own[Vehicles], own[Vehicles] == 1 ? "" : "s");
    if (own[Problems] > 0)
        text += fmt::format(", {:.1f} m/s, {:.3g} s", own[Speed], own[Duration]);
    return text;
}

std::string Profile::featuresText() const
{
    std::vector<std::string_view> names;
    for (auto i = std::size_t(Junction); i <= std::size_t(Light); ++i)
        if (values[i] == onEgosWay)
            names.push_back(traitNames[i]);
    return fmt::to_string(fmt::join(names, ", "));
}

Profile profileOf(const Scenario& scenario)
{
    Profile profile{scenario.id, " "};
    for (const std::string& tag : scenario.tags)
        profile.tags += tag + ' ';
    for (const Trait trait : {Lanes, Speed, SpeedLimit, Duration})
        profile[trait] = std::numeric_limits<float>::quiet_NaN();
    profile[Lanelets] = float(scenario.lanelets.size());
    profile[Problems] = float(scenario.problems.size());
    profile[Lights] = float(scenario.lights.size());
    profile[Signs] = float(scenario.signs.size());
    profile[Intersections] = float(scenario.intersections.size());
    countObstacles(scenario, profile);
    if (profile[Cars] > 0 && profile[Cars] == profile[Obstacles])
        profile[OnlyCars] = onEgosWay;
    if (!scenario.problems.empty())
        readGoals(scenario, scenario.problems.front(), profile);
    addSituation(scenario, profile);
    return profile;
}

} // namespace egoscope
