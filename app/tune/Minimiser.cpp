#include "app/tune/Minimiser.h"

#include <Eigen/Core>
#include <nlopt.h>

#include <memory>
#include <random>

namespace egoscope {
namespace {

/// A simplex in a dozen dimensions would spend most of a small budget on its first corners, and then shrink onto a
/// plateau. So NLopt's Nelder-Mead runs in short rounds, each from the best point so far along a few random directions.
class Search {
public:
    Search(std::span<const double> start, std::uint32_t seed, const Loss& loss)
        : m_loss(loss), m_random(seed), m_best(Eigen::VectorXd::Map(start.data(), std::ssize(start)))
    {
        if (!m_optimiser)
            throw std::bad_alloc();
        nlopt_set_min_objective(m_optimiser.get(), evaluate, this);
        nlopt_set_initial_step1(m_optimiser.get(), 1);
        nlopt_set_maxeval(m_optimiser.get(), pointsInRound);
    }

    void run()
    {
        std::normal_distribution<double> step(0, stepSize);
        while (!m_isOver) {
            m_origin = m_best;
            m_directions.resize(m_best.size(), directionCount);
            for (double& component : m_directions.reshaped())
                component = step(m_random);
            Eigen::Vector<double, directionCount> steps = decltype(steps)::Zero();
            double value = 0;
            if (nlopt_optimize(m_optimiser.get(), steps.data(), &value) == NLOPT_OUT_OF_MEMORY)
                throw std::bad_alloc();
        }
        if (m_error)
            std::rethrow_exception(m_error);
    }

private:
    static constexpr int directionCount = 3;
    static constexpr int pointsInRound = 9;
    static constexpr double stepSize = 0.22; ///< For a weight that is on, a factor of about five.

    /// No exception may pass through NLopt, which is C.
    static double evaluate(unsigned count, const double* steps, double* /*gradient*/, void* data)
    {
        Search& search = *static_cast<Search*>(data);
        try {
            if (const std::optional<double> value = search.lossAt(Eigen::VectorXd::Map(steps, count)))
                return *value;
        } catch (...) {
            search.m_error = std::current_exception();
        }
        search.m_isOver = true;
        nlopt_force_stop(search.m_optimiser.get());
        return search.m_least;
    }

    std::optional<double> lossAt(const Eigen::VectorXd& steps)
    {
        const Eigen::VectorXd point = (m_origin + m_directions * steps).cwiseMax(0).cwiseMin(1);
        const std::optional<double> value = m_loss({point.data(), std::size_t(point.size())});
        if (value && *value < m_least) {
            m_least = *value;
            m_best = point;
        }
        return value;
    }

    const Loss& m_loss;
    std::mt19937 m_random;
    std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> m_optimiser{
        nlopt_create(NLOPT_LN_NELDERMEAD, directionCount), nlopt_destroy};
    Eigen::VectorXd m_best;
    double m_least = HUGE_VAL;
    Eigen::VectorXd m_origin;
    Eigen::MatrixXd m_directions;
    bool m_isOver = false;
    std::exception_ptr m_error;
};

} // namespace

void minimise(const std::vector<double>& start, std::uint32_t seed, const Loss& loss)
{
    Search(start, seed, loss).run();
}

} // namespace egoscope
