#pragma once

#include "model/road/LaneletGraph.h"

namespace egoscope {

enum class Turn { Left, Straight, Right };

/// The turn that a change of heading amounts to.
[[nodiscard]] Turn turnBy(double angle);

/// The traffic lights of a scenario, which must outlive it, and what they mean for each way out of a lane.
class Signals {
public:
    explicit Signals(const Scenario& scenario);

    /// Those of the lanelet and of its stop line.
    [[nodiscard]] std::vector<const TrafficLight*> lightsOf(const Lanelet& lanelet) const;

    /// As its intersection lists the lane, or else by its shape.
    [[nodiscard]] Turn turnOf(const Lane& lane) const;

    /// The light that forbids a turn at a step, or null. A green arrow, lit or on a sign, overrules a red light.
    [[nodiscard]] const TrafficLight* forbidding(const Lanelet& lanelet, Turn turn, TimeStep step) const;

private:
    [[nodiscard]] bool hasGreenArrowSign(const Lanelet& lanelet) const;

    IdLookup<TrafficLight> m_lights;
    IdLookup<TrafficSign> m_signs;
    std::unordered_map<Id, Turn> m_turns;
};

/// Where a lanelet's lights stop traffic: its stop line, or else its end.
[[nodiscard]] Segment stopLineOf(const Lanelet& lanelet);

} // namespace egoscope
