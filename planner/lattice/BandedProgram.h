#pragma once

#include "model/scene/Ranges.h"

#include <array>
#include <memory>

namespace egoscope::lattice {

/// A linear combination of up to four consecutive unknowns. Factors beyond the last unknown must be zero.
struct Combination {
    std::size_t first = 0;
    std::array<double, 4> factors{};
};

/// A least-squares problem over a sequence, with bounds. A bound is a spring that acts only when it is broken, so
/// bounds that contradict each other share the excess.
class BandedProgram {
public:
    explicit BandedProgram(std::size_t size);
    ~BandedProgram();

    /// Adds `weight`·(combination − `target`)² to the cost. Together these must determine every unknown.
    void addSquare(const Combination& combination, double weight, double target = 0);

    /// Adds `stiffness`·excess² to the cost.
    void addBound(const Combination& combination, Interval bounds, double stiffness);

    /// The unknowns that cost least, and three zeros.
    [[nodiscard]] std::vector<double> solve();

    /// The most by which a solution breaks a bound.
    [[nodiscard]] double worstExcess(const std::vector<double>& solution) const;

private:
    /// The normal equations: for each unknown, its column's four entries down to the diagonal, and its right side.
    using Equations = std::vector<std::array<double, 5>>;

    struct Bound {
        Combination combination;
        Interval bounds;
        double stiffness;
    };
    class Solver;

    [[nodiscard]] double bestShare(const std::vector<double>& from, const std::vector<double>& move,
                                   const Equations& equations) const;

    Equations m_equations;
    std::vector<Bound> m_bounds;
    std::unique_ptr<Solver> m_solver;
};

} // namespace egoscope::lattice
