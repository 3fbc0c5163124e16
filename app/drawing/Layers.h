#pragma once

#include <array>
#include <bitset>
#include <string_view>

namespace egoscope {

/// The parts of the map that can be turned off.
enum class Layer { Plan, Candidates, Trails, Ghosts, Occupancies, Lights, Signs, Failures, Ids, Legend };

/// In the order of `Layer`.
constexpr std::array<std::string_view, 10> layerNames{"plan",   "candidates", "trails",   "ghosts", "occupancies",
                                                      "lights", "signs",      "failures", "ids",    "legend"};

/// What the map shows. By default that is all but the trails and the ghosts, which crowd dense traffic.
class Layers {
public:
    Layers()
    {
        m_isOn.set();
        set(Layer::Trails, false);
        set(Layer::Ghosts, false);
    }

    [[nodiscard]] bool has(Layer layer) const { return m_isOn[std::size_t(layer)]; }
    void set(Layer layer, bool isOn) { m_isOn[std::size_t(layer)] = isOn; }

    bool coloursByRank = false; ///< Candidates are otherwise coloured by the reason for their rejection.

private:
    std::bitset<layerNames.size()> m_isOn;
};

} // namespace egoscope
