#include "app/runner/Attempt.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "app/WeightsFile.h"
#include "app/folder/RunSlot.h"
#include "app/runner/CommandText.h"
#include "app/runner/ForgeLogs.h"
#include "app/runner/Process.h"
#include "app/runner/WeightsLoan.h"
#include "model/io/FileKind.h"

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

QString scratchPattern(const fs::path& solution)
{
    std::error_code ignored;
    fs::create_directories(fs::absolute(solution).parent_path(), ignored);
    return toQString(fs::absolute(solution).replace_extension()) + textOf(scratchMark) + "XXXXXX";
}

ProcessRequest processFor(const OutsidePlanner& planner, const fs::path& scenario, const Attempt& attempt)
{
    const fs::path weights = attempt.folder() / "weights" / planner.weightsFile.filename();
    if (!planner.weightsFile.empty())
        writeFile({weights, withWeights(readOwnWeights(planner.weightsFile), planner.changedWeights)});
    return {.command = filledCommand(planner.command,
                                     {{"scenario", scenario}, {"out", attempt.files()}, {"weights", weights}}),
            .timeLimit = planner.timeLimit,
            .log = attempt.log(),
            .scratch = attempt.folder()};
}

/// One run under PlannerForge's contract. The caller holds the lock on the planner's logs.
class ForgeRun {
public:
    ForgeRun(const OutsidePlanner& planner, ProcessRequest request, const std::vector<std::string>& names,
             const Progress& progress)
        : m_logs(planner.logFolder, names), m_logFolder(planner.logFolder)
    {
        std::optional<WeightsLoan> loan;
        if (!planner.weightsFile.empty())
            loan.emplace(planner.weightsFile, planner.changedWeights, progress);
        request.lentWeights = planner.weightsFile;
        m_report = runProcess(planner, request, progress);
        m_notice = loan ? loan->end() : std::nullopt;
        m_logs.readScores();
    }

    [[nodiscard]] const ForgeLogs& logs() const { return m_logs; }

    /// The next run may clear the logs, so what is worth keeping is copied.
    void collect(const std::vector<std::string>& names, Attempt& attempt) const
    {
        attempt.report = m_report;
        attempt.report.claim = m_logs.claimFor(names);
        if (m_notice)
            attempt.notices.push_back(*m_notice);
        attempt.whereabouts = m_logs.absenceOf(names.front());
        for (const fs::path& path : m_logs.newFiles(names)) {
            const FileKind kind = sniffFile(path).value_or(FileHead{}).kind;
            const bool isAnimation = toQString(path.extension()).toLower() == ".gif";
            if (!isAnimation && kind != FileKind::Solution && kind != FileKind::Trace)
                continue;
            const fs::path copy =
                attempt.files() / (isAnimation ? path.filename() : path.lexically_relative(m_logFolder));
            fs::create_directories(copy.parent_path());
            fs::copy_file(path, copy, fs::copy_options::overwrite_existing);
            fs::last_write_time(copy, fs::last_write_time(path));
            if (isAnimation && attempt.report.claim)
                attempt.report.claim->animation = path.filename();
        }
    }

private:
    ForgeLogs m_logs;
    fs::path m_logFolder;
    Report m_report;
    std::optional<std::string> m_notice;
};

/// Some planners write beside their scenario.
void gatherFrom(const fs::path& folder, const fs::path& scenario, const Attempt& attempt)
{
    std::error_code ignored;
    fs::remove(scenario, ignored);
    fs::create_directories(attempt.files());
    const std::vector<fs::path> written(fs::directory_iterator(folder, ignored), {});
    for (const fs::path& path : written)
        if (const fs::path target = attempt.files() / path.filename(); !isPresent(target))
            fs::rename(path, target);
}

} // namespace

Attempt::Attempt(const fs::path& solution) : scratch(scratchPattern(solution))
{
    if (!scratch.isValid())
        throw WriteError(solution.parent_path(), scratch.errorString().toStdString());
    fs::create_directory(files());
}

fs::path Attempt::folder() const
{
    return toPath(scratch.path());
}

NamedValues weightsOf(const OutsidePlanner& planner)
{
    if (planner.weightsFile.empty())
        return {};
    return weightsIn({planner.weightsFile, withWeights(readOwnWeights(planner.weightsFile), planner.changedWeights)});
}

Attempt attempt(const OutsidePlanner& planner, const FileContent& scenario, const fs::path& solution,
                const Progress& progress)
{
    std::ignore = programOf(planner);
    const NamedValues weights = weightsOf(planner);
    std::optional<FileLock> turn;
    if (planner.contract == Contract::PlannerForge)
        turn.emplace(planner.logFolder, progress);
    Attempt made(solution);
    const fs::path copy = made.folder() / "in" / scenario.path.filename();
    writeFile({copy, scenario.bytes});
    ProcessRequest request = processFor(planner, copy, made);
    if (planner.contract == Contract::PlannerForge) {
        request.command.insert(request.command.end(), {"--input-file", copy});
        std::vector<std::string> names{copy.stem(), sniff(scenario.bytes).value_or(FileHead{}).scenarioId};
        ForgeRun(planner, request, names, progress).collect(names, made);
    } else {
        made.report = runProcess(planner, request, progress);
    }
    made.report.weights = weights;
    gatherFrom(copy.parent_path(), copy, made);
    return made;
}

bool findsByName(const OutsidePlanner& planner, const fs::path& scenario)
{
    const std::string name = scenario.stem();
    const fs::path itsOwn = planner.scenarioFolder / (name + ".xml");
    return !planner.scenarioFolder.empty() && name.find_first_of(",;\"\r\n") == std::string::npos &&
           sniffFile(scenario) && sniffFile(itsOwn) && readFile(itsOwn).bytes == readFile(scenario).bytes;
}

std::vector<std::optional<Attempt>> attemptTogether(const OutsidePlanner& planner, std::span<const Errand> errands,
                                                    const fs::path& folder, const Progress& progress)
{
    const NamedValues weights = weightsOf(planner);
    const FileLock turn(planner.logFolder, progress);
    const Attempt whole(folder / "batch");
    std::vector<std::string> names;
    FileContent list{whole.folder() / "scenarios.csv"};
    for (const Errand& errand : errands)
        list.bytes += names.emplace_back(errand.scenario.stem()) + '\n';
    writeFile(list);

    ProcessRequest request = processFor(planner, {}, whole);
    request.command.insert(request.command.end(), {"--input-file", list.path, "--batch"});
    request.timeLimit *= double(errands.size());
    request.log = whole.folder().string() + ".log";
    const ForgeRun run(planner, request, names, progress);

    std::vector<std::optional<Attempt>> attempts(errands.size());
    for (std::size_t i = 0; i < errands.size(); ++i) {
        if (!run.logs().claimFor({names[i]}))
            continue;
        Attempt& made = attempts[i].emplace(errands[i].solution);
        run.collect({names[i]}, made);
        // However the process ended, that was after this scenario.
        made.report = {.planner = planner.name,
                       .command = made.report.command,
                       .weights = weights,
                       .seconds = made.report.seconds / double(errands.size()),
                       .claim = made.report.claim};
        writeFile({made.log(), fmt::format("It ran with others; the output is in {}\n", request.log.string())});
    }
    return attempts;
}

} // namespace egoscope
