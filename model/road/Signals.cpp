#include "model/road/Signals.h"

namespace egoscope {
namespace {

bool governs(const TrafficLight& light, Turn turn)
{
    const std::string& way = light.direction;
    if (way == "all")
        return true;
    if (turn == Turn::Left)
        return way.starts_with("left");
    if (turn == Turn::Right)
        return way == "right" || way.ends_with("Right");
    return way.starts_with("straight") || way == "leftStraight";
}

} // namespace

Turn turnBy(double angle)
{
    constexpr double slightestTurn = std::numbers::pi / 4;
    if (std::abs(wrapAngle(angle)) < slightestTurn)
        return Turn::Straight;
    return wrapAngle(angle) > 0 ? Turn::Left : Turn::Right;
}

Signals::Signals(const Scenario& scenario) : m_lights(scenario.lights), m_signs(scenario.signs)
{
    for (const Intersection& intersection : scenario.intersections) {
        for (const Incoming& incoming : intersection.incomings) {
            for (const Id id : incoming.successorsLeft)
                m_turns.emplace(id, Turn::Left);
            for (const Id id : incoming.successorsStraight)
                m_turns.emplace(id, Turn::Straight);
            for (const Id id : incoming.successorsRight)
                m_turns.emplace(id, Turn::Right);
        }
    }
}

std::vector<const TrafficLight*> Signals::lightsOf(const Lanelet& lanelet) const
{
    std::vector<Id> ids = lanelet.lights;
    if (lanelet.stopLine)
        ids.insert(ids.end(), lanelet.stopLine->lights.begin(), lanelet.stopLine->lights.end());
    std::vector<const TrafficLight*> lights;
    for (const Id id : ids)
        if (m_lights[id])
            lights.push_back(m_lights[id]);
    return lights;
}

Turn Signals::turnOf(const Lane& lane) const
{

    if (const auto listed = m_turns.find(lane.lanelet->id); listed != m_turns.end())
        return listed->second;
    return turnBy(lane.centre.headingAt(lane.centre.length()) - lane.centre.headingAt(0));
}

const TrafficLight* Signals::forbidding(const Lanelet& lanelet, Turn turn, TimeStep step) const
{
    if (turn == Turn::Right && hasGreenArrowSign(lanelet))
        return nullptr;
    const TrafficLight* red = nullptr;
    for (const TrafficLight* light : lightsOf(lanelet)) {
        const LightColour colour = governs(*light, turn) ? light->colourAt(step) : LightColour::Inactive;
        if (colour == LightColour::Green || colour == LightColour::Yellow)
            return nullptr;
        if (colour != LightColour::Inactive && !red)
            red = light;
    }
    return red;
}

bool Signals::hasGreenArrowSign(const Lanelet& lanelet) const
{
    return std::ranges::any_of(lanelet.signs, [this](Id id) {
        return m_signs[id] && std::ranges::count(m_signs[id]->elements, "720", &SignElement::code) > 0;
    });
}

Segment stopLineOf(const Lanelet& lanelet)
{
    return lanelet.stopLine ? lanelet.stopLine->line : Segment{lanelet.left.points.back(), lanelet.right.points.back()};
}

} // namespace egoscope
