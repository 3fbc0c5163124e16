#include "app/tune/Contest.h"

#include <algorithm>
#include <numeric>

namespace egoscope {

Contest::Contest(Objective objective, std::vector<Grade> start)
    : m_objective(objective), m_start(std::move(start)), m_best(m_start), m_failures(m_start.size())
{
    std::ranges::transform(m_start, m_failures.begin(), [](const Grade& grade) { return grade.hasPassed ? 0 : 1; });
}

Contest::Result Contest::challenge(const Runs& runs)
{
    // The stages do not depend on the number of jobs, or the result would.
    const std::size_t stageSize = std::max<std::size_t>(8, m_best.size() / 12);
    const std::size_t failing = m_best.size() - std::ranges::count_if(m_best, &Grade::hasPassed);
    const std::size_t firstSize = failing + (m_objective == Objective::PassRate ? 0 : 2 * stageSize);
    const std::vector<std::size_t> order = hardestFirst();
    const double toBeat = standing().loss(m_objective);

    std::vector<Grade> grades = m_best;
    Result result;
    do {
        const std::size_t size = std::min(result.runs == 0 ? firstSize : stageSize, order.size() - result.runs);
        for (const Grade& grade : runs(std::span(order).subspan(result.runs, size))) {
            const std::size_t scenario = order[result.runs++];
            grades[scenario] = grade;
            m_failures[scenario] += grade.hasPassed ? 0 : 1;
        }
        result.loss = compareGrades(m_start, grades).loss(m_objective);
        result.isBest = result.loss < toBeat;
    } while (result.isBest && result.runs < order.size());
    if (result.isBest)
        m_best = std::move(grades);
    return result;
}

std::vector<std::size_t> Contest::hardestFirst() const
{
    std::vector<std::size_t> order(m_best.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [this](std::size_t i) {
        return std::tuple(!m_best[i].hasPassed, m_failures[i], m_best[i].measureFor(m_objective));
    });
    return order;
}

} // namespace egoscope
