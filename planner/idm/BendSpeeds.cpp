#include "planner/idm/BendSpeeds.h"

#include "model/scene/Ranges.h"

namespace egoscope {

BendSpeeds::BendSpeeds(const Path& path, double from, const Cornering& cornering) : m_from(from)
{
    constexpr double furthest = 50'000;
    std::vector<double> curvatures(std::size_t(Interval{0, furthest}.clamp(path.length() - from)) + 3);
    for (std::size_t i = 0; i < curvatures.size(); ++i)
        curvatures[i] = path.curvatureAt(from + double(i) - 1, cornering.chord);
    m_speeds.resize(curvatures.size() - 2);
    double squared = std::numeric_limits<double>::infinity();
    for (std::size_t i = m_speeds.size(); i-- > 0;) {
        const double changePerMetre = std::abs(curvatures[i + 2] - curvatures[i]) / 2;
        squared = std::min({squared + 2 * cornering.braking,
                            cornering.lateralAcceleration / std::max(std::abs(curvatures[i + 1]), 1e-9),
                            std::pow(cornering.curvatureRate / std::max(changePerMetre, 1e-9), 2)});
        m_speeds[i] = std::sqrt(squared);
    }
}

double BendSpeeds::at(double station) const
{
    return m_speeds[std::size_t(Interval{0, double(m_speeds.size() - 1)}.clamp(station - m_from))];
}

} // namespace egoscope
