#pragma once

#include "app/batch/BatchRow.h"
#include "app/batch/JobList.h"
#include "model/io/Files.h"

namespace egoscope {

struct Attempt;

/// One row to be made: a job, by one planner or only judged.
class Task {
public:
    /// Reads the inputs to fingerprint them. `planner` is null for a solution that is only judged. `settings` is the
    /// batch's fingerprint. The request and the planner must outlive this.
    Task(const BatchRequest& request, Job job, const PlannerChoice* planner, const std::string& settings);

    [[nodiscard]] const std::string& key() const { return m_row.key; }
    [[nodiscard]] const Job& job() const { return m_job; }

    /// Whether the files of a row with its key are still as they were written.
    [[nodiscard]] bool isDoneBy(const BatchRow& row) const;

    /// Makes its folder, under another name if the usual one holds anything but this task's files.
    std::filesystem::path claimFolder();

    /// `made` is the attempt of an outside planner that has run already, or null. Throws only `WriteError` and
    /// `Cancelled`.
    [[nodiscard]] BatchRow perform(const std::stop_token& stop, Attempt* made = nullptr) &&;

private:
    [[nodiscard]] Run plan(const std::stop_token& stop, Attempt* made);
    [[nodiscard]] Run judgeOnly();

    const BatchRequest& m_request;
    Job m_job;
    const PlannerChoice* m_planner;
    BatchRow m_row;
    FileContent m_scenario;
    FileContent m_solution;
};

/// Puts the paths in a row as this job spells them.
void nameInputs(const Job& job, BatchRow& row);

} // namespace egoscope
