#include "planner/traffic/Outlook.h"

#include "planner/traffic/Lines.h"
#include "planner/traffic/Recording.h"

namespace egoscope::traffic {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr double foresightSeconds = 4;

/// The highest steady acceleration that covers no more than `gap` metres in some seconds.
double accelerationWithin(double gap, double speed, double seconds)
{
    if (gap <= 0)
        return speed > 0 ? -unbounded : 0;
    const bool mustStop = 2 * gap < speed * seconds;
    return mustStop ? -speed * speed / (2 * gap) : 2 * (gap - speed * seconds) / (seconds * seconds);
}

} // namespace

Outlook::Outlook(const Crowd& crowd, std::size_t driver, const Style& style, Path course, bool endsBlind)
    : m_crowd(crowd), m_driver(driver), m_style(style), m_kind(kindOf(crowd.obstacles[driver].type)),
      m_course(std::move(course)), m_endsBlind(endsBlind), m_blockage(crowd, driver, m_course),
      m_bends(m_course, 0,
              {.lateralAcceleration = std::min(style.cornering, 0.75 * m_kind.maxLateralAcceleration),
               .braking = 2.5,
               .chord = 1.5})
{
    if (!m_kind.isOnFoot())
        findLights();
}

void Outlook::findLights()
{
    constexpr double halfLane = 1.5;
    constexpr double junctionLength = 30;
    const Obstacle& driver = m_crowd.obstacles[m_driver];
    for (const Lane* lane : m_crowd.lanes.near(Bounds::of(m_course.points()).grown(halfLane))) {
        if (m_crowd.signals.lightsOf(*lane->lanelet).empty())
            continue;
        const Segment line = stopLineOf(*lane->lanelet);
        const Point middle = between(line.from, line.to, 0.5);
        const auto [station, offset] = m_course.project(middle);
        const double heading = m_course.headingAt(station);
        if (std::abs(offset) > halfLane || lane->headingError({middle, heading}) > std::numbers::pi / 4)
            continue;
        const Turn turn = turnBy(m_course.headingAt(station + junctionLength) - heading);
        // Where a recording and its lights disagree, the recording is right.
        const auto runsRed = [&](const ObstacleState& state) {
            return distance(state.pose.position, middle) < halfLane + 1 && speedOf(driver, state, m_crowd.dt) > 1 &&
                   m_crowd.signals.forbidding(*lane->lanelet, turn, state.step);
        };
        if (std::ranges::none_of(driver.states, runsRed))
            m_lights.push_back({station - m_crowd.bodies[m_driver].bounds.high.x, lane->lanelet, turn});
    }
}

const std::vector<Block>& Outlook::blocksAt(TimeStep step, const Motion& now)
{
    constexpr double leastSight = 50;
    return m_blockage.at(step, {now.station - leastSight, now.station + leastSight + 2 * foresightSeconds * now.speed});
}

/// It is for them to keep clear, so they stay followers even if their recording goes right through the driver.
void Outlook::noteFollowers(const Motion& now)
{
    const std::vector<Block>& blocks = blocksAt(now.step, now);
    std::erase_if(m_followers,
                  [&blocks](std::size_t who) { return std::ranges::count(blocks, who, &Block::who) == 0; });
    for (const Block& block : blocks)
        if (block.stations.middle() < now.station && !follows(block.who))
            m_followers.push_back(block.who);
}

double Outlook::following(const Motion& now, const Leader& leader) const
{
    return m_style.idm.acceleration(now.speed, unbounded, leader);
}

std::optional<Leader> Outlook::leader(const Motion& now)
{
    std::optional<Leader> nearest;
    if (m_endsBlind)
        nearest = {m_course.length() - now.station, 0};
    for (const Block& block : blocksAt(now.step, now))
        if (const double gap = block.stations.low - now.station;
            block.stations.middle() > now.station && !follows(block.who) && (!nearest || gap < nearest->gap))
            nearest = {gap, std::max(block.speed, 0.0)};
    return nearest;
}

double Outlook::imposedBraking(const Motion& now)
{
    const Idm& theirs = styles().front().idm;
    double braking = 0;
    for (const Block& block : blocksAt(now.step, now)) {
        if (block.stations.contains(now.station))
            return unbounded;
        if (block.stations.high < now.station)
            braking = std::max(braking, -theirs.acceleration(block.speed, unbounded,
                                                             Leader{now.station - block.stations.high, now.speed}));
    }
    return braking;
}

/// The driver stays behind those ahead, and behind those who will enter the course unless it gets past first or can no
/// longer stop for them.
double Outlook::givingWay(const Motion& now)
{
    constexpr double margin = 0.4;
    constexpr double secondsToEnter = 1.5;
    const TimeStep stride = m_crowd.stepsIn(0.2);
    const TimeStep last = now.step + m_crowd.stepsIn(foresightSeconds);
    m_encounters.clear();
    for (TimeStep step = now.step; step <= last; step = (step / stride + 1) * stride) {
        const double seconds = (step - now.step) * m_crowd.dt;
        for (const Block& block : blocksAt(step, now)) {
            auto encounter = std::ranges::find(m_encounters, block.who, &Encounter::who);
            if (encounter == m_encounters.end())
                encounter = m_encounters.insert(encounter, {block.who, seconds, follows(block.who) || seconds > 0});
            if (encounter->entersIn > 0 && seconds < encounter->entersIn + secondsToEnter)
                encounter->canPassFirst &= now.station + now.speed * seconds > block.stations.high + margin;
            if (seconds > 0)
                encounter->acceleration =
                    std::min(encounter->acceleration,
                             accelerationWithin(block.stations.low - margin - now.station, now.speed, seconds));
        }
    }
    double most = unbounded;
    for (const Encounter& encounter : m_encounters)
        if (!encounter.canPassFirst && (encounter.entersIn == 0 || encounter.acceleration > -m_kind.maxBraking))
            most = std::min(most, encounter.acceleration);
    return most;
}

double Outlook::acceleration(const Motion& now)
{
    m_blockage.pass(now.step);
    noteFollowers(now);
    const double bendSpeed =
        std::min(m_bends.at(now.station + 1), m_bends.at(now.station + 1 + now.speed * m_crowd.dt));
    double most =
        std::min(givingWay(now), m_kind.isOnFoot() ? unbounded : (bendSpeed - now.speed) / std::max(m_crowd.dt, 0.2));
    if (const std::optional<Leader> ahead = leader(now))
        most = std::min(most, following(now, *ahead));
    for (const Light& light : m_lights) {
        const double gap = light.station - now.station;
        const bool canStop = now.speed * now.speed < 2 * m_style.idm.comfortableBraking * gap;
        if (canStop && m_crowd.signals.forbidding(*light.lanelet, light.turn, now.step))
            most = std::min(most, following(now, {gap + m_style.idm.standstillGap / 2, 0}));
    }
    return most;
}

} // namespace egoscope::traffic
