#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace egoscope::test {

inline double millisecondsOf(const std::function<void()>& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double quantileOf(double share, int repeats, const std::function<void()>& work)
{
    std::vector<double> times(repeats);
    std::ranges::generate(times, [&] { return millisecondsOf(work); });
    std::ranges::sort(times);
    return times[std::size_t(share * (repeats - 1))];
}

} // namespace egoscope::test
