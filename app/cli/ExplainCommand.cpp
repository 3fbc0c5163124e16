#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/ResultJson.h"

#include <fmt/core.h>

namespace egoscope::cli {
namespace {

void printIndented(std::string_view text)
{
    printLine(fmt::format("       {}", text));
}

void printCheck(const Check& check, bool inFull)
{
    printLine(fmt::format("[{}] {}", nameOf(check.status), check.name));
    if (!check.messageRepeatsEvidence() && !check.message.empty())
        printIndented(check.message);
    printFirstOf(check.evidence.size(), inFull, [&](std::size_t i) { printIndented(check.evidence[i].text); });
    if (!check.note.empty())
        printIndented("note: " + check.note);
}

void printAnalysis(const Analysis& analysis, bool inFull)
{
    if (!analysis.scenarioErrors.empty())
        printHeading("The scenario itself cannot be passed");
    printFirstOf(analysis.scenarioErrors.size(), inFull,
                 [&](std::size_t i) { printIndented(analysis.scenarioErrors[i].text); });

    if (!analysis.findings.empty())
        printHeading("Findings, which change no status");
    printFirstOf(analysis.findings.size(), inFull,
                 [&](std::size_t i) { printIndented(analysis.findings[i].evidence.text); });

    for (const EgoAnalysis& ego : analysis.egos) {
        printHeading(analysis.egos.size() > 1 ? fmt::format("Worst values for problem {}", ego.problemId)
                                              : "Worst values");
        for (const SummaryLine& line : ego.summary())
            printIndented(fmt::format("{:<24} {}", line.label, line.text));
    }
}

} // namespace

ExitCode runExplain(const ExplainOptions& options)
{
    const Explanation explanation = explainSolution(options.request);
    printNotices(explanation.notices);
    if (options.json) {
        fmt::print("{}\n", jsonText(toJson(explanation)));
        return Done;
    }
    printLine(fmt::format("{} on {}", explanation.verdict.badge(), explanation.verdict.scenarioId));
    for (const Check& check : explanation.verdict.checks)
        printCheck(check, options.inFull);
    printAnalysis(explanation.analysis, options.inFull);
    return Done;
}

} // namespace egoscope::cli
