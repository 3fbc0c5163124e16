#pragma once

#include "planner/lattice/Corridor.h"
#include "planner/lattice/Forecast.h"
#include "planner/lattice/Kernel.h"

#include <deque>

namespace egoscope::lattice {

/// The obstacles along a corridor, step by step: so one that brakes, or leaves and comes back, is where it really is. A
/// step is worked out when it is first asked for. The corridor and the forecast must outlive it.
class PathTimeGraph {
public:
    struct Slice {
        std::vector<Body> bodies;      ///< Those that a vehicle in the corridor could touch.
        std::vector<Blocker> blockers; ///< The same in stations and offsets, and the lights that are red.
        bool isKnown = false;
    };

    PathTimeGraph(const Corridor& corridor, const Forecast& forecast);

    /// Forgets what the forecast's latest observation has outdated.
    void update();

    /// For a step from the one observed on. It stays valid until the next update.
    [[nodiscard]] const Slice& at(TimeStep step);

private:
    /// The last projection of an obstacle, from which the next one starts.
    struct Sighting {
        Point place;
        double station = 0;
        double gap = 0; ///< From the line.
    };

    [[nodiscard]] std::optional<FrenetPoint> locate(const Body& body);

    const Corridor* m_corridor;
    const Forecast* m_forecast;
    TimeStep m_firstStep;
    std::deque<Slice> m_slices;
    std::unordered_map<const Obstacle*, Sighting> m_sightings;
};

} // namespace egoscope::lattice
