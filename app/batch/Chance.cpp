#include "app/batch/Chance.h"

#include <boost/math/distributions/binomial.hpp>
#include <fmt/core.h>

namespace egoscope {

double chanceOfSplit(std::size_t better, std::size_t worse)
{
    const boost::math::binomial coin(double(better + worse), 0.5);
    return std::min(1.0, 2 * cdf(coin, double(std::min(better, worse))));
}

std::string describeChance(double chance)
{
    return fmt::format("{} (p {})", chance < significance ? "more than chance" : "within chance",
                       chance < 0.001 ? "< 0.001" : fmt::format("= {:.2g}", chance));
}

Interval likelyRates(std::size_t passed, std::size_t total)
{
    using boost::math::binomial;
    return {binomial::find_lower_bound_on_p(double(total), double(passed), significance / 2),
            binomial::find_upper_bound_on_p(double(total), double(passed), significance / 2)};
}

} // namespace egoscope
