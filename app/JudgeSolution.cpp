#include "app/JudgeSolution.h"

#include "app/folder/Sidecars.h"
#include "checker/Checker.h"
#include "model/io/ScenarioReader.h"
#include "model/io/SolutionReader.h"

#include <fmt/core.h>

namespace egoscope {

JudgeResult judgeSolution(const JudgeRequest& request)
{
    const Scenario scenario = readScenario(readFile(request.scenario));
    const Solution solution = readSolution(readFile(request.solution));
    JudgeResult result{judge(scenario, solution),
                       request.output.empty() ? verdictPathOf(request.solution) : request.output};
    if (const std::optional<Diagnostic> warning = otherScenarioWarning(scenario, solution, request.solution))
        result.notices.push_back(warning->text());

    for (const std::filesystem::path& input : {request.scenario, request.solution})
        if (std::error_code ignored; std::filesystem::equivalent(input, result.verdictPath, ignored))
            throw InputError({input, 0, "is being judged, and the verdict would replace it", "name another file"});
    const std::vector<FileContent> files = verdictFiles(result.verdict, result.verdictPath, request.solution);
    writeFiles(files);
    result.verdictText = files.back().bytes;
    if (const std::optional<std::string> notice = keptVerdictNotice(files))
        result.notices.push_back(*notice);
    return result;
}

std::optional<Diagnostic> otherScenarioWarning(const Scenario& scenario, const Solution& solution,
                                               const std::filesystem::path& solutionPath)
{
    if (isSameScenario(solution.scenarioId, scenario.id))
        return std::nullopt;
    return Diagnostic{solutionPath, 0,
                      fmt::format("warning: the solution names the scenario {}, but this one is {}",
                                  inQuotes(solution.scenarioId), inQuotes(scenario.id)),
                      "it is judged all the same"};
}

} // namespace egoscope
