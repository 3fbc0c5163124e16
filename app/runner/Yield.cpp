#include "app/runner/Yield.h"

#include "app/ErrorOf.h"
#include "app/JudgeSolution.h"
#include "app/QtPaths.h"
#include "app/folder/Sidecars.h"
#include "checker/Checker.h"
#include "model/io/Fingerprint.h"
#include "model/io/SolutionReader.h"
#include "model/io/TraceReader.h"

#include <QDirIterator>

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

/// The last written comes first, but before it those that `isPreferred`.
std::vector<fs::path> filesOfKind(const fs::path& folder, FileKind kind,
                                  const std::function<bool(const fs::path&, const FileHead&)>& isPreferred)
{
    std::vector<std::tuple<bool, fs::file_time_type, fs::path>> found;
    for (QDirIterator file(toQString(folder), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
        const fs::path path = toPath(file.next());
        if (const std::optional<FileHead> head = sniffFile(path); head && head->kind == kind)
            found.emplace_back(isPreferred(path, *head), fs::last_write_time(path), path);
    }
    std::ranges::sort(found, std::greater());
    std::vector<fs::path> paths(found.size());
    std::ranges::transform(found, paths.begin(), [](const auto& each) { return std::get<fs::path>(each); });
    return paths;
}

/// Under its bare name, since its folder is about to be renamed.
FileContent contentOf(const fs::path& path)
{
    return {path.filename(), readFile(path).bytes};
}

/// Returns where the solution was.
fs::path takeSolution(Attempt& attempt, const Scenario& scenario, Yield& yield)
{
    const std::vector<fs::path> paths =
        filesOfKind(attempt.files(), FileKind::Solution, [&](const fs::path&, const FileHead& head) {
            return isSameScenario(head.scenarioId, scenario.id);
        });
    Report& report = attempt.report;
    if (paths.empty()) {
        if (report.failure.empty() && !report.claim)
            report.failure = "it finished, but left no solution " + attempt.whereabouts;
        return {};
    }
    if (paths.size() > 1)
        attempt.notices.push_back(oneLine(fmt::format("{} wrote {} solutions; the last, {}, is judged", report.planner,
                                                      paths.size(), paths.front().filename().string())));
    const std::string error = errorOf([&] {
        FileContent file = contentOf(paths.front());
        const Solution solution = readSolution(file);
        yield.verdict = judge(scenario, solution);
        if (const std::optional<Diagnostic> warning = otherScenarioWarning(scenario, solution, file.path))
            attempt.notices.push_back(warning->text());
        report.solutionFingerprint = solution.fingerprint;
        yield.solution = std::move(file);
        yield.parsed = solution;
    });
    if (yield.solution)
        fs::remove(paths.front());
    else if (report.failure.empty())
        report.failure = "its solution cannot be read: " + error;
    return paths.front();
}

void takeTrace(Attempt& attempt, const fs::path& solution, Yield& yield)
{
    const std::vector<fs::path> paths =
        filesOfKind(attempt.files(), FileKind::Trace,
                    [&](const fs::path& path, const FileHead&) { return path == tracePathOf(solution); });
    if (paths.empty())
        return;
    Report& report = attempt.report;
    const std::string error = errorOf([&] {
        FileContent file = contentOf(paths.front());
        const Trace trace = readTrace(file);
        if ((!trace.scenarioFingerprint.empty() && trace.scenarioFingerprint != report.scenarioFingerprint) ||
            (yield.solution && !trace.solutionFingerprint.empty() &&
             trace.solutionFingerprint != report.solutionFingerprint))
            throw InputError({file.path, 0, "is for another solution or scenario", "ignored"});
        report.traceFingerprint = fingerprintOf(file.bytes);
        yield.trace = std::move(file);
    });
    if (yield.trace)
        fs::remove(paths.front());
    else
        attempt.notices.push_back(error);
}

} // namespace

Yield takeYield(Attempt& attempt, const Scenario& scenario)
{
    attempt.report.scenarioId = canonicalScenarioId(scenario.id);
    attempt.report.scenarioFingerprint = scenario.fingerprint;
    Yield yield;
    takeTrace(attempt, takeSolution(attempt, scenario, yield), yield);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(attempt.files()))
        attempt.report.otherFiles.insert(entry.path().lexically_relative(attempt.files()));
    return yield;
}

} // namespace egoscope
