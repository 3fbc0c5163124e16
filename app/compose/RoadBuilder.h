#pragma once

#include "model/scene/Scenario.h"

#include <map>

namespace egoscope {

/// Puts a new scenario's road together, so that ids are unique and links point both ways.
class RoadBuilder {
public:
    /// The scenario has no elements yet, and must outlive it.
    explicit RoadBuilder(Scenario& scenario) : m_scenario(scenario) {}

    /// For any element, obstacles and planning problems too.
    [[nodiscard]] Id newId() { return ++m_lastId; }

    /// Its bounds must have as many points as each other. It is given its id.
    Id add(Lanelet lanelet);

    /// Valid until the next `add`.
    [[nodiscard]] Lanelet& operator[](Id lanelet) { return m_scenario.lanelets[m_indices.at(lanelet)]; }

    void link(Id from, Id to);

    /// Two that run the same way.
    void setSideBySide(Id left, Id right);

    /// Two that run against each other, and share their left bounds or else their right ones.
    void setOncoming(Id first, Id second, bool shareLeftBounds);

    /// In m/s. All lanelets with one limit share a virtual sign.
    void limitSpeed(Id lanelet, double limit);

    /// A sign at the lanelet's end, by its German number: `205` yields and `206` stops.
    void addSign(Id lanelet, const std::string& code);

    /// With a stop line at the lanelet's end. The light is given its id, and a place there unless it has one.
    void addLight(Id lanelet, TrafficLight light);

    /// From the lanelets inside a junction, once all are linked. Those that lead into them become its incomings, and
    /// each inner lanelet a turn by its shape and by that of the inner ones that follow it.
    void addIntersection(const std::vector<Id>& inner);

    /// Lets each open end of a road bulge by 2 cm, since corners in one line can crash the official checker's
    /// triangulation.
    void roundOffEnds();

    /// Last: closes gaps of up to `widestGap` metres between a lanelet's corners and those of its successors and
    /// neighbours, and rounds every point as a file holds it.
    void weld(double widestGap);

private:
    [[nodiscard]] double headingAtEnd(Id lanelet);

    Scenario& m_scenario;
    Id m_lastId = 0;
    std::unordered_map<Id, std::size_t> m_indices;
    std::map<double, Id> m_limitSigns;
};

} // namespace egoscope
