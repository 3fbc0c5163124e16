#pragma once

#include "planner/traffic/Driver.h"

namespace egoscope::traffic {

/// Two obstacles that touch, by their positions in the list.
struct Contact {
    std::size_t changed = 0;
    std::size_t other = 0;
    TimeStep step = 0;
};

/// A scenario's obstacles while some of them are changed. Everyone else keeps to their recording, state for state,
/// until a changed one is in their way. New states are rounded as a file holds them.
class Traffic {
public:
    /// `recorded` and the map must outlive it.
    Traffic(const Scenario& map, const LaneletGraph& lanes, std::span<const Obstacle> recorded);

    /// Those that were recorded, and then those that were added.
    [[nodiscard]] const std::vector<Obstacle>& obstacles() const { return m_crowd.obstacles; }
    [[nodiscard]] std::vector<Obstacle> takeObstacles() && { return std::move(m_crowd.obstacles); }

    /// The first step at which one's states may differ from its recording; none for one that is unchanged.
    [[nodiscard]] std::optional<TimeStep> changedFrom(std::size_t who) const { return m_members[who].changedFrom; }

    /// The last step of any recording.
    [[nodiscard]] TimeStep lastRecordedStep() const { return m_lastRecordedStep; }
    void lastAtLeastUntil(TimeStep step) { m_lastRecordedStep = std::max(m_lastRecordedStep, step); }

    std::size_t add(Obstacle obstacle);

    /// Keeps the states before step `from`, and puts these in place of the rest.
    void replace(std::size_t who, TimeStep from, std::vector<ObstacleState> states);

    /// Replaces its states from the intent's start on by those that it drives up to step `last`.
    void drive(std::size_t who, const Intent& intent, TimeStep last);

    /// Lets it go on from where it is at the first of the steps, along the path and by the timing of `model`.
    void keepTo(std::size_t who, const Obstacle& model, StepRange steps);

    /// Others must make room for it, and it never for them.
    void setUnyielding(std::size_t who) { m_members[who].isUnyielding = true; }

    /// Lets those whom the changes would bring too close to someone slow down, and then those behind them. No one
    /// reacts before the first of the steps, or is driven beyond the last.
    void makeRoom(StepRange steps);

    /// One that the recording does not have between the same two at the same step.
    [[nodiscard]] std::optional<Contact> newContact() const;

private:
    struct Member {
        std::optional<TimeStep> changedFrom;
        int version = 0; ///< When it was last changed. Whoever has a higher one was driven knowing of that.
        int timesYielded = 0;
        bool isUnyielding = false;
    };

    [[nodiscard]] std::optional<TimeStep> firstNewTouch(std::size_t who, std::size_t other, double headway) const;
    [[nodiscard]] bool mayYield(std::size_t who, std::size_t to) const;
    [[nodiscard]] std::optional<std::pair<std::size_t, TimeStep>> whoYields(std::size_t changed,
                                                                            std::size_t other) const;

    std::span<const Obstacle> m_recorded;
    Crowd m_crowd;
    std::vector<Member> m_members;
    TimeStep m_lastRecordedStep = 0;
    int m_version = 0;
    std::vector<std::size_t> m_unsettled;
};

} // namespace egoscope::traffic
