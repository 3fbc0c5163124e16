#include "checker/measures/Forecast.h"

#include "checker/measures/LaneKeeping.h"
#include "model/geometry/Overlap.h"

namespace egoscope {
namespace {

double radiusOf(const Vehicle& vehicle)
{
    return norm({vehicle.length, vehicle.width}) / 2;
}

} // namespace

Forecast::Forecast(const Footprint& footprint, Pose pose) : m_footprint(&footprint), m_pose(pose)
{
    const Point centre = centreOf(footprint.shape);
    m_shape = placed(footprint.shape, {LocalFrame(pose).toLocal(centre) - centre, -pose.heading});
    m_bounds = boundsOf(m_shape);
    m_radius = norm(m_bounds.centre()) + norm(m_bounds.size()) / 2;
}

std::optional<double> Forecast::timeToContact(const Manoeuvre& ego, double horizon) const
{
    return m_occupancies ? firstOccupied(ego, horizon) : approach(ego, m_speed, horizon);
}

std::optional<double> Forecast::distanceToContact(const Vehicle& vehicle, const Course& course, double range) const
{
    return approach({vehicle, course, {.speed = 1}}, 0, range);
}

/// Never more than the gap, and equal to it when that is small. Circles and then boxes spare most exact tests.
double Forecast::leastGap(const Vehicle& vehicle, Pose ego, Pose own) const
{
    constexpr double usefulCircleGap = 2;
    constexpr double usefulBoxGap = 0.02;
    if (const double gap = distance(ego.position, own.position) - radiusOf(vehicle) - m_radius; gap > usefulCircleGap)
        return gap;
    const Rectangle box = vehicle.footprint({LocalFrame(own).toLocal(ego.position), ego.heading - own.heading});
    const Bounds around = boundsOf(box);
    const double gap = Bounds{m_bounds.low - around.high, m_bounds.high - around.low}.distanceTo({});
    return gap > usefulBoxGap ? gap : clearance(box, m_shape);
}

// Conservative advancement: skip the time that the gap needs to close. It closes no faster than both bodies move, nor
// than their relative speed can grow, which is what makes traffic that runs alongside cheap.
std::optional<double> Forecast::approach(const Manoeuvre& ego, double speed, double horizon) const
{
    constexpr double touching = 1e-3;
    constexpr double relativeAcceleration = 25; // Both at the limit of their grip, in m/s².
    constexpr int mostAdvances = 2000;          // Only a long graze at a few millimetres takes more.

    double time = 0;
    for (int i = 0; i < mostAdvances && time <= horizon; ++i) {
        const Course::Place first = ego.course.at(ego.pace.distanceAt(time));
        const Course::Place second = speed > 0 ? m_course->at(m_station + speed * time) : Course::Place{m_pose};
        const double gap = leastGap(ego.vehicle, first.pose, second.pose);
        if (gap <= touching)
            return time;

        const double egoSpeed = ego.pace.speedAt(time);
        if (egoSpeed + speed == 0)
            break;
        const double turning =
            egoSpeed * std::abs(first.turnRate) * radiusOf(ego.vehicle) + speed * std::abs(second.turnRate) * m_radius;
        const double closing = distance(egoSpeed * first.ahead, speed * second.ahead) + turning;
        const double meanClosing = (closing + std::sqrt(closing * closing + 2 * relativeAcceleration * gap)) / 2;
        time += gap / std::min(meanClosing, egoSpeed + speed + turning);
    }
    return std::nullopt;
}

std::optional<double> Forecast::firstOccupied(const Manoeuvre& ego, double horizon) const
{
    constexpr double mostTests = 1000;
    const double steps = std::min(horizon / m_dt, double(m_lastStep) - m_step);
    const auto stride = std::int64_t(steps / mostTests) + 1;
    for (std::int64_t ahead = 0; double(ahead) <= steps; ahead += stride) {
        const double time = double(ahead) * m_dt;
        const Rectangle box = ego.vehicle.footprint(ego.course.at(ego.pace.distanceAt(time)).pose);
        if (!m_occupancies->touching(TimeStep(m_step + ahead), box).empty())
            return time;
    }
    return std::nullopt;
}

Forecast Forecaster::of(const Footprint& footprint, TimeStep step)
{
    const Obstacle& obstacle = *footprint.obstacle;
    const double speed = norm(footprint.velocity(m_dt));
    if (speed > 0 && obstacle.occupancies.empty()) {
        Forecast forecast(footprint, footprint.state->pose);
        forecast.m_course = &courseOf(obstacle);
        forecast.m_station = forecast.m_course->stationOf(footprint.state - obstacle.states.data());
        forecast.m_speed = speed;
        return forecast;
    }

    Forecast forecast(footprint, {footprint.bounds.centre(), footprint.state ? footprint.state->pose.heading : 0});
    if (!obstacle.occupancies.empty()) {
        if (!m_occupancies.contains(&obstacle)) {
            const StepRange lifetime = obstacle.lifetime();
            m_occupancies.try_emplace(&obstacle, ObstacleTable({&obstacle, 1}, lifetime), lifetime.last);
        }
        const auto& [table, lastStep] = m_occupancies.at(&obstacle);
        forecast.m_occupancies = &table;
        forecast.m_step = step;
        forecast.m_lastStep = lastStep;
        forecast.m_dt = m_dt;
    }
    return forecast;
}

const Course& Forecaster::courseOf(const Obstacle& obstacle)
{
    if (const auto known = m_courses.find(&obstacle); known != m_courses.end())
        return known->second;

    std::vector<Pose> recorded;
    recorded.reserve(obstacle.states.size());
    double topSpeed = 0;
    for (const ObstacleState& state : obstacle.states) {
        recorded.push_back(state.pose);
        topSpeed = std::max(topSpeed, state.speed ? std::abs(*state.speed) : norm(obstacle.velocityOf(state, m_dt)));
    }
    recorded.pop_back();

    const ObstacleState& last = obstacle.states.back();
    const Point velocity = obstacle.velocityOf(last, m_dt);
    const Departure end{last.pose, norm(velocity) < standstillSpeed ? last.pose.heading : headingOf(velocity)};
    const double length = topSpeed * forecastHorizon;
    LaneKeeping lane(m_graph, end, nullptr, length);
    return m_courses.emplace(&obstacle, lane.courseFrom(end, length, std::move(recorded))).first->second;
}

} // namespace egoscope
