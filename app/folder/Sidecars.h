#pragma once

#include "app/folder/Run.h"
#include "model/io/Files.h"

/// The files that lie beside a solution.
namespace egoscope {

/// `run.xml` has `run.verdict.json` and `run.planning-trace.json`.
[[nodiscard]] std::filesystem::path verdictPathOf(const std::filesystem::path& solution);
[[nodiscard]] std::filesystem::path tracePathOf(const std::filesystem::path& solution);

/// A run in reactive traffic has `run.played.xml`, the scenario as it was played.
[[nodiscard]] std::filesystem::path playedPathOf(const std::filesystem::path& solution);

/// An outside planner's run also has `run.run.json`, `run.log` and the folder `run.files`.
[[nodiscard]] std::filesystem::path reportPathOf(const std::filesystem::path& solution);
[[nodiscard]] std::filesystem::path logPathOf(const std::filesystem::path& solution);
[[nodiscard]] std::filesystem::path otherFilesPathOf(const std::filesystem::path& solution);
[[nodiscard]] bool isReportPath(const std::filesystem::path& path);

/// Where another tool's verdict is kept when ours takes its place: `run.official.verdict.json`.
[[nodiscard]] std::filesystem::path keptVerdictPathOf(const std::filesystem::path& verdict);

/// The solution that a verdict's, a trace's or a report's name points to.
[[nodiscard]] std::filesystem::path solutionPathOf(const std::filesystem::path& sidecar);

/// What a sidecar must match to belong to a run.
struct RunIdentity {
    std::string scenarioFingerprint;
    std::string solutionFingerprint;    ///< Empty when there is no solution.
    std::filesystem::path solutionPath; ///< Likewise.

    /// A sidecar that is no newer than this is for an earlier scenario, unless its fingerprint says otherwise.
    std::filesystem::file_time_type outdatedUpTo = std::filesystem::file_time_type::min();

    /// Whether a sidecar describes this run: no fingerprint differs and, if it has none for the solution, it is not
    /// older than the solution.
    [[nodiscard]] bool isDescribedBy(const std::filesystem::path& sidecar, std::string_view itsScenario,
                                     std::string_view itsSolution) const;
};

/// What to write to store our verdict at `path`, stamped with the time: the verdict, after a copy of any fresh one
/// from another tool that it replaces. Throws `InputError` when a file of another sort is there.
[[nodiscard]] std::vector<FileContent> verdictFiles(const Verdict& verdict, const std::filesystem::path& path,
                                                    const std::filesystem::path& solution);

/// The line to show when the result of `verdictFiles` has such a copy.
[[nodiscard]] std::optional<std::string> keptVerdictNotice(std::span<const FileContent> files);

/// The verdict's text, stamped with the time.
[[nodiscard]] std::string stampedText(Verdict verdict);

enum class WhenMissing { Leave, Write };

/// Rewrites the run's verdict file if egoscope wrote it and it is stale. Returns the file's bytes if it is then ours.
/// Throws `InputError` when writing fails.
std::optional<std::string> keepOwnVerdict(const Run& run, WhenMissing whenMissing);

} // namespace egoscope
