#pragma once

#include "app/Dice.h"
#include "app/edit/Editor.h"
#include "checker/Ego.h"

#include <functional>

namespace egoscope::stress {

/// One way to trouble an ego: the operations for a strength from 0, next to no change, to 1.
using Probe = std::function<std::vector<Operation>(double)>;

/// Draws probes that are aimed at where and when an ego drove. Both must outlive it.
class Probes {
public:
    Probes(const Editor& editor, const Ego& ego, unsigned seed);

    /// Null when the kind that was drawn has nothing to work with at the time that was drawn.
    [[nodiscard]] Probe next();

private:
    /// A recorded vehicle as seen from the ego's path at one step.
    struct Sighting {
        const Obstacle* obstacle = nullptr;
        double gap = 0; ///< Between the centres, along the path.
        double left = 0;
    };

    [[nodiscard]] const VehicleState& drawState(double fromShare, double toShare);
    [[nodiscard]] double secondsAt(const VehicleState& state) const;
    [[nodiscard]] double stationOf(const VehicleState& state) const;
    [[nodiscard]] std::optional<Sighting> nearestAhead(const VehicleState& state, Interval aside) const;
    [[nodiscard]] Probe braking(std::string subject, double at);

    [[nodiscard]] Probe brakingLeader();
    [[nodiscard]] Probe cuttingIn();
    [[nodiscard]] Probe mistimedCrossing();
    [[nodiscard]] Probe newPedestrian();
    [[nodiscard]] Probe newLeader();
    [[nodiscard]] Probe newNeighbour();
    [[nodiscard]] Probe fasterEgo();
    [[nodiscard]] Probe earlierDeadline();

    const Editor& m_editor;
    const Ego& m_ego;
    Path m_path;
    std::vector<double> m_stations; ///< Of each of the ego's states.
    Dice m_dice;
    std::size_t m_drawn = 0;
};

} // namespace egoscope::stress
