#pragma once

#include "app/PlannerChoice.h"
#include "app/tune/Contest.h"
#include "planner/Progress.h"

namespace egoscope {

struct TuneRequest {
    std::vector<std::filesystem::path> paths; ///< Scenarios, and folders that are searched for them at any depth.
    std::filesystem::path preset;             ///< It must not exist.
    PlannerChoice planner;                    ///< With the weights to start from.
    Objective objective = Objective::PassRate;
    std::size_t budget = 100; ///< The most sets of weights to try, counting the start.
    std::uint32_t seed = 1;
    double heldOutShare = 0.33;
    std::vector<std::string> only; ///< The weights to search; empty for all.
    std::vector<std::string> kept; ///< Those to leave as they are.
    unsigned jobs = 0;             ///< Zero for one a core. It changes no result.
};

struct TuningTrial {
    NamedValues weights;
    Contest::Result result;
};

struct TunedSet {
    std::vector<std::filesystem::path> scenarios;
    GradeComparison comparison;
};

struct TuneResult {
    std::filesystem::path presetPath; ///< Another name if the one asked for was taken meanwhile.
    NamedValues before;
    NamedValues after;
    TunedSet tuning;
    TunedSet heldOut;
    std::vector<TuningTrial> trials;  ///< The start comes first.
    bool isSelfReported = false;      ///< The planner leaves no solutions, so the figures are its own claims.
    std::vector<std::string> leftOut; ///< A line for each file that cannot be planned.
    std::vector<std::string> notices;
};

/// Searches for better weights on some of the scenarios, then compares them with the start on the rest, and writes the
/// preset. On the first part they never fail or collide more than the start. Throws `InputError` or `Cancelled`, and
/// has then written nothing.
[[nodiscard]] TuneResult tuneWeights(const TuneRequest& request, const Progress& progress = {});

} // namespace egoscope
