#pragma once

#include "app/import/Network.h"

namespace egoscope::openx {

/// A stretch of one road.
struct Leg {
    const Road* road = nullptr;
    bool forward = true;
    double from = 0;
    double to = 0;
    bool closesRoute = false; ///< The first leg follows it.
};

using Legs = std::vector<Leg>;

/// Appends the shortest way from a place, in its direction, to the lane of another. False when there is none.
[[nodiscard]] bool appendWay(Legs& legs, const Place& from, const Place& to);

/// Distances along the roads' reference lines, whichever way their traffic runs.
class RoadDistances {
public:
    /// Negative when `to` lies behind `from`, and none when no roads join them.
    [[nodiscard]] std::optional<double> between(const Place& from, const Place& to);

private:
    using Entry = std::pair<const Road*, bool>; ///< A road, and whether it is entered at its start.

    const std::map<Entry, double>& beyond(const Road& road, bool forward);

    std::map<Entry, std::map<Entry, double>> m_known;
};

} // namespace egoscope::openx
