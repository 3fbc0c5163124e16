#pragma once

#include "app/PlannerChoice.h"
#include "planner/Progress.h"

namespace egoscope {

/// A part of a batch: every `count`th job, starting with the `index`th.
struct Shard {
    std::size_t index = 1;
    std::size_t count = 1;

    static constexpr std::size_t most = 1000;
};

struct BatchRequest {
    std::vector<std::filesystem::path> paths; ///< Scenarios, lists of them, and folders to search for them.
    std::filesystem::path folder;
    std::vector<PlannerChoice> planners; ///< None when solutions are only judged.
    unsigned jobs = 0;                   ///< Zero for one a core.
    double timeLimit = 0;                ///< Seconds for one run; zero for none, or an outside planner's own.

    std::vector<std::filesystem::path> solutions; ///< Like `paths`. Each is paired with a scenario by its id.
    std::filesystem::path pairs;                  ///< A table of scenarios and solutions, in place of both lists.

    std::optional<Shard> shard; ///< With one, the tables are left to `mergeBatch`.
    std::string command;        ///< For the record.
};

/// How far a batch has come. Rows that are kept from before count as done.
struct BatchStatus {
    std::size_t total = 0;
    std::size_t done = 0;
    std::size_t kept = 0;
    std::size_t passed = 0;
    std::optional<double> secondsLeft;

    /// `120 of 282, 118 passed, 4 s left`
    [[nodiscard]] std::string text() const;
};

/// `4 s left`, `2 min left`
[[nodiscard]] std::string describeTimeLeft(double seconds);

struct BatchResult {
    BatchStatus status;
    std::vector<std::string> notices;
};

using BatchWatcher = std::function<void(const BatchStatus&)>;

/// Plans or judges each job into a folder of its own, keeping the rows that the folder already has for the same inputs,
/// and writes the tables. A job that cannot be done is a row with its reason. `watch` is called on the working threads,
/// one at a time. Throws `InputError` for a bad request or a folder with other settings, and `WriteError` or
/// `Cancelled` with every finished row kept.
[[nodiscard]] BatchResult runBatch(const BatchRequest& request, const std::stop_token& stop = {},
                                   const BatchWatcher& watch = {});

/// Checks the request and claims the folder for it, as `runBatch` does first. Returns the number of jobs.
[[nodiscard]] std::size_t prepareBatch(const BatchRequest& request);

} // namespace egoscope
