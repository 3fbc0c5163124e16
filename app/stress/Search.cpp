#include "app/stress/Search.h"

#include <utility>

namespace egoscope::stress {

Search::Search(const Editor& editor, const Ego& ego, unsigned seed, int budget, Trial trial)
    : m_editor(editor), m_probes(editor, ego, seed), m_budget(budget), m_trial(std::move(trial))
{
}

std::optional<Break> Search::next()
{
    constexpr int probesPerTrial = 8; // So that it ends where every edit is refused.
    while (!m_smallest && m_trials < m_budget && m_probesDrawn++ / probesPerTrial < m_budget)
        if (const Probe probe = m_probes.next())
            follow(probe);
    return std::exchange(m_smallest, std::nullopt);
}

void Search::follow(const Probe& probe)
{
    constexpr int roundsToWitness = 2;
    constexpr int rounds = 4;
    Interval strengths{0, 1};
    if (const Outcome first = attempt(probe(1)); first == Outcome::Refused || first == Outcome::Withstood)
        return;
    for (int round = 0; round < (m_smallest ? rounds : roundsToWitness); ++round) {
        const double strength = strengths.middle();
        const Outcome outcome = attempt(probe(strength));
        (outcome == Outcome::Broken || (outcome == Outcome::Hopeless && !m_smallest) ? strengths.high : strengths.low) =
            strength;
    }
    for (std::size_t i = m_smallest ? m_smallest->variant.operations.size() : 0; i-- > 0;) {
        std::vector<Operation> fewer = m_smallest->variant.operations;
        fewer.erase(fewer.begin() + std::ptrdiff_t(i));
        if (!fewer.empty())
            attempt(fewer);
    }
}

Search::Outcome Search::attempt(const std::vector<Operation>& operations)
{
    Edited variant;
    try {
        variant = m_editor.apply(operations);
    } catch (const Refusal&) {
        return Outcome::Refused;
    }
    ++m_trials;
    const std::optional<Solution> failure = m_trial(variant);
    if (!failure)
        return Outcome::Withstood;
    const TimeStep showsAt = stepOfShowing(m_editor, variant);
    if (!findWitness(variant.scenario, egosOf(variant.scenario, *failure).front(), showsAt)) {
        ++m_unwitnessed;
        return Outcome::Hopeless;
    }
    m_smallest = {std::move(variant), showsAt};
    return Outcome::Broken;
}

} // namespace egoscope::stress
