#include "app/library/Situation.h"

#include "app/library/RoadShapes.h"
#include "model/road/Route.h"

#include <map>

namespace egoscope {
namespace {

using enum Trait;

constexpr double degree = std::numbers::pi / 180;

void raise(Profile& profile, Trait trait, float level = onEgosWay)
{
    profile[trait] = std::max(profile[trait], level);
}

/// By their German, US, Spanish and Chinese numbers.
void readSign(const TrafficSign& sign, float level, Profile& profile)
{
    static const std::map<std::string_view, Trait> codes{
        {"206", StopSign},         {"R1-1", StopSign},         {"r2", StopSign},
        {"205", YieldSign},        {"R1-2", YieldSign},        {"r1", YieldSign},
        {"301", PrioritySign},     {"306", PrioritySign},      {"102", RightBeforeLeftSign},
        {"276", NoOvertakingSign}, {"R4-1", NoOvertakingSign}, {"r305", NoOvertakingSign}};
    for (const SignElement& element : sign.elements)
        if (const auto code = codes.find(element.code); code != codes.end())
            raise(profile, code->second, level);
}

void readLanelet(const Lanelet& lanelet, const IdLookup<TrafficSign>& signs, float level, Profile& profile)
{
    const StopLine stop = lanelet.stopLine.value_or(StopLine());
    for (const std::vector<Id>* ids : {&lanelet.signs, &stop.signs})
        for (const Id id : *ids)
            if (const TrafficSign* sign = signs[id])
                readSign(*sign, level, profile);
    if (lanelet.speedLimit)
        raise(profile, SpeedLimitSign, level);
    if (!lanelet.lights.empty() || !stop.lights.empty())
        raise(profile, Light, level);
}

/// The part of its route that the ego drives: to its goal, or else as far as it gets in the time.
class EgosWay {
public:
    EgosWay(const Scenario& scenario, const LaneletGraph& graph, Profile& profile)
        : m_scenario(scenario), m_graph(graph), m_profile(profile), m_initial(scenario.problems.front().initial),
          m_reach(Interval{30, 300}.clamp(std::max(5.0, m_initial.speed) * profile[Duration])),
          m_route(findRoute(graph, scenario.problems.front(), m_reach)), m_hasPlace(m_route.goalStations.has_value()),
          m_end(std::min(m_route.path.length(),
                         m_hasPlace ? std::min(m_route.goalStations->high, m_route.goalStations->low + 30)
                                    : m_route.startStation + m_reach))
    {
    }

    void read(const IdLookup<TrafficSign>& signs, std::span<const Lane* const> roundabouts)
    {
        if (m_route.lanes.empty())
            return;
        std::vector<double> corners;
        readStart(*m_route.lanes.front());
        for (std::size_t i = 0; i < m_route.lanes.size() && (i == 0 || isReached(*m_route.lanes[i])); ++i) {
            const Lane* lane = m_route.lanes[i];
            readLanelet(*lane->lanelet, signs, onEgosWay, m_profile);
            if (std::ranges::count(roundabouts, lane) > 0)
                raise(m_profile, Roundabout);
            else if (const double corner = cornerOf(*lane); corner != 0)
                corners.push_back(corner);
            if (i > 0 && changesTo(m_route.lanes[i - 1], lane))
                raise(m_profile, LaneChange);
            if (m_profile[Merge] > 0 && isMerging(*lane))
                raise(m_profile, Merge);
        }
        readJunctions(std::move(corners));
        for (const Obstacle& obstacle : m_scenario.obstacles)
            if (!obstacle.isFixed() && obstacle.isSolid())
                readRoadUser(obstacle);
    }

private:
    bool isReached(const Lane& lane) const { return m_route.path.project(lane.centre.pointAt(0)).station < m_end; }

    void readStart(const Lane& start)
    {
        std::vector road{&start};
        for (std::size_t i = 0; i < road.size(); ++i)
            for (const Lane* neighbour : road[i]->neighbours)
                if (std::ranges::count(road, neighbour) == 0 && neighbour->lanelet->isForVehicles())
                    road.push_back(neighbour);
        m_profile[Lanes] = float(road.size());
        for (const Lane* lane : road)
            for (const LaneletBound* side : {&lane->lanelet->left, &lane->lanelet->right})
                if (side->neighbour && !side->neighbour->sameDirection)
                    raise(m_profile, Oncoming, inMap);
        if (start.lanelet->speedLimit)
            m_profile[SpeedLimit] = float(*start.lanelet->speedLimit);
    }

    /// With no corners, the whole way says where the ego turns.
    void readJunctions(std::vector<double> corners)
    {
        const Path& path = m_route.path;
        const double spacing = std::max(2.0, (m_end - m_route.startStation) / 500);
        double turn = 0;
        for (double station = m_route.startStation; station < m_end; station += spacing) {
            if (isCrossedAt(m_graph, {path.pointAt(station), path.headingAt(station)}, m_route.lanes))
                raise(m_profile, Junction);
            turn += wrapAngle(path.headingAt(station + spacing) - path.headingAt(station));
        }
        if (corners.empty())
            corners = {turn};
        else
            raise(m_profile, Junction);
        if (m_profile[Junction] == onEgosWay && m_hasPlace && m_profile[Roundabout] < onEgosWay)
            for (const double corner : corners)
                raise(m_profile, corner > 40 * degree ? TurnLeft : corner < -40 * degree ? TurnRight : Straight);
    }

    /// The ego is taken to hold its initial speed.
    void readRoadUser(const Obstacle& obstacle)
    {
        constexpr double halfLane = 1.75;
        constexpr double sight = 60;
        const Path& path = m_route.path;
        const auto stride = std::size_t(std::max(1.0, 0.5 / m_scenario.dt));
        bool wasBeside = false;
        Interval offsets{sight, -sight};
        for (std::size_t i = 0; i < obstacle.states.size(); i += stride) {
            const ObstacleState& state = obstacle.states[i];
            const auto [station, offset] =
                path.project(state.pose.position, m_route.startStation - sight, m_end + sight);
            if (std::abs(offset) > 4 * halfLane + 1 || station < m_route.startStation - sight ||
                station > m_end + sight)
                continue;
            const double angle = std::abs(wrapAngle(state.pose.heading - path.headingAt(station)));
            const double ahead =
                station - m_route.startStation - m_initial.speed * (state.step - m_initial.step) * m_scenario.dt;
            offsets = {std::min(offsets.low, offset), std::max(offsets.high, offset)};
            if (obstacle.type == "pedestrian") {
                if (offsets.high - offsets.low > 1 && offsets.low < halfLane && offsets.high > -halfLane &&
                    station > m_route.startStation)
                    raise(m_profile, CrossingPedestrian);
            } else if (angle > 150 * degree && ahead > 0) {
                raise(m_profile, Oncoming);
            } else if (angle < 30 * degree) {
                const bool isInFront = std::abs(offset) < halfLane && ahead > 0 && ahead < sight;
                if (isInFront && state.step == m_initial.step)
                    raise(m_profile, LeadVehicle);
                if (isInFront && wasBeside && m_profile[LaneChange] == 0)
                    raise(m_profile, CutIn);
                wasBeside = std::abs(offset) > 1.5 * halfLane || (wasBeside && std::abs(offset) >= halfLane);
            }
        }
    }

    const Scenario& m_scenario;
    const LaneletGraph& m_graph;
    Profile& m_profile;
    const InitialState& m_initial;
    double m_reach;
    Route m_route;
    bool m_hasPlace; ///< Whether the route leads to a goal's position.
    double m_end;
};

/// Converters call most lanelets urban, so speeds and junctions decide.
void readSetting(const Scenario& scenario, Profile& profile)
{
    const auto hasType = [&scenario](std::string_view type) {
        return std::ranges::any_of(
            scenario.lanelets, [type](const Lanelet& lanelet) { return std::ranges::count(lanelet.types, type) > 0; });
    };
    const bool isFast = profile[Speed] > 20 || profile[SpeedLimit] > 20;
    if (profile[Junction] == 0 && profile[Oncoming] == 0 &&
        (hasType("highway") || hasType("interstate") || (isFast && profile[Lanes] > 1) || profile[Lanes] > 3))
        raise(profile, Highway);
    else if (hasType("country") || (profile[Oncoming] > 0 && profile[Speed] > 17))
        raise(profile, Rural);
    else if (!(profile[Speed] > 17) &&
             (profile[Junction] > 0 || profile[Roundabout] > 0 || profile[Light] > 0 || hasType("sidewalk")))
        raise(profile, Urban);
}

} // namespace

bool isMotorVehicle(const Obstacle& obstacle)
{
    return obstacle.role == ObstacleRole::Dynamic && obstacle.type != "pedestrian" && obstacle.type != "bicycle";
}

void addSituation(const Scenario& scenario, Profile& profile)
{
    const LaneletGraph graph(scenario);
    const IdLookup signs(scenario.signs);
    for (const TrafficSign& sign : scenario.signs)
        readSign(sign, inMap, profile);
    for (const Lanelet& lanelet : scenario.lanelets)
        readLanelet(lanelet, signs, inMap, profile);
    if (!scenario.lights.empty())
        raise(profile, Light, inMap);
    if (!scenario.intersections.empty() || hasJunction(graph))
        raise(profile, Junction, inMap);
    else if (std::ranges::any_of(graph.lanes(), isMerging))
        raise(profile, Merge, inMap);
    const std::vector<const Lane*> roundabouts = roundaboutLanesOf(graph);
    if (!roundabouts.empty())
        raise(profile, Roundabout, inMap);
    if (!scenario.problems.empty())
        EgosWay(scenario, graph, profile).read(signs, roundabouts);
    readSetting(scenario, profile);
}

} // namespace egoscope
