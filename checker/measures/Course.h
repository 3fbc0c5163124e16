#pragma once

#include "model/geometry/Point.h"

#include <limits>
#include <span>

namespace egoscope {

/// The poses that a body passes through, by the distance that it has covered. Unlike a `Path`, it knows which way the
/// body faces, which is not the way that it moves when it reverses or slides.
class Course {
public:
    struct Place {
        Pose pose;
        Point ahead;         ///< The unit vector of travel.
        double turnRate = 0; ///< Of the body, in rad/m.
    };

    /// Needs one pose or more. Beyond the last, the body moves straight on towards the heading `onward`.
    Course(std::span<const Pose> poses, double onward);

    /// The distance covered at one of the poses that it was made from.
    [[nodiscard]] double stationOf(std::size_t index) const { return m_stations[index]; }

    /// `station` must not be negative.
    [[nodiscard]] Place at(double station) const;

private:
    std::vector<Place> m_places;
    std::vector<double> m_stations;
};

/// A speed that is held for `delay` seconds, and then falls steadily to a standstill.
struct Pace {
    double speed = 0;
    double deceleration = 0;
    double delay = 0;

    /// Infinite with no deceleration.
    [[nodiscard]] double stoppingTime() const
    {
        return deceleration > 0 ? delay + speed / deceleration : std::numeric_limits<double>::infinity();
    }

    [[nodiscard]] double speedAt(double time) const;
    [[nodiscard]] double distanceAt(double time) const;
};

} // namespace egoscope
