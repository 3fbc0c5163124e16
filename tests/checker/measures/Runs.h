#pragma once

#include "checker/Ego.h"
#include "tests/support/Scenes.h"

#include <QTest>

/// Runs for the tests of measures and findings, which must not depend on where a scene lies.
namespace egoscope::test {

constexpr double halfLength = 4.508 / 2; ///< Of the BMW.
constexpr double halfWidth = 1.61 / 2;

/// Makes every test function of a class run at several road headings, far from the origin.
inline void addRoadHeadings()
{
    QTest::addColumn<double>("roadHeading");
    for (const double heading : {0.0, 0.7, std::numbers::pi / 2, std::numbers::pi, -2.3})
        QTest::addRow("%.2f rad", heading) << heading;
}

inline Pose roadPose()
{
    QFETCH_GLOBAL(const double, roadHeading);
    return {{690'000, 5'330'000}, roadHeading};
}

/// A scenario and the egos of a solution, both moved to `roadPose`.
struct PlacedRun {
    PlacedRun(Scenario original, std::vector<Trajectory> trajectories) : scenario(std::move(original))
    {
        Solution solution = solutionOf(scenario, std::move(trajectories));
        transform(scenario, roadPose());
        transform(solution, roadPose());
        egos = egosOf(scenario, solution);
    }
    PlacedRun(const PlacedRun&) = delete;
    PlacedRun& operator=(const PlacedRun&) = delete;

    Scenario scenario;
    std::vector<Ego> egos;
};

/// A steady speed along a straight line, at steps 0 to `lastStep`.
inline Trajectory straightRun(Pose start, double speed, TimeStep lastStep)
{
    Trajectory run{.problemId = problemId};
    for (const ObstacleState& state : movingCar(0, start, speed, lastStep).states)
        run.states.push_back({state.step, state.pose.position, state.pose.heading, speed});
    return run;
}

/// One point a step, each facing the way from the one before to the one after.
inline Trajectory runThrough(const Polyline& points, double speed)
{
    Trajectory run{.problemId = problemId};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Point along = points[std::min(i + 1, points.size() - 1)] - points[i == 0 ? 0 : i - 1];
        run.states.push_back({TimeStep(i), points[i], headingOf(along), speed});
    }
    return run;
}

} // namespace egoscope::test
