#include "checker/findings/Stretch.h"

namespace egoscope {

Evidence Stretch::evidence(const Ego& ego) const
{
    return {.steps = StepRange{ego.states[first].step, ego.states[last].step}, .place = ego.states[worst].position};
}

std::vector<Stretch> stretchesOf(const Ego& ego, const std::function<double(std::size_t)>& excess)
{
    std::vector<Stretch> stretches;
    double largest = 0;
    for (std::size_t i = 0; i < ego.states.size(); ++i) {
        const double amount = excess(i);
        if (!(amount > 0)) {
            largest = 0;
            continue;
        }
        if (largest == 0)
            stretches.push_back({.first = i});
        stretches.back().last = i;
        if (amount > largest) {
            largest = amount;
            stretches.back().worst = i;
        }
    }
    return stretches;
}

} // namespace egoscope
