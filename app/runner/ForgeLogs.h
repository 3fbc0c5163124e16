#pragma once

#include "app/folder/Report.h"

#include <QDateTime>

#include <map>

namespace egoscope {

/// What a planner under PlannerForge's contract adds to its `log_dir`. Make one before the planner starts: what is
/// there by then belongs to earlier runs, and is never taken.
class ForgeLogs {
public:
    /// `names` are those that the planner may file the scenarios under.
    ForgeLogs(std::filesystem::path folder, const std::vector<std::string>& names);

    /// Call it once the planner has ended.
    void readScores();

    /// From the new rows of `score_overview.csv` with one of these names, and the new cost logs. Success needs every
    /// agent's. None without such a row.
    [[nodiscard]] std::optional<Claim> claimFor(const std::vector<std::string>& names) const;

    /// Where a result for this name was looked for, and what was found instead.
    [[nodiscard]] std::string absenceOf(const std::string& name) const;

    /// The new files below the folders with these names.
    [[nodiscard]] std::vector<std::filesystem::path> newFiles(const std::vector<std::string>& names) const;

private:
    using Row = std::map<QString, QString>;

    [[nodiscard]] std::optional<double> costFor(const std::vector<std::string>& names) const;

    std::filesystem::path m_folder;
    std::map<std::filesystem::path, std::filesystem::file_time_type> m_oldFiles;
    std::string m_oldScores;

    QDateTime m_scoresChanged;
    std::map<std::string, std::map<QString, Row>> m_rows; ///< The last of each scenario and agent.
};

} // namespace egoscope
