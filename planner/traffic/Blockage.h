#pragma once

#include "planner/traffic/Crowd.h"

#include <map>

namespace egoscope::traffic {

/// Someone on a driver's course at one step.
struct Block {
    std::size_t who = 0; ///< Among the crowd.
    Interval stations;   ///< At which the driver would touch them.
    double speed = 0;    ///< Along the course.
};

/// Who is where on one driver's course, worked out for a step when it is first asked for.
class Blockage {
public:
    /// The crowd must outlive it, and not change.
    Blockage(const Crowd& crowd, std::size_t driver, const Path& course);

    /// Among the stations that were given when the step was first asked for.
    [[nodiscard]] const std::vector<Block>& at(TimeStep step, Interval stations);

    /// Forgets the steps before one.
    void pass(TimeStep step);

private:
    [[nodiscard]] std::optional<Block> blockOf(std::size_t who, TimeStep step, Interval stations);

    const Crowd& m_crowd;

    std::vector<Box> m_boxes;     ///< The driver's, at each metre.
    std::vector<Box> m_stretches; ///< Around each few of those.
    std::vector<Block> m_fixed;
    std::vector<std::size_t> m_moving;
    std::map<TimeStep, std::vector<Block>> m_byStep;
};

} // namespace egoscope::traffic
