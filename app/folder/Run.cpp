#include "app/folder/Run.h"

#include "app/ErrorOf.h"
#include "app/JudgeSolution.h"
#include "app/folder/FolderListing.h"
#include "app/folder/RunSlot.h"
#include "app/folder/Sidecars.h"
#include "checker/Checker.h"
#include "model/io/Fingerprint.h"
#include "model/io/ScenarioReader.h"
#include "model/io/SolutionReader.h"
#include "model/io/TraceReader.h"
#include "model/io/VerdictReader.h"

#include <fmt/format.h>

#include <map>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

std::vector<fs::path> pathsOf(const std::vector<ListedFile>& files)
{
    std::vector<fs::path> paths(files.size());
    std::ranges::transform(files, paths.begin(), &ListedFile::path);
    return paths;
}

fs::path absoluteOrEmpty(const fs::path& path)
{
    return path.empty() ? path : fs::absolute(path).lexically_normal();
}

/// Pairs the files of one folder, noting each one that it passes over.
class Pairing {
public:
    Pairing(const OpenRequest& request, const fs::path& target, const fs::path& folder)
        : m_folder(folder), m_listing(folder), m_scenarios(m_listing.ofKind(FileKind::Scenario)),
          m_scenarioOnly(request.scenarioOnly), m_namedVerdict(absoluteOrEmpty(request.verdict)),
          m_chosenTrace(absoluteOrEmpty(request.trace)), m_identity{.outdatedUpTo = request.outdatedUpTo}
    {
        if (target != folder)
            takeTarget(target);
        if (isReportPath(request.solution))
            takeReport(absoluteOrEmpty(request.solution));
        else if (!request.solution.empty())
            (sniffFile(request.solution).value_or(FileHead{}).kind == FileKind::Trace ? m_namedTrace
                                                                                      : m_run.solutionPath) =
                absoluteOrEmpty(request.solution);
    }

    Run open() &&
    {
        openScenario();
        m_run.scenarioChoices = pathsOf(m_scenarios);
        listSolutions();
        m_run.traceChoices = candidates(FileKind::Trace, {});
        listReports();
        if (m_scenarioOnly) {
            m_run.solutionPath.clear();
            return std::move(m_run);
        }
        if (m_namedReport.empty()) {
            openSolution();
            openTrace();
        }
        openReport();
        openOtherVerdict();
        for (const fs::path& path : m_listing.unrecognisedXml())
            if (path != m_run.scenarioPath && path != m_run.solutionPath)
                notice(path, "is neither a scenario nor a solution", "ignored");
        return std::move(m_run);
    }

private:
    void notice(const fs::path& path, std::string problem, std::string outcome)
    {
        m_run.notices.push_back(Diagnostic{path.filename(), 0, std::move(problem), std::move(outcome)}.text());
    }

    /// For a sidecar that is sound, and only not this run's.
    void passOver(const fs::path& path, std::string reason)
    {
        m_run.choicesMade.push_back(Diagnostic{path.filename(), 0, std::move(reason), "ignored"}.text());
    }

    void noticeChoice(FileKind kind, const std::vector<fs::path>& found, const fs::path& chosen)
    {
        constexpr std::size_t mostNamed = 5;
        std::vector<std::string> ignored;
        for (const fs::path& path : found)
            if (path != chosen)
                ignored.push_back(path.filename());
        if (ignored.empty())
            return;
        if (const std::size_t count = ignored.size(); count > mostNamed) {
            ignored.resize(mostNamed);
            ignored.back() = fmt::format("{} more", count - mostNamed + 1);
        }
        m_run.choicesMade.push_back(
            oneLine(fmt::format("{} {} files found; using {} ({} ignored)", found.size(), nameOf(kind),
                                chosen.filename().string(), fmt::join(ignored, ", "))));
    }

    /// It stands for its solution or its trace, if it came with one.
    void takeReport(const fs::path& path)
    {
        const Report report = readReport(readFile(path));
        if (!report.solutionFingerprint.empty())
            m_run.solutionPath = solutionPathOf(path);
        else if (!report.traceFingerprint.empty())
            m_namedTrace = tracePathOf(solutionPathOf(path));
        else
            m_namedReport = path;
    }

    void takeTarget(const fs::path& target)
    {
        const FileKind kind = sniffFile(target).value_or(FileHead{}).kind;
        if (isReportPath(target)) {
            takeReport(target);
        } else if (kind == FileKind::Scenario) {
            m_run.scenarioPath = target;
        } else if (kind == FileKind::Solution) {
            m_run.solutionPath = target;
        } else {
            if (sniffFile(solutionPathOf(target)).value_or(FileHead{}).kind == FileKind::Solution)
                m_run.solutionPath = solutionPathOf(target);
            if (kind == FileKind::Trace)
                m_namedTrace = target;
        }
    }

    /// Where several scenarios share an id, the one whose fingerprint is in the solution's verdict or trace.
    std::optional<fs::path> variantSolvedBy(const fs::path& solution, std::string_view scenarioId)
    {
        std::vector<ListedFile> variants = m_scenarios;
        std::erase_if(variants,
                      [&](const ListedFile& file) { return !isSameScenario(file.head.scenarioId, scenarioId); });
        for (const fs::path& sidecar : {verdictPathOf(solution), tracePathOf(solution), reportPathOf(solution)}) {
            if (variants.size() < 2 || (!sniffFile(sidecar) && sidecar != m_namedReport))
                continue;
            const std::string text = readFile(sidecar).bytes;
            for (const ListedFile& variant : variants)
                if (text.find(fingerprintOfScenario(variant.path)) != std::string::npos)
                    return variant.path;
        }
        return std::nullopt;
    }

    const std::string& fingerprintOfScenario(const fs::path& path)
    {
        std::string& fingerprint = m_fingerprints[path];
        if (fingerprint.empty())
            fingerprint = fingerprintOf(readFile(path).bytes);
        return fingerprint;
    }

    fs::path chooseScenario()
    {
        for (const fs::path& path : m_listing.unrecognisedXml())
            if (m_scenarios.empty() && path != m_run.solutionPath)
                return path; // Reading it says what is wrong with it.
        if (m_scenarios.empty())
            throw InputError({m_folder, 0, "there is no CommonRoad scenario in this folder",
                              "copy the scenario's XML file into it"});

        std::string wanted;
        if (!m_run.solutionPath.empty())
            wanted = sniffFile(m_run.solutionPath).value_or(FileHead{}).scenarioId;
        else if (!m_namedTrace.empty())
            wanted = readTrace(readFile(m_namedTrace)).scenarioId;
        else if (!m_namedReport.empty())
            wanted = readReport(readFile(m_namedReport)).scenarioId;
        else if (const std::vector<ListedFile> solutions = m_listing.ofKind(FileKind::Solution); !solutions.empty())
            wanted = sniffFile(playedPathOf(solutions.front().path)).value_or(FileHead{}).scenarioId;
        const auto named = std::ranges::find_if(
            m_scenarios, [&](const ListedFile& file) { return isSameScenario(file.head.scenarioId, wanted); });
        if (named == m_scenarios.end() && !wanted.empty() && m_scenarios.size() > 1)
            throw InputError({std::max({m_run.solutionPath, m_namedTrace, m_namedReport}), 0,
                              fmt::format("is for the scenario {}, which is not in this folder", inQuotes(wanted)),
                              "copy the scenario's XML file into it"});

        fs::path chosen = (named == m_scenarios.end() ? m_scenarios.front() : *named).path;
        if (!m_run.solutionPath.empty() || !m_namedReport.empty())
            chosen = variantSolvedBy(m_namedReport.empty() ? m_run.solutionPath : solutionPathOf(m_namedReport), wanted)
                         .value_or(chosen);
        noticeChoice(FileKind::Scenario, pathsOf(m_scenarios), chosen);
        return chosen;
    }

    const FileContent& keep(FileKind kind, FileContent file)
    {
        return *(m_run.files[kind] = std::make_shared<const FileContent>(std::move(file)));
    }

    void openScenario()
    {
        if (m_run.scenarioPath.empty())
            m_run.scenarioPath = chooseScenario();
        m_run.scenario =
            std::make_shared<const Scenario>(readScenario(keep(FileKind::Scenario, readFile(m_run.scenarioPath))));
        for (Diagnostic warning : m_run.scenario->warnings) {
            warning.file = m_run.scenarioPath.filename();
            m_run.notices.push_back(warning.text());
        }
    }

    void listSolutions()
    {
        std::vector<ListedFile> solutions = m_listing.ofKind(FileKind::Solution);
        const std::size_t others = std::erase_if(solutions, [&](const ListedFile& file) {
            if (!m_run.mayBeFor(file.head.scenarioId))
                return true;
            const std::optional<fs::path> variant = variantSolvedBy(file.path, file.head.scenarioId);
            return variant && fingerprintOfScenario(*variant) != m_run.scenario->fingerprint;
        });
        if (others > 0)
            m_run.choicesMade.push_back(
                fmt::format("{} solution file{} for other scenarios ignored", others, others == 1 ? "" : "s"));
        std::ranges::stable_partition(solutions, [&](const ListedFile& file) {
            return isSameScenario(file.head.scenarioId, m_run.scenario->id);
        });
        m_run.solutionChoices = pathsOf(solutions);
    }

    void openSolution()
    {
        if (m_run.solutionPath.empty() && m_namedTrace.empty() && !m_run.solutionChoices.empty())
            m_run.solutionPath = m_run.solutionChoices.front();
        m_identity.scenarioFingerprint = m_run.scenario->fingerprint;
        if (m_run.solutionPath.empty())
            return;

        m_run.solution = readSolution(keep(FileKind::Solution, readFile(m_run.solutionPath)));
        m_run.verdictPath = m_namedVerdict.empty() ? verdictPathOf(m_run.solutionPath) : m_namedVerdict;
        m_identity.solutionFingerprint = m_run.solution->fingerprint;
        m_identity.solutionPath = m_run.solutionPath;
        noticeChoice(FileKind::Solution, m_run.solutionChoices, m_run.solutionPath);
        if (const std::optional<Diagnostic> warning =
                otherScenarioWarning(*m_run.scenario, *m_run.solution, m_run.solutionPath.filename()))
            m_run.notices.push_back(warning->text());
        m_run.egos = egosOf(*m_run.scenario, *m_run.solution);
        m_run.verdict = judge(*m_run.scenario, *m_run.solution, m_run.egos);
        m_run.analysis = analyse(*m_run.scenario, *m_run.solution, m_run.egos);
    }

    /// The sidecars named after the solution, then those named after no solution here.
    std::vector<fs::path> candidates(FileKind kind, std::vector<fs::path> own) const
    {
        std::error_code ignored;
        std::erase_if(own, [&](const fs::path& path) { return !fs::exists(path, ignored); });
        const std::vector<fs::path> solutions = pathsOf(m_listing.ofKind(FileKind::Solution));
        for (const ListedFile& file : m_listing.ofKind(kind))
            if (!std::ranges::binary_search(solutions, solutionPathOf(file.path)) &&
                std::ranges::count(own, file.path) == 0)
                own.push_back(file.path);
        return own;
    }

    /// None, with a notice, when the sidecar is broken, stale, or neither named after the solution nor fingerprinted.
    template <typename Sidecar>
    std::optional<std::pair<Sidecar, FileContent>> readSidecar(const fs::path& path,
                                                               Sidecar (*read)(const FileContent&))
    {
        try {
            FileContent file = readFile(path);
            file.path = path.filename();
            const bool isNamed = path == m_namedTrace || path == m_chosenTrace || path == m_namedVerdict ||
                                 !m_run.solution || solutionPathOf(path).stem() == m_run.solutionPath.stem();
            if (!isNamed && file.bytes.find(m_identity.solutionFingerprint) == std::string::npos) {
                passOver(path, "belongs to another solution");
                return std::nullopt;
            }
            Sidecar sidecar = read(file);
            if (m_identity.isDescribedBy(path, sidecar.scenarioFingerprint, sidecar.solutionFingerprint))
                return std::pair(std::move(sidecar), FileContent{path, std::move(file.bytes)});
            if constexpr (std::is_same_v<Sidecar, Verdict>) {
                if (sidecar.tool.isEgoscope()) // It has just been computed again.
                    return std::nullopt;
                m_run.hasStaleVerdict = true;
            }
            notice(path, "is stale, as the solution or the scenario has changed since",
                   std::is_same_v<Sidecar, Verdict> ? "egoscope's own is shown instead" : "ignored");
        } catch (const InputError& error) {
            m_run.notices.emplace_back(error.what());
        }
        return std::nullopt;
    }

    void openTrace()
    {
        std::vector<fs::path> paths{m_chosenTrace.empty() ? m_namedTrace : m_chosenTrace};
        if (paths.front().empty())
            paths = candidates(FileKind::Trace,
                               m_run.solution ? std::vector{tracePathOf(m_run.solutionPath)} : std::vector<fs::path>());
        for (const fs::path& path : paths) {
            if (m_run.trace) {
                passOver(path, "is a second trace");
            } else if (auto sidecar = readSidecar(path, readTrace)) {
                auto& [trace, file] = *sidecar;
                if (!m_run.solution && !m_run.mayBeFor(trace.scenarioId)) {
                    passOver(path, "is for another scenario");
                    continue;
                }
                m_run.trace = std::move(trace);
                m_run.tracePath = keep(FileKind::Trace, std::move(file)).path;
                checkFirstPlans();
            }
        }
    }

    void checkFirstPlans()
    {
        constexpr double tolerance = 0.05;
        for (const Track& track : m_run.trace->tracks) {
            const TraceState& planned = track.plans.front().states.front();
            const TraceState* driven = stateAt(track.driven, planned.time);
            if (const double gap = driven ? distance(driven->pose.position, planned.pose.position) : 0; gap > tolerance)
                notice(m_run.tracePath, fmt::format("the first plan starts {:.2f} m from the driven state", gap),
                       "check that both are in the same frame");
        }
    }

    /// None when it is for another scenario or solution, or, with a notice, broken.
    std::optional<Report> freshReport(const fs::path& path, std::string_view solutionFingerprint)
    {
        std::optional<Report> report;
        const std::string error = errorOf([&] { report = readReport({path.filename(), readFile(path).bytes}); });
        if (!error.empty() && std::ranges::count(m_run.notices, error) == 0)
            m_run.notices.push_back(error);
        return report && report->describes(m_run.scenario->fingerprint, solutionFingerprint) ? report : std::nullopt;
    }

    void listReports()
    {
        for (const fs::path& path : m_listing.reports())
            if (const std::optional<Report> report =
                    isPresent(solutionPathOf(path)) ? std::nullopt : freshReport(path, {});
                report && report->traceFingerprint.empty())
                m_run.reportChoices.push_back(path);
    }

    void openReport()
    {
        fs::path path = m_namedReport;
        if (!m_run.path().empty())
            path = reportPathOf(solutionPathOf(m_run.path()));
        else if (path.empty() && !m_run.reportChoices.empty())
            path = m_run.reportChoices.front();
        m_run.report = isPresent(path) ? freshReport(path, m_identity.solutionFingerprint) : std::nullopt;
        if (m_run.report)
            m_run.reportPath = path;
        else if (!m_namedReport.empty())
            notice(path, "is stale, as the scenario has changed since", "ignored");
    }

    void openOtherVerdict()
    {
        if (!m_run.solution)
            return;
        const fs::path& own = m_run.verdictPath;
        for (const fs::path& path :
             m_namedVerdict.empty() ? candidates(FileKind::Verdict, {own, keptVerdictPathOf(own)}) : std::vector{own})
            if (auto sidecar = readSidecar(path, readVerdict);
                sidecar && !sidecar->first.tool.isEgoscope() && !m_run.otherVerdict) {
                m_run.otherVerdict = std::move(sidecar->first);
                keep(FileKind::Verdict, std::move(sidecar->second));
            }
    }

    fs::path m_folder;
    FolderListing m_listing;
    std::vector<ListedFile> m_scenarios;
    std::map<fs::path, std::string> m_fingerprints;
    bool m_scenarioOnly;
    fs::path m_namedVerdict;
    fs::path m_chosenTrace; ///< To go with the solution.
    fs::path m_namedTrace;  ///< To show alone, unless it is named after a solution.
    fs::path m_namedReport; ///< To show alone.
    RunIdentity m_identity;
    Run m_run;
};

} // namespace

Run openRun(const OpenRequest& request)
{
    std::error_code error;
    const fs::file_status status = fs::status(request.target, error);
    if (!fs::exists(status))
        throw InputError({request.target, 0,
                          status.type() == fs::file_type::not_found ? "no such file or folder"
                                                                    : "cannot be read (" + error.message() + ")",
                          "check the path"});

    fs::path target = fs::absolute(request.target).lexically_normal();
    if (!target.has_filename())
        target = target.parent_path();
    return Pairing(request, target, fs::is_directory(status) ? target : target.parent_path()).open();
}

} // namespace egoscope
