#pragma once

#include <functional>
#include <stdexcept>
#include <stop_token>

namespace egoscope {

/// Thrown out of long work that was asked to stop. Nothing has been written by then.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

/// How long work reports to its caller and is stopped. The default does neither.
struct Progress {
    std::function<void(double)> onAdvance; ///< Called on the working thread with the fraction done.
    std::stop_token stop;
    std::function<void(std::string_view)> onOutput; ///< Likewise, with what an outside planner prints.

    /// Throws `Cancelled` once a stop is requested.
    void report(double fraction) const
    {
        if (stop.stop_requested())
            throw Cancelled();
        if (onAdvance)
            onAdvance(fraction);
    }
};

} // namespace egoscope
