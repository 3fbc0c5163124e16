#include "app/ExplainSolution.h"

#include "app/JudgeSolution.h"
#include "checker/Checker.h"
#include "model/io/ScenarioReader.h"
#include "model/io/SolutionReader.h"

namespace egoscope {

Explanation explainSolution(const ExplainRequest& request)
{
    if (!request.costFunction.empty() && std::ranges::count(costFunctionIds(), request.costFunction) == 0)
        throw InputError(unknownName("cost function", request.costFunction, costFunctionIds()));

    const Scenario scenario = readScenario(readFile(request.scenario));
    const Solution solution = readSolution(readFile(request.solution));
    const std::vector<Ego> egos = egosOf(scenario, solution);
    Explanation explanation{judge(scenario, solution, egos), analyse(scenario, solution, egos, request.costFunction)};
    if (const std::optional<Diagnostic> warning = otherScenarioWarning(scenario, solution, request.solution))
        explanation.notices.push_back(warning->text());
    return explanation;
}

} // namespace egoscope
