#pragma once

#include "planner/idm/BendSpeeds.h"
#include "planner/traffic/Blockage.h"
#include "planner/traffic/RoadUsers.h"

namespace egoscope::traffic {

/// A driver on a course.
struct Motion {
    TimeStep step = 0;
    double station = 0;
    double speed = 0;
};

/// What lies along one course for one driver: other road users, bends and traffic lights.
class Outlook {
public:
    /// With `endsBlind` the course's end is a wall. The crowd must outlive it, and not change.
    Outlook(const Crowd& crowd, std::size_t driver, const Style& style, Path course, bool endsBlind);

    [[nodiscard]] const Path& course() const { return m_course; }

    /// The most that all of it allows, with no lower bound.
    [[nodiscard]] double acceleration(const Motion& now);

    /// The nearest of those on the course ahead, or the wall.
    [[nodiscard]] std::optional<Leader> leader(const Motion& now);

    /// How hard the driver would make those behind brake by being there; infinite with someone alongside.
    [[nodiscard]] double imposedBraking(const Motion& now);

private:
    struct Light {
        double station = 0; ///< Of the driver's centre, with its front at the line.
        const Lanelet* lanelet = nullptr;
        Turn turn = Turn::Straight;
    };

    void findLights();
    void noteFollowers(const Motion& now);
    [[nodiscard]] bool follows(std::size_t who) const { return std::ranges::count(m_followers, who) > 0; }
    [[nodiscard]] const std::vector<Block>& blocksAt(TimeStep step, const Motion& now);
    [[nodiscard]] double givingWay(const Motion& now);
    [[nodiscard]] double following(const Motion& now, const Leader& leader) const;

    /// What the driver makes of someone who is on the course now or soon.
    struct Encounter {
        std::size_t who = 0;
        double entersIn = 0; ///< Seconds.
        bool canPassFirst = true;
        double acceleration = std::numeric_limits<double>::infinity(); ///< To stay behind them.
    };

    const Crowd& m_crowd;
    std::size_t m_driver;
    Style m_style;
    const Kind& m_kind;
    Path m_course;
    bool m_endsBlind;
    Blockage m_blockage;
    BendSpeeds m_bends;
    std::vector<Light> m_lights;
    std::vector<Encounter> m_encounters;
    std::vector<std::size_t> m_followers;
};

} // namespace egoscope::traffic
