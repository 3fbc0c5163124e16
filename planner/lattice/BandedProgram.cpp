#include "planner/lattice/BandedProgram.h"

#include <Eigen/SparseCholesky>

namespace egoscope::lattice {
namespace {

constexpr std::size_t band = 3; // Entries above the diagonal.
constexpr std::size_t rightSide = band + 1;

double valueOf(const Combination& combination, const std::vector<double>& unknowns)
{
    double value = 0;
    for (std::size_t i = 0; i <= band; ++i)
        value += combination.factors[i] * unknowns[combination.first + i];
    return value;
}

void addTo(std::vector<std::array<double, 5>>& equations, const Combination& combination, double weight, double target)
{
    const auto& [first, factors] = combination;
    for (std::size_t column = 0; column <= band && first + column < equations.size(); ++column) {
        equations[first + column][rightSide] += weight * factors[column] * target;
        for (std::size_t row = 0; row <= column; ++row)
            equations[first + column][band - column + row] += weight * factors[column] * factors[row];
    }
}

} // namespace

class BandedProgram::Solver {
public:
    explicit Solver(Eigen::Index size) : m_upper(size, size), m_right(size)
    {
        m_upper.reserve(size * Eigen::Index(band + 1));
        for (Eigen::Index column = 0; column < size; ++column) {
            m_upper.startVec(column);
            for (Eigen::Index row = std::max<Eigen::Index>(0, column - Eigen::Index(band)); row <= column; ++row)
                m_upper.insertBack(row, column) = 1;
        }
        m_upper.finalize();
        m_cholesky.analyzePattern(m_upper);
    }

    std::vector<double> solve(const Equations& equations)
    {
        double* entry = m_upper.valuePtr();
        for (std::size_t column = 0; column < equations.size(); ++column) {
            for (std::size_t i = band - std::min(column, band); i <= band; ++i)
                *entry++ = equations[column][i];
            m_right[Eigen::Index(column)] = equations[column][rightSide];
        }
        m_cholesky.factorize(m_upper);
        std::vector<double> unknowns(equations.size() + band);
        Eigen::Map<Eigen::VectorXd>(unknowns.data(), m_right.size()) = m_cholesky.solve(m_right);
        return unknowns;
    }

private:
    Eigen::SparseMatrix<double> m_upper;
    Eigen::VectorXd m_right;
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>, Eigen::Upper, Eigen::NaturalOrdering<int>> m_cholesky;
};

BandedProgram::BandedProgram(std::size_t size)
    : m_equations(size), m_solver(std::make_unique<Solver>(Eigen::Index(size)))
{
}

BandedProgram::~BandedProgram() = default;

void BandedProgram::addSquare(const Combination& combination, double weight, double target)
{
    addTo(m_equations, combination, weight, target);
}

void BandedProgram::addBound(const Combination& combination, Interval bounds, double stiffness)
{
    m_bounds.push_back({combination, bounds, stiffness});
}

// Newton's method on a cost that is convex and piecewise quadratic. A full step can cycle between sets of broken
// bounds, so each goes only to the least cost along its line.
std::vector<double> BandedProgram::solve()
{
    constexpr int maxRounds = 40;
    constexpr double settled = 1e-4;
    std::vector<double> unknowns = m_solver->solve(m_equations);
    for (int round = 0; round < maxRounds && worstExcess(unknowns) > 0; ++round) {
        Equations equations = m_equations;
        for (const auto& [combination, bounds, stiffness] : m_bounds)
            if (const double value = valueOf(combination, unknowns); !bounds.contains(value))
                addTo(equations, combination, stiffness, bounds.clamp(value));
        std::vector<double> move = m_solver->solve(equations);
        double longest = 0;
        for (std::size_t i = 0; i < move.size(); ++i)
            longest = std::max(longest, std::abs(move[i] -= unknowns[i]));
        const double share = longest < settled ? 1 : bestShare(unknowns, move, equations);
        for (std::size_t i = 0; i < move.size(); ++i)
            unknowns[i] += share * move[i];
        if (longest < settled)
            break;
    }
    return unknowns;
}

/// `move` leads to the least cost of `equations`, which hold the bounds that are broken at `from`. The true slope along
/// it differs from theirs only by the bounds that break or mend on the way.
double BandedProgram::bestShare(const std::vector<double>& from, const std::vector<double>& move,
                                const Equations& equations) const
{
    double curvature = 0;
    for (std::size_t column = 0; column < equations.size(); ++column)
        for (std::size_t i = band - std::min(column, band); i <= band; ++i)
            curvature += (i == band ? 1 : 2) * equations[column][i] * move[column] * move[column + i - band];

    struct Change {
        const Bound* bound;
        double value;
        double rate;
    };
    std::vector<Change> changes;
    for (const Bound& bound : m_bounds) {
        const Change change{&bound, valueOf(bound.combination, from), valueOf(bound.combination, move)};
        if (!bound.bounds.contains(change.value) || !bound.bounds.contains(change.value + change.rate))
            changes.push_back(change);
    }
    const auto slopeAt = [&](double share) {
        double slope = (share - 1) * curvature;
        for (const auto& [bound, value, rate] : changes) {
            const double assumed = bound->bounds.contains(value) ? 0 : bound->bounds.excess(value) + share * rate;
            slope += bound->stiffness * rate * (bound->bounds.excess(value + share * rate) - assumed);
        }
        return slope;
    };

    Interval shares{0, 1};
    for (int halving = 0; halving < 14; ++halving)
        (slopeAt(shares.middle()) < 0 ? shares.low : shares.high) = shares.middle();
    return shares.high;
}

double BandedProgram::worstExcess(const std::vector<double>& solution) const
{
    double worst = 0;
    for (const Bound& bound : m_bounds)
        worst = std::max(worst, std::abs(bound.bounds.excess(valueOf(bound.combination, solution))));
    return worst;
}

} // namespace egoscope::lattice
