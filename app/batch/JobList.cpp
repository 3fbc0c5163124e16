#include "app/batch/JobList.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/PathList.h"
#include "model/io/Fingerprint.h"
#include "model/io/SolutionReader.h"

#include <boost/algorithm/string/split.hpp>
#include <fmt/format.h>

#include <unordered_set>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

class Namer {
public:
    Namer()
    {
        for (const std::string_view name : batchOwnNames)
            m_uses[hashOf(name)] = 1;
    }

    std::string nameFor(const std::string& stem)
    {
        std::string name = stem;
        for (int number = ++m_uses[hashOf(stem)]; number > 1; ++number)
            if (name = fmt::format("{}_{}", stem, number); m_uses.try_emplace(hashOf(name), 1).second)
                break;
        return name;
    }

private:
    static std::size_t hashOf(std::string_view name) { return qHash(textOf(name).toLower()); }

    std::unordered_map<std::size_t, int> m_uses;
};

/// The scenarios that have one id.
struct Namesakes {
    std::vector<std::string> paths;
    bool isSolved = false;

    /// Copies of one file are one scenario.
    void dropCopies()
    {
        std::unordered_set<std::string> contents;
        if (!std::exchange(isSolved, true) && paths.size() > 1)
            std::erase_if(paths, [&](const std::string& path) {
                return !contents.insert(fingerprintOf(readFile(path).bytes)).second;
            });
    }
};

Job pairedJob(const ListedScenario& solution, std::map<std::string, Namesakes>& scenarios)
{
    Job job{.solution = solution.path, .error = solution.error};
    if (!job.error.empty())
        return job;
    job.error = errorOf([&] {
        const std::optional<FileHead> head = sniffFile(job.solution);
        const bool isNamed = head && head->kind == FileKind::Solution && !head->scenarioId.empty();
        const std::string id = isNamed ? head->scenarioId : readSolution(readFile(job.solution)).scenarioId;
        const auto found = scenarios.find(canonicalScenarioId(id));
        if (found == scenarios.end())
            throw InputError({job.solution, 0, "no scenario has the id " + inQuotes(id), "add it, or use --pairs"});
        found->second.dropCopies();
        const std::vector<std::string>& paths = found->second.paths;
        if (paths.size() > 1)
            throw InputError({job.solution, 0,
                              fmt::format("the id {} is ambiguous: {} different scenarios have it, such as {} and {}",
                                          inQuotes(id), paths.size(), paths[0], paths[1]),
                              "name one of them only, or use --pairs"});
        job.scenario = paths.front();
    });
    return job;
}

} // namespace

JobList::JobList(const BatchRequest& request)
{
    Namer namer;
    const auto add = [&](const Job& job) {
        const std::string name =
            namer.nameFor(plainName(fs::path(job.solution.empty() ? job.scenario : job.solution).stem().native()));
        std::error_code ignored;
        m_fingerprint =
            fingerprintOf(fmt::format("{} {} {} {}", m_fingerprint, name, fs::file_size(job.scenario, ignored),
                                      fs::file_size(job.solution, ignored)));
        m_packed.push_back(fmt::format("{1}{0}{2}{0}{3}{0}{4}", '\0', job.scenario, job.solution, name, job.error));
    };
    if (!request.pairs.empty()) {
        std::unordered_set<std::size_t> seen;
        forEachPair(request.pairs, [&](const ListedScenario& scenario, const ListedScenario& solution) {
            if (seen.insert(qHashMulti(0, textOf(scenario.path), textOf(solution.path))).second)
                add({scenario.path, solution.path, {}, scenario.error.empty() ? solution.error : scenario.error});
        });
        if (m_packed.empty())
            throw InputError({request.pairs, 0, "holds no pair", "write a scenario and its solution on each line"});
    } else if (!request.solutions.empty()) {
        pairById(request, add);
    } else {
        m_notices = forEachFile(FileKind::Scenario, request.paths, request.folder, [&](const ListedScenario& scenario) {
            add({.scenario = scenario.path, .error = scenario.error});
        });
    }
}

void JobList::pairById(const BatchRequest& request, const std::function<void(Job)>& add)
{
    std::map<std::string, Namesakes> scenarios;
    forEachFile(FileKind::Scenario, request.paths, request.folder, [&](const ListedScenario& scenario) {
        if (const std::optional<FileHead> head = sniffFile(scenario.path); head && head->kind == FileKind::Scenario)
            scenarios[canonicalScenarioId(head->scenarioId)].paths.push_back(scenario.path);
        else if (m_notices.size() < 10)
            m_notices.push_back(scenario.error.empty()
                                    ? Diagnostic{scenario.path, 0, "is no scenario", "ignored"}.text()
                                    : scenario.error);
    });
    std::ranges::copy(forEachFile(FileKind::Solution, request.solutions, request.folder,
                                  [&](const ListedScenario& solution) { add(pairedJob(solution, scenarios)); }),
                      std::back_inserter(m_notices));
    if (const auto unsolved = std::ranges::count_if(scenarios, [](const auto& each) { return !each.second.isSolved; }))
        m_notices.push_back(fmt::format("no solution names {} of the {} scenario ids, and those are not counted",
                                        unsolved, scenarios.size()));
}

Job JobList::operator[](std::size_t index) const
{
    std::vector<std::string> parts;
    boost::split(parts, m_packed[index], [](char character) { return character == '\0'; });
    return {parts[0], parts[1], parts[2], parts[3]};
}

std::string plainName(std::string_view text)
{
    QString name = textOf(oneLine(text)).replace('/', '_');
    while (name.toUtf8().size() > 150)
        name.chop(name.back().isLowSurrogate() ? 2 : 1);
    return (name.isEmpty() || QString(".=+-@").contains(name.front()) ? "_" : "") + name.toStdString();
}

} // namespace egoscope
