#pragma once

#include "checker/ObstacleTable.h"
#include "model/road/LaneletGraph.h"
#include "model/vehicle/Dynamics.h"
#include "planner/CostWeights.h"

#include <memory>

namespace egoscope {

/// No run is longer, however late its goal closes.
constexpr TimeStep maxRunSteps = 10'000;

/// Nor does it stay in a goal for more seconds than this.
constexpr double longestStayInGoal = 20;

/// What a planner knows of the obstacles' future: all of it, or none.
enum class Prediction { Truth, ConstantVelocity };

/// In the order of `Prediction`.
constexpr std::array<std::string_view, 2> predictionNames{"truth", "constant-velocity"};

/// Whether the other road users replay their recording, or make room for the ego. The future of reactive traffic is
/// open, so a planner then predicts at constant velocity.
enum class TrafficMode { Recorded, Reactive };

/// In the order of `TrafficMode`.
constexpr std::array<std::string_view, 2> trafficModeNames{"recorded", "reactive"};

struct PlannerSettings {
    VehicleType vehicle = VehicleType::Bmw320i;
    Prediction prediction = Prediction::Truth;
    CostWeights weights;
    int candidates = 0; ///< How many to record in each cycle. It does not change what is driven.
    TrafficMode traffic = TrafficMode::Recorded;

    static constexpr int maxCandidates = 200;
};

/// One planning problem and the world around it. All of it outlives the planner.
struct PlanningTask {
    const Scenario& scenario;
    const PlanningProblem& problem;
    Dynamics dynamics;
    const LaneletGraph& lanes;
    std::span<const Obstacle> traffic; ///< The scenario's obstacles, and the other egos.
    const ObstacleTable& obstacles;    ///< Where those are.
    const PlannerSettings& settings;
};

/// How many steps ahead a plan shows.
[[nodiscard]] inline TimeStep stepsInPlan(double dt)
{
    constexpr double seconds = 3;
    return TimeStep(Interval{1, 100}.clamp(std::round(seconds / dt)));
}

/// The result of one cycle.
struct Plan {
    /// The states that the ego should pass through, a step apart, starting with the present one. The next one is
    /// driven, so each must come from `Dynamics::advance`. Fewer than two end the run.
    std::vector<VehicleState> states;

    std::vector<Candidate> candidates; ///< Those to record: the chosen one, then others by cost.
    int candidatesCosted = 0;
    bool hasOptimisedLaterally = false;
    bool isFallback = false;
    std::string failure; ///< Why it does not lead to a goal, if the planner knows that.
};

/// Made for one task, and asked once a step.
class Planner {
public:
    virtual ~Planner() = default;

    /// A planning problem does not state the steering angle at its start.
    [[nodiscard]] virtual double initialSteeringAngle() const { return 0; }

    [[nodiscard]] virtual Plan plan(const VehicleState& now) = 0;
};

struct BundledPlanner {
    std::string_view name;
    std::string_view summary;
    std::unique_ptr<Planner> (*create)(const PlanningTask&);
    bool usesSettings = false; ///< Whether the prediction and the weights matter to it.
};

/// The baselines never see the future, whatever the settings say.
[[nodiscard]] Prediction predictionOf(const BundledPlanner& planner, const PlannerSettings& settings);

/// The default comes first.
[[nodiscard]] std::span<const BundledPlanner> bundledPlanners();

/// Throws an `InputError` that lists the names when there is no such planner.
[[nodiscard]] const BundledPlanner& findPlanner(std::string_view name);

} // namespace egoscope
