#pragma once

#include "model/run/Trace.h"

#include <array>
#include <span>

namespace egoscope {

/// The terms of the lattice planner's cost. The first thirteen have weights; the rest always count in full.
enum class CostKind {
    Acceleration,
    Jerk,
    LateralJerk,
    LongitudinalJerk,
    OrientationOffset,
    PathLength,
    LaneCentreOffset,
    VelocityOffset,
    Velocity,
    DistanceToReferencePath,
    DistanceToObstacles,
    Prediction,
    Responsibility,
    Comfort,
    Clearance,
    Rules
};

constexpr std::size_t weightCount = 13;
constexpr std::size_t costTermCount = 16;

/// As users write them, in the order of `CostKind`.
[[nodiscard]] std::span<const std::string_view, costTermCount> costTermNames();

/// The default comes first.
[[nodiscard]] std::span<const std::string_view> presetNames();

class CostWeights {
public:
    static constexpr double largest = 1e6;

    CostWeights() : CostWeights(presetNames().front()) {}

    /// Letter case plays no part in the name. Throws an `InputError` that lists the presets when there is no such one.
    explicit CostWeights(std::string_view preset);

    [[nodiscard]] double operator[](CostKind term) const
    {
        return std::size_t(term) < weightCount ? m_values[std::size_t(term)] : 1;
    }

    /// Throws an `InputError`, located at `file` and `line`, for an unknown name or for text that is no number from 0
    /// to `largest`.
    void set(std::string_view name, std::string_view value, const std::string& file = {}, int line = 0);

    /// `term` must have a weight.
    void set(CostKind term, double value) { m_values[std::size_t(term)] = value; }

    [[nodiscard]] NamedValues named() const;
    bool operator==(const CostWeights&) const = default;

private:
    std::array<double, weightCount> m_values;
};

} // namespace egoscope
