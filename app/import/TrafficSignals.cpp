#include "app/import/TrafficSignals.h"

#include <QString>

namespace egoscope::openx {
namespace {

/// From the red, yellow and green bulbs, or from a colour's name.
std::optional<LightColour> colourOf(const std::string& state)
{
    using enum LightColour;
    static const std::map<QString, LightColour> colours{
        {"on;off;off", Red},      {"off;on;off", Yellow},    {"off;off;on", Green},
        {"on;on;off", RedYellow}, {"off;off;off", Inactive}, {"on;off", Red},
        {"off;on", Green},        {"off;off", Inactive},     {"red", Red},
        {"yellow", Yellow},       {"green", Green},          {"off", Inactive}};
    const auto found =
        colours.find(QString::fromStdString(state).toLower().remove(' ').replace("true", "on").replace("false", "off"));
    return found == colours.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

void TrafficSignals::read(const Element& element, const Network& network)
{
    for (const Road* road : network.inOrder)
        for (const Signal& signal : road->signs)
            if (signal.kind == Signal::Kind::Light)
                m_lights.insert(signal.id);
    for (const Element& source : element.all("TrafficSignalController")) {
        if (source.number("delay", 0) != 0)
            source.leaveOut("a delay between signal controllers is not modelled");
        source.ignore({"reference"});
        Controller controller{source.text("name")};
        for (const Element& part : source.all("Phase")) {
            Phase& phase = controller.phases.emplace_back(Phase{part.text("name"), part.number("duration")});
            for (const Element& state : part.all("TrafficSignalState")) {
                phase.states[state.text("trafficSignalId")] = state.text("state");
                check(state, state.text("trafficSignalId"));
            }
        }
        if (!controller.phases.empty()) {
            m_controllers.push_back(std::move(controller));
            enter({m_controllers.size() - 1, 0}, 0);
        }
    }
}

void TrafficSignals::check(const Element& element, const std::string& signal) const
{
    if (m_lights.contains(signal) && !colourOf(element.text("state")))
        element.leaveOut("the state " + inQuotes(element.text("state")) + " of a traffic light is not modelled");
}

bool TrafficSignals::shows(const std::string& signal, const std::string& state) const
{
    const auto found = m_states.find(signal);
    return found != m_states.end() && found->second == state;
}

std::pair<std::size_t, std::size_t> TrafficSignals::phaseNamedBy(const Element& element) const
{
    const auto controller =
        std::ranges::find(m_controllers, element.text("trafficSignalControllerRef"), &Controller::name);
    if (controller != m_controllers.end())
        if (const auto phase = std::ranges::find(controller->phases, element.text("phase"), &Phase::name);
            phase != controller->phases.end())
            return {controller - m_controllers.begin(), phase - controller->phases.begin()};
    element.fail("there is no such signal controller, or it has no such phase", "declare it in <TrafficSignals>");
}

void TrafficSignals::enter(std::pair<std::size_t, std::size_t> phase, double time)
{
    Controller& controller = m_controllers[phase.first];
    controller.current = phase.second;
    controller.until = time + controller.phases[phase.second].duration;
    for (const auto& [signal, state] : controller.phases[phase.second].states)
        set(signal, state);
}

bool TrafficSignals::isIn(std::pair<std::size_t, std::size_t> phase) const
{
    return m_controllers[phase.first].current == phase.second;
}

void TrafficSignals::update(double time)
{
    for (std::size_t i = 0; i < m_controllers.size(); ++i)
        if (const Controller& controller = m_controllers[i]; time + 1e-6 >= controller.until)
            enter({i, (controller.current + 1) % controller.phases.size()}, controller.until);
}

void TrafficSignals::record()
{
    for (const auto& [signal, state] : m_states) {
        std::vector<LightPhase>& cycle = m_cycles[signal];
        if (cycle.empty() && m_steps > 0)
            cycle.push_back({LightColour::Inactive, m_steps});
        if (const LightColour colour = colourOf(state).value_or(LightColour::Inactive);
            cycle.empty() || cycle.back().colour != colour)
            cycle.push_back({colour, 0});
        ++cycle.back().duration;
    }
    ++m_steps;
}

} // namespace egoscope::openx
