#include "planner/CostWeights.h"

#include "model/io/Diagnostic.h"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/core.h>

#include <charconv>

namespace egoscope {
namespace {

// clang-format off
constexpr std::array<std::string_view, costTermCount> termNames{
    "acceleration", "jerk", "lateral_jerk", "longitudinal_jerk", "orientation_offset", "path_length",
    "lane_center_offset", "velocity_offset", "velocity", "distance_to_reference_path", "distance_to_obstacles",
    "prediction", "responsibility", "comfort", "clearance", "rules"};

// The presets of PlannerForge (arXiv 2609.08965).
constexpr std::array<std::string_view, 5> presets{
    "default", "comfort", "balanced", "efficiency-sporty", "safety-conservative"};
constexpr std::array<std::array<double, weightCount>, presets.size()> presetValues{{
    {0,   0,    0.2,  0.2,  0,   0,   0,   1,   0,   5, 0,   0.2, 0},
    {0.2, 0.2,  0.8,  0.8,  0,   0,   0.5, 0.3, 0,   1, 0.3, 0.2, 0.1},
    {0.3, 0.3,  0.5,  0.5,  0.1, 0.2, 0.7, 0.6, 0.2, 2, 0.8, 0.3, 0.2},
    {0.2, 0.15, 0.25, 0.25, 0.2, 0.6, 0.6, 1,   0.4, 2, 0.6, 0.2, 0.1},
    {0,   0,    0.2,  0.2,  0,   0,   0,   1,   0,   5, 1,   0.5, 0.3},
}};
// clang-format on

std::size_t indexOf(std::string_view kind, std::string_view name, std::span<const std::string_view> names,
                    const std::string& file = {}, int line = 0)
{
    const auto found =
        std::ranges::find_if(names, [name](std::string_view known) { return boost::iequals(known, name); });
    if (found != names.end())
        return found - names.begin();
    Diagnostic diagnostic = unknownName(kind, name, names);
    diagnostic.file = file;
    diagnostic.line = line;
    throw InputError(diagnostic);
}

} // namespace

std::span<const std::string_view, costTermCount> costTermNames()
{
    return termNames;
}

std::span<const std::string_view> presetNames()
{
    return presets;
}

CostWeights::CostWeights(std::string_view preset) : m_values(presetValues[indexOf("preset", preset, presets)]) {}

void CostWeights::set(std::string_view name, std::string_view value, const std::string& file, int line)
{
    const std::size_t index = indexOf("weight", name, costTermNames().first(weightCount), file, line);
    const std::string_view digits = value.substr(value.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size() || !Interval{0, largest}.contains(number))
        throw InputError({file, line, fmt::format("the weight {} cannot be {}", termNames[index], inQuotes(value)),
                          fmt::format("write a number from 0 to {:.0f}, with a decimal point, such as 0.5", largest)});
    m_values[index] = number;
}

NamedValues CostWeights::named() const
{
    NamedValues values;
    for (std::size_t i = 0; i < weightCount; ++i)
        values.emplace_back(termNames[i], m_values[i]);
    return values;
}

} // namespace egoscope
