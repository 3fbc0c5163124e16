#include "app/cli/Commands.h"
#include "app/cli/Console.h"

#include <fmt/core.h>

namespace egoscope::cli {

ExitCode runVerdict(const VerdictOptions& options)
{
    const JudgeResult result = judgeSolution(options.request);
    printNotices(result.notices);
    if (options.json) {
        fmt::print("{}", result.verdictText);
    } else {
        printChecks(result.verdict);
        printWrote(result.verdictPath);
    }
    return options.strict && !result.verdict.hasPassed() ? GateFailed : Done;
}

} // namespace egoscope::cli
