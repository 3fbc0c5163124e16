#include "checker/lint/Lint.h"

#include "checker/lint/Rules.h"

namespace egoscope {

std::vector<LintIssue> lint(const Scenario& scenario)
{
    LintIssues issues;
    lintStarts(scenario, issues);
    lintGoals(scenario, issues);
    lintLanelets(scenario, issues);
    lintIds(scenario, issues);
    lintObstacleSteps(scenario, issues);
    for (const Diagnostic& warning : scenario.warnings)
        issues.push_back({.rule = "unusable_value", .text = warning.text()});

    LintIssues ordered;
    for (const Severity severity : {Severity::Error, Severity::Warning})
        std::ranges::copy_if(issues, std::back_inserter(ordered),
                             [severity](const LintIssue& issue) { return issue.severity == severity; });
    return ordered;
}

} // namespace egoscope
