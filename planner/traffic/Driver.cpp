#include "planner/traffic/Driver.h"

#include "planner/traffic/Outlook.h"

#include <memory>
#include <numeric>

namespace egoscope::traffic {
namespace {

constexpr double laneChangeSeconds = 4;

bool mayBeCrossed(const LaneletBound& bound)
{
    constexpr std::array solid{LineMarking::Solid, LineMarking::BroadSolid, LineMarking::SolidSolid, LineMarking::Curb};
    return std::ranges::count(solid, bound.marking) == 0;
}

class Driver {
public:
    Driver(const Crowd& crowd, std::size_t driver, const Intent& intent, TimeStep last)
        : m_crowd(crowd), m_driver(driver), m_intent(intent), m_last(last),
          m_kind(kindOf(crowd.obstacles[driver].type)), m_now{intent.start.step, 0, *intent.start.speed},
          m_pose(intent.start.pose), m_nextChoice(m_now.step)
    {
        take(intent.line, intent.joinSeconds * m_now.speed);
    }

    std::vector<ObstacleState> drive()
    {
        std::vector states{m_intent.start};
        while (m_now.step < m_last && (m_now.step < m_intent.leavingStep || m_driven < m_intent.leavingDistance)) {
            if (m_intent.choosesLanes && m_now.step >= m_nextChoice)
                chooseLane();
            const double speed = std::max(0.0, m_now.speed + acceleration(*m_outlook, m_now) * m_crowd.dt);
            const double rate = (speed - m_now.speed) / m_crowd.dt;
            const double metres = std::midpoint(speed, m_now.speed) * m_crowd.dt;
            m_driven += metres;
            m_now = {m_now.step + 1, m_now.station + metres, speed};
            if (m_now.station > m_end && states.size() > 1)
                break;
            // The course's first chord leans, so the heading it started with fades out.
            const Pose onCourse = poseOn(m_outlook->course(), {m_now.station});
            m_pose = {onCourse.position,
                      m_pose.heading +
                          wrapAngle(onCourse.heading + std::max(0.0, 1 - m_now.station / 2) * m_lean - m_pose.heading)};
            states.push_back({m_now.step, m_pose, speed, rate});
        }
        return states;
    }

private:
    /// As far as it can get, and see from there.
    double roadNeeded() const
    {
        double fastest = m_now.speed;
        for (TimeStep step = m_now.step; step <= m_last; step += m_crowd.stepsIn(1))
            fastest = std::max(fastest, m_intent.wantedSpeed(step, m_driven));
        constexpr double longest = 50'000;
        return std::min(longest, 30 + std::min(fastest, m_kind.topSpeed) * ((m_last - m_now.step) * m_crowd.dt + 5));
    }

    /// Whether the line ends in a lane that others go on beside.
    bool endsBlind(const Line& line) const
    {
        const Lane* lane = laneAt(m_crowd.lanes, poseOn(line.path, {line.path.length() - 1}));
        return lane && lane->successors.empty() &&
               std::ranges::any_of(lane->neighbours, [](const Lane* other) { return !other->successors.empty(); });
    }

    std::unique_ptr<Outlook> outlookOn(const Line& line, Pose from, double joinLength) const
    {
        const double available = lengthOf(line);
        const double length = std::min(roadNeeded(), available);
        return std::make_unique<Outlook>(m_crowd, m_driver, m_intent.style, courseFrom(from, line, joinLength, length),
                                         m_intent.choosesLanes && length == available && endsBlind(line));
    }

    /// Until the front is at the line's end, or the recording's if that went further.
    double lengthOf(const Line& line) const
    {
        const double ahead = line.path.length() - line.start;
        return std::max(ahead - m_crowd.bodies[m_driver].bounds.high.x,
                        std::min(ahead, m_intent.leavingDistance - m_driven));
    }

    void take(const Line& line, double joinLength)
    {
        const double shortestJoin = 2 * m_crowd.bodies[m_driver].bounds.size().x;
        m_outlook = outlookOn(line, m_pose, std::max(joinLength, shortestJoin));
        m_end = lengthOf(line);
        m_now.station = 0;
        m_lean = wrapAngle(m_pose.heading - poseOn(m_outlook->course(), {}).heading);
    }

    double acceleration(Outlook& outlook, const Motion& now) const
    {
        const Idm& idm = m_intent.style.idm;
        const double wanted = std::min(m_intent.wantedSpeed(now.step, m_driven), std::max(m_kind.topSpeed, now.speed));
        const double free = m_intent.rate
                                ? Interval{-*m_intent.rate, *m_intent.rate}.clamp((wanted - now.speed) / m_crowd.dt)
                                : std::max(idm.acceleration(now.speed, wanted, std::nullopt), -idm.comfortableBraking);
        return Interval{-m_kind.maxBraking, m_kind.maxAcceleration}.clamp(std::min(free, outlook.acceleration(now)));
    }

    void chooseLane()
    {
        constexpr double slowest = 1;
        const Style& style = m_intent.style;
        const double threshold = std::lerp(1.0, 0.1, style.eagerness);
        m_nextChoice = m_now.step + m_crowd.stepsIn(1);
        const std::optional<Leader> leader = m_outlook->leader(m_now);
        const double wanted = m_intent.wantedSpeed(m_now.step, m_driven);
        const auto prospect = [&](std::optional<Leader> ahead) {
            return style.idm.acceleration(m_now.speed, wanted, ahead);
        };
        if (m_now.speed < slowest || prospect(std::nullopt) - prospect(leader) < threshold)
            return;
        const Lane* lane = laneAt(m_crowd.lanes, m_pose);
        for (const int side : {1, -1}) {
            const Lane* other = lane ? laneBeside(m_crowd.lanes, *lane, side) : nullptr;
            if (!other || !mayBeCrossed(side > 0 ? lane->lanelet->left : lane->lanelet->right))
                continue;
            constexpr double behind = 50;
            const std::optional<Line> line =
                lineThrough(m_crowd.lanes, poseOn(*other, m_pose.position), behind, roadNeeded());
            if (!line || lengthOf(*line) < laneChangeSeconds * m_now.speed)
                continue;
            const Motion beside{m_now.step, std::min(behind, line->start), m_now.speed};
            const Line longer{line->path, line->start - beside.station};
            const std::unique_ptr<Outlook> there = outlookOn(longer, poseOn(longer.path, {longer.start}), 0);
            const double imposed = there->imposedBraking(beside);
            const double gain = prospect(there->leader(beside)) - prospect(leader) - style.politeness * imposed;
            if (imposed < std::lerp(2.0, 6.0, style.impatience) &&
                gain > threshold + (side < 0 ? style.keepRight : 0)) {
                const double room = leader->gap + leader->speed * laneChangeSeconds;
                take(*line, std::clamp(room, laneChangeSeconds * m_now.speed * 0.6, laneChangeSeconds * m_now.speed));
                m_nextChoice = m_now.step + m_crowd.stepsIn(laneChangeSeconds + 1);
                return;
            }
        }
    }

    const Crowd& m_crowd;
    std::size_t m_driver;
    const Intent& m_intent;
    TimeStep m_last;
    const Kind& m_kind;
    Motion m_now;
    Pose m_pose;
    TimeStep m_nextChoice;
    double m_driven = 0;
    std::unique_ptr<Outlook> m_outlook;
    double m_end = 0;  ///< The station at which it leaves.
    double m_lean = 0; ///< Of its heading against the course, at the start of that.
};

} // namespace

Intent keepingTo(Recording recording, ObstacleState start, double station, TimeStep delay)
{
    const TimeStep last = recording.steps().last;
    constexpr double nearly = 0.5;
    Intent intent{.start = std::move(start),
                  .line = {recording.path(), station},
                  .rate = std::max(recordedStyle.idm.comfortableBraking, 1.2 * recording.hardestBraking()),
                  .leavingStep = last + delay,
                  .leavingDistance = recording.stationAt(last) - station - nearly};
    intent.wantedSpeed = [recording = std::move(recording), station, delay,
                          braking = 0.75 * *intent.rate](TimeStep step, double driven) {
        constexpr double secondsToCatchUp = 2;
        const double lag = recording.stationAt(step - delay) - station - driven;
        const double recorded = recording.speedAt(step + 1 - delay);
        const double wanted = std::max(0.0, recorded + lag / secondsToCatchUp);
        return std::min(wanted,
                        std::max(recorded, recording.speedToStayBehind(step - delay, station + driven, braking)));
    };
    return intent;
}

std::vector<ObstacleState> drive(const Crowd& crowd, std::size_t driver, const Intent& intent, TimeStep last)
{
    return Driver(crowd, driver, intent, last).drive();
}

} // namespace egoscope::traffic
