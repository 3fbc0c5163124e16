#include "app/sketch/SketchedRoad.h"

#include "app/compose/NewScenario.h"
#include "app/compose/RoadBuilder.h"
#include "checker/checks/Outcome.h"
#include "model/io/Rounding.h"

namespace egoscope {
namespace {

using enum LaneRole::Part;

constexpr double laneWidth = Sketch::laneWidth;
constexpr Id problemId = 100; ///< Above every id of the road, so that those of added obstacles do not depend on it.

double limitOf(const Sketch& sketch)
{
    return sketch.speedLimit / 3.6;
}

/// Of a lane's centre from the road's middle.
double offsetOf(const Sketch& sketch, bool isOncoming, int lane)
{
    return sketch.divider() + (isOncoming ? 1 : -1) * (lane + 0.5) * laneWidth;
}

/// The cubic Bézier curve that is nearest to a circular arc, where the two poses allow one.
std::vector<Pose> turnBetween(Pose from, Pose to)
{
    const double chord = distance(from.position, to.position);
    const double reach = chord / (3 * std::pow(std::cos(wrapAngle(to.heading - from.heading) / 4), 2));
    const Point second = from.position + reach * direction(from.heading);
    const Point third = to.position - reach * direction(to.heading);
    std::vector<Pose> poses(std::size_t(1.5 * chord) + 2);
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const double share = double(i) / double(poses.size() - 1);
        const Point middle = between(second, third, share);
        const Point before = between(between(from.position, second, share), middle, share);
        const Point after = between(middle, between(third, to.position, share), share);
        poses[i] = {between(before, after, share), headingOf(after - before)};
    }
    return poses;
}

void checkTurn(const std::vector<Pose>& poses)
{
    constexpr double leastRadius = 5;
    for (std::size_t i = 1; i < poses.size(); ++i)
        if (leastRadius * std::abs(wrapAngle(poses[i].heading - poses[i - 1].heading)) >
            distance(poses[i].position, poses[i - 1].position))
            throw InputError({.problem = "the turn near " + describePlace(poses[i].position) + " would be too tight",
                              .remedy = "straighten the roads at the crossing"});
}

class Paver {
public:
    explicit Paver(SketchedRoad& result) : m_result(result), m_sketch(result.sketch), m_builder(result.scenario) {}

    void pave()
    {
        const bool hasJunction = m_result.roads.size() > 1;
        for (std::size_t road = 0; road < m_result.roads.size(); ++road)
            for (const LaneRole::Part part : hasJunction ? std::vector{First, Across, Last} : std::vector{First})
                addStretch(road, part);
        if (hasJunction)
            addJunction();
        for (const auto& [role, id] : m_result.lanelets)
            m_builder.limitSpeed(id, limitOf(m_sketch));
        m_builder.roundOffEnds();
        m_builder.weld(0.01);
    }

private:
    [[nodiscard]] int lanesOf(bool isOncoming) const { return isOncoming ? m_sketch.oncomingLanes : m_sketch.lanes; }
    [[nodiscard]] Id idOf(LaneRole role) const { return m_result.lanelets.at(role); }

    /// In the driving direction.
    [[nodiscard]] std::vector<Pose> centreOf(LaneRole role) const
    {
        const auto& [middle, junction] = m_result.roads[role.road];
        const std::array ends{0.0, junction ? junction->low : middle.length(), junction ? junction->high : 0,
                              middle.length()};
        const auto stretch = std::size_t(junction && role.isOncoming ? int(Last) - int(role.part) : int(role.part));
        std::vector<Pose> poses;
        for (const double station : middle.stationsIn(ends.at(stretch), ends.at(stretch + 1))) {
            poses.push_back(middle.poseAt({station, offsetOf(m_sketch, role.isOncoming, role.lane)}));
            poses.back().heading += role.isOncoming ? std::numbers::pi : 0;
        }
        if (role.isOncoming)
            std::ranges::reverse(poses);
        return poses;
    }

    Id add(LaneRole role, const std::vector<Pose>& centre)
    {
        constexpr int townLimit = 60;
        Lanelet lanelet{.types = {m_sketch.speedLimit <= townLimit ? "urban" : "country"}, .oneWayUsers = {"vehicle"}};
        for (const Pose pose : centre) {
            lanelet.left.points.push_back(LocalFrame(pose).toWorld({0, laneWidth / 2}));
            lanelet.right.points.push_back(LocalFrame(pose).toWorld({0, -laneWidth / 2}));
        }
        const auto markingOf = [role](bool isSolid) {
            if (role.part != First && role.part != Last)
                return LineMarking::None;
            return isSolid ? LineMarking::Solid : LineMarking::Dashed;
        };
        lanelet.left.marking = markingOf(role.lane == 0 && (m_sketch.lanes > 1 || m_sketch.oncomingLanes != 1));
        lanelet.right.marking = markingOf(role.lane + 1 == lanesOf(role.isOncoming));
        return m_result.lanelets[role] = m_builder.add(std::move(lanelet));
    }

    /// Each lane of the road beside the others, between two of its stations.
    void addStretch(std::size_t road, LaneRole::Part part)
    {
        const LaneRole::Part facing = m_result.roads[road].junction ? LaneRole::Part(int(Last) - int(part)) : part;
        for (const bool isOncoming : {false, true})
            for (LaneRole role{road, isOncoming, isOncoming ? facing : part}; role.lane < lanesOf(isOncoming);
                 ++role.lane) {
                const Id id = add(role, centreOf(role));
                if (role.lane > 0)
                    m_builder.setSideBySide(idOf({road, isOncoming, role.part, role.lane - 1}), id);
                else if (isOncoming)
                    m_builder.setOncoming(idOf({road, false, part}), id, true);
            }
    }

    /// Left from the innermost lane into the innermost, or right from the outermost into the outermost.
    void addTurn(std::size_t road, bool isOncoming, bool intoOncoming)
    {
        LaneRole from{road, isOncoming, First};
        LaneRole to{1 - road, intoOncoming, Last};
        const Pose end = centreOf(from).back();
        const bool isLeft = LocalFrame(end).toLocal(centreOf(to).front().position).y > 0;
        if (!isLeft) {
            from.lane = lanesOf(isOncoming) - 1;
            to.lane = lanesOf(intoOncoming) - 1;
        }
        const LaneRole role{road, isOncoming, isLeft ? LeftTurn : RightTurn};
        const std::vector<Pose> centre = turnBetween(centreOf(from).back(), centreOf(to).front());
        checkTurn(centre);
        addInside(from, add(role, centre), to);
    }

    void addInside(LaneRole from, Id inside, LaneRole to)
    {
        m_builder.link(idOf(from), inside);
        m_builder.link(inside, idOf(to));
        m_inner.push_back(inside);
    }

    /// The second road yields to the first.
    void addJunction()
    {
        const std::vector<bool> directions = m_sketch.oncomingLanes > 0 ? std::vector{false, true} : std::vector{false};
        for (const std::size_t road : {0, 1})
            for (const bool isOncoming : directions) {
                for (int lane = 0; lane < lanesOf(isOncoming); ++lane) {
                    addInside({road, isOncoming, First, lane}, idOf({road, isOncoming, Across, lane}),
                              {road, isOncoming, Last, lane});
                    if (road == 1)
                        m_builder.addSign(idOf({road, isOncoming, First, lane}), "205");
                }
                for (const bool intoOncoming : directions)
                    addTurn(road, isOncoming, intoOncoming);
            }
        m_builder.addIntersection(m_inner);
    }

    SketchedRoad& m_result;
    const Sketch& m_sketch;
    RoadBuilder m_builder;
    std::vector<Id> m_inner;
};

/// For each metre of a lane: the limit, or less where a gentle driver slows for a bend.
std::vector<double> speedsAlong(const Alignment& middle, double offset, double limit)
{
    constexpr double acceleration = 1.5;
    std::vector speeds(std::size_t(middle.length()) + 1, limit);
    for (std::size_t metre = speeds.size() - 1; metre-- > 0;) {
        const double radius = 1 / std::max(1e-6, middle.curvatureAt(double(metre))) - std::abs(offset);
        speeds[metre] = std::min(
            {limit, std::sqrt(acceleration * radius), std::sqrt(std::pow(speeds[metre + 1], 2) + 2 * acceleration)});
    }
    return speeds;
}

PlanningProblem problemOn(const Alignment& middle, const Sketch& sketch, double dt)
{
    constexpr std::size_t start = 10;
    constexpr double longestDrive = 60;
    const double offset = offsetOf(sketch, false, sketch.lanes - 1);
    const std::vector<double> speeds = speedsAlong(middle, offset, limitOf(sketch));
    const double runOut = std::min(middle.length() / 3, 10 + limitOf(sketch));
    std::size_t goal = start;
    double seconds = 0;
    for (; double(goal) < middle.length() - runOut && seconds < longestDrive; ++goal)
        seconds += 1 / speeds[goal];
    const auto deadline = TimeStep(std::round(std::ceil(1.5 * seconds + 4) / dt));
    return {problemId,
            {.pose = rounded(middle.poseAt({start, offset})), .speed = std::floor(speeds[start])},
            {goalAround(middle.poseAt({double(goal), offset}), limitOf(sketch), {0, deadline})}};
}

} // namespace

SketchedRoad::SketchedRoad(Sketch drawn)
    : sketch(std::move(drawn)), roads(survey(sketch)), scenario(newScenario("Drawn", "drawing"))
{
    Paver(*this).pave();
    scenario.problems = {problemOn(roads.front().middle, sketch, scenario.dt)};
    scenario.tags = {roads.size() > 1 ? "intersection" : "lane_following", "speed_limit",
                     sketch.oncomingLanes > 0 ? "oncoming_traffic" : "no_oncoming_traffic"};
}

} // namespace egoscope
