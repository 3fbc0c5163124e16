#pragma once

#include "app/ScenarioName.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// What the library knows of a scenario, each as one number.
enum class Trait : std::uint8_t {
    // Counts and amounts.
    Vehicles,
    Obstacles,
    Moving,
    Static,
    Cars,
    Trucks,
    Buses,
    Motorcycles,
    Bicycles,
    Pedestrians,
    Taxis,
    PriorityVehicles,
    Trains,
    ParkedVehicles,
    ConstructionZones,
    Lanelets,
    Problems,
    Lights,
    Signs,
    Intersections,
    Lanes,
    Speed,
    SpeedLimit,
    Duration,

    // Features: `onEgosWay`, `inMap`, or zero.
    Junction,
    Roundabout,
    Merge,
    Oncoming,
    TurnLeft,
    TurnRight,
    Straight,
    LaneChange,
    CutIn,
    LeadVehicle,
    CrossingPedestrian,
    Urban,
    Highway,
    Rural,
    Light,
    StopSign,
    YieldSign,
    SpeedLimitSign,
    PrioritySign,
    RightBeforeLeftSign,
    NoOvertakingSign,
    GoalPosition,
    GoalLanelet,
    GoalSpeed,
    GoalHeading,
    GoalRectangle,
    GoalCircle,
    GoalPolygon,
    GoalTimeOnly,
    OnlyCars,
    SetBased,
};

/// As filters and JSON name them, in the order of `Trait`.
// clang-format off
constexpr std::array<std::string_view, std::size_t(Trait::SetBased) + 1> traitNames{
    "vehicles", "obstacles", "moving", "static", "cars", "trucks", "buses", "motorcycles", "bicycles", "pedestrians",
    "taxis", "priority_vehicles", "trains", "parked_vehicles", "construction_zones", "lanelets", "problems", "lights",
    "signs", "intersections", "lanes", "speed", "speed_limit", "duration",
    "junction", "roundabout", "merge", "oncoming", "turn_left", "turn_right", "straight", "lane_change", "cut_in",
    "lead_vehicle", "crossing_pedestrian", "urban", "highway", "rural", "light", "stop_sign", "yield_sign",
    "speed_limit_sign", "priority_sign", "right_before_left_sign", "no_overtaking_sign", "goal_position",
    "goal_lanelet", "goal_speed", "goal_heading", "goal_rectangle", "goal_circle", "goal_polygon",
    "goal_time_only", "only_cars", "set_based"};
// clang-format on

[[nodiscard]] constexpr bool isFeature(Trait trait)
{
    return trait >= Trait::Junction;
}

constexpr float onEgosWay = 1;
constexpr float inMap = 0.5;

struct Profile {
    std::string id;
    std::string tags;                              ///< Each between spaces.
    std::array<float, traitNames.size()> values{}; ///< In SI units. NaN where there is none, as for speed with no ego.

    [[nodiscard]] float& operator[](Trait trait) { return values[std::size_t(trait)]; }
    [[nodiscard]] float operator[](Trait trait) const { return values[std::size_t(trait)]; }
    [[nodiscard]] bool hasTag(std::string_view tag) const;

    [[nodiscard]] std::string_view country() const { return ScenarioName(id).country(); }
    [[nodiscard]] std::string_view place() const { return ScenarioName(id).place(); }

    /// `5 vehicles, 9.0 m/s, 8 s`, and the main features on the ego's way: `junction, turn_left`.
    [[nodiscard]] std::string amountsText() const;
    [[nodiscard]] std::string featuresText() const;
};

/// Those about the ego are of the first planning problem.
[[nodiscard]] Profile profileOf(const Scenario& scenario);

} // namespace egoscope
