#pragma once

#include <chrono>

namespace egoscope {

class Stopwatch {
public:
    /// Since it was made.
    [[nodiscard]] double milliseconds() const
    {
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - m_start).count();
    }

private:
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

} // namespace egoscope
