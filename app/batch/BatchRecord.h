#pragma once

#include "app/PlannerChoice.h"

namespace egoscope {

/// A planner with all that decides its results.
struct PlannerRecord {
    std::string name;
    std::map<std::string, std::string> settings;
    NamedValues weights;

    bool operator==(const PlannerRecord&) const = default;
};

/// The planner's name in a batch that only judges.
constexpr std::string_view judgedOnly = "solutions";

/// What a batch was run with: its `batch.json`.
struct BatchRecord {
    std::string version; ///< egoscope's.
    std::vector<PlannerRecord> planners;
    std::string started;              ///< UTC.
    std::string command;              ///< For people to read. It is never run.
    std::filesystem::path runs = "."; ///< The folder of its runs, from that of this record.

    /// Of the version and the planners.
    [[nodiscard]] std::string fingerprint() const;
};

/// For an outside planner it holds a fingerprint of the files that its command names, and of the Python code beside
/// them. The values of its variables, which may be secret, appear only as a fingerprint.
[[nodiscard]] PlannerRecord recordOf(const PlannerChoice& planner);

/// A line for each setting that differs, such as `jerk: 0 → 0.5`.
[[nodiscard]] std::vector<std::string> differencesOf(const PlannerRecord& before, const PlannerRecord& after);
[[nodiscard]] std::vector<std::string> differencesOf(const BatchRecord& before, const BatchRecord& after);

[[nodiscard]] std::string writeBatchRecord(const BatchRecord& record);

/// From a batch's folder. Throws `InputError`.
[[nodiscard]] BatchRecord readBatchRecord(const std::filesystem::path& folder);

} // namespace egoscope
