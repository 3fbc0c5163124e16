#pragma once

#include "app/sketch/Survey.h"
#include "model/scene/Scenario.h"

#include <map>

namespace egoscope {

/// What a lanelet is to its sketch. It stays the same when the points or the other lanes change, as its id does not.
struct LaneRole {
    enum class Part { First, Across, Last, LeftTurn, RightTurn }; ///< A road with no junction is all `First`.

    std::size_t road = 0;
    bool isOncoming = false;
    Part part = Part::First;
    int lane = 0; ///< From the line between the directions; zero for a turn.

    auto operator<=>(const LaneRole&) const = default;
};

/// A sketch as a scenario with no traffic. Its ego starts in the right lane of the first road, at a speed that the
/// bends allow. Its goal lies in that lane near the end, or a minute away, and stays open for long enough.
struct SketchedRoad {
    /// Throws what `survey` throws.
    explicit SketchedRoad(Sketch drawn);

    Sketch sketch;
    std::vector<SurveyedRoad> roads;
    Scenario scenario;
    std::map<LaneRole, Id> lanelets;
};

} // namespace egoscope
