#pragma once

#include "app/import/Element.h"
#include "app/import/Lanelets.h"

namespace egoscope::openx {

/// What each signal shows, as the scenario's controllers and actions switch it.
class TrafficSignals {
public:
    /// From `<TrafficSignals>`, which may be null.
    void read(const Element& element, const Network& network);

    /// Leaves the element out when its `state` is one that a light of that id cannot show.
    void check(const Element& element, const std::string& signal) const;

    void set(const std::string& signal, const std::string& state) { m_states[signal] = state; }
    [[nodiscard]] bool shows(const std::string& signal, const std::string& state) const;

    /// From an element that names a controller and one of its phases.
    [[nodiscard]] std::pair<std::size_t, std::size_t> phaseNamedBy(const Element& element) const;
    void enter(std::pair<std::size_t, std::size_t> phase, double time);
    [[nodiscard]] bool isIn(std::pair<std::size_t, std::size_t> phase) const;

    /// Moves the controllers on.
    void update(double time);

    /// Once a step.
    void record();
    [[nodiscard]] const LightCycles& cycles() const { return m_cycles; }

private:
    struct Phase {
        std::string name;
        double duration = 0;
        Values states;
    };

    struct Controller {
        std::string name;
        std::vector<Phase> phases;
        std::size_t current = 0;
        double until = 0;
    };

    std::vector<Controller> m_controllers;
    Values m_states;
    LightCycles m_cycles;
    std::unordered_set<std::string> m_lights;
    TimeStep m_steps = 0;
};

} // namespace egoscope::openx
