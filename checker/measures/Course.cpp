#include "checker/measures/Course.h"

#include <algorithm>

namespace egoscope {

Course::Course(std::span<const Pose> poses, double onward)
{
    m_places.reserve(poses.size());
    m_stations.reserve(poses.size());
    m_stations.push_back(0);
    for (std::size_t i = 1; i < poses.size(); ++i) {
        const Point along = poses[i].position - poses[i - 1].position;
        const double length = norm(along);
        const double perMetre = length > 0 ? 1 / length : 0;
        m_places.push_back(
            {poses[i - 1], perMetre * along, perMetre * wrapAngle(poses[i].heading - poses[i - 1].heading)});
        m_stations.push_back(m_stations.back() + length);
    }
    m_places.push_back({poses.back(), direction(onward)});
}

Course::Place Course::at(double station) const
{
    const std::size_t index = std::ranges::upper_bound(m_stations, station) - m_stations.begin() - 1;
    const double beyond = station - m_stations[index];
    Place place = m_places[index];
    place.pose = {place.pose.position + beyond * place.ahead, place.pose.heading + beyond * place.turnRate};
    return place;
}

double Pace::speedAt(double time) const
{
    return std::max(0.0, speed - deceleration * std::max(0.0, time - delay));
}

double Pace::distanceAt(double time) const
{
    const double moving = std::min(time, stoppingTime());
    const double braking = std::max(0.0, moving - delay);
    return speed * moving - deceleration * braking * braking / 2;
}

} // namespace egoscope
