#include "model/run/Trace.h"

#include <algorithm>

namespace egoscope {

const TracePlan* Track::planAt(double time) const
{
    const auto later = std::ranges::upper_bound(plans, time + traceTimeTolerance, {}, &TracePlan::time);
    return later == plans.begin() ? nullptr : &*std::prev(later);
}

const TraceState* stateAt(const TraceStates& states, double time)
{
    const auto found = std::ranges::lower_bound(states, time - traceTimeTolerance, {}, &TraceState::time);
    return found != states.end() && found->time <= time + traceTimeTolerance ? &*found : nullptr;
}

} // namespace egoscope
