#pragma once

#include "checker/ObstacleTable.h"
#include "checker/measures/Course.h"
#include "model/road/LaneletGraph.h"
#include "model/vehicle/Vehicle.h"

namespace egoscope {

/// Seconds that a forecast holds. A steady deceleration that just avoids a contact takes twice the time to that
/// contact, so collisions are sought over half of it.
constexpr double forecastHorizon = 20;

/// One way for an ego to go on from the start of a course.
struct Manoeuvre {
    const Vehicle& vehicle;
    const Course& course;
    Pace pace;
};

/// One shape of an obstacle as it goes on from one step. Touching means coming within a millimetre.
class Forecast {
public:
    [[nodiscard]] const Footprint& footprint() const { return *m_footprint; }

    /// Seconds until the ego touches it, if that is within `horizon`.
    [[nodiscard]] std::optional<double> timeToContact(const Manoeuvre& ego, double horizon) const;

    /// Metres that a vehicle covers along a course until it touches the shape where it is now, if within `range`.
    [[nodiscard]] std::optional<double> distanceToContact(const Vehicle& vehicle, const Course& course,
                                                          double range) const;

private:
    friend class Forecaster;
    Forecast(const Footprint& footprint, Pose pose);

    [[nodiscard]] std::optional<double> approach(const Manoeuvre& ego, double speed, double horizon) const;
    [[nodiscard]] std::optional<double> firstOccupied(const Manoeuvre& ego, double horizon) const;
    [[nodiscard]] double leastGap(const Vehicle& vehicle, Pose ego, Pose own) const;

    const Footprint* m_footprint;
    Pose m_pose;
    Shape m_shape; ///< In the frame of `m_pose`, as are the next two.
    Bounds m_bounds;
    double m_radius;

    const Course* m_course = nullptr; ///< Null unless it moves.
    double m_station = 0;
    double m_speed = 0;

    const ObstacleTable* m_occupancies = nullptr; ///< Null unless its prediction is set-based.
    TimeStep m_step = 0;
    TimeStep m_lastStep = 0;
    double m_dt = 0;
};

/// Predicts obstacles. One with states keeps its present speed along its recorded path, and beyond the end of that
/// keeps its lane. One with a set-based prediction covers its occupancies.
class Forecaster {
public:
    /// The graph must outlive this, and this its forecasts.
    Forecaster(const LaneletGraph& graph, double dt) : m_graph(graph), m_dt(dt) {}

    [[nodiscard]] Forecast of(const Footprint& footprint, TimeStep step);

private:
    [[nodiscard]] const Course& courseOf(const Obstacle& obstacle);

    const LaneletGraph& m_graph;
    double m_dt;
    std::unordered_map<const Obstacle*, Course> m_courses;
    std::unordered_map<const Obstacle*, std::pair<ObstacleTable, TimeStep>> m_occupancies; ///< With the last step.
};

} // namespace egoscope
