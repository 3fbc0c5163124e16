#include "app/cli/Console.h"

#include "model/io/Diagnostic.h"

#include <fmt/core.h>

namespace egoscope::cli {

void printLine(std::string_view text)
{
    fmt::print("{}\n", oneLine(text));
}

void printNotice(std::string_view text)
{
    fmt::print(stderr, "{}\n", oneLine(text));
}

void printNotices(const std::vector<std::string>& notices)
{
    std::ranges::for_each(notices, printNotice);
}

void printChecks(const Verdict& verdict)
{
    for (const Check& check : verdict.checks)
        if (!check.note.empty())
            printNotice(fmt::format("note on {}: {}", check.name, check.note));
    for (const Check& check : verdict.checks)
        printLine(check.summary());
}

void printWrote(const std::filesystem::path& path)
{
    printLine("wrote " + path.string());
}

} // namespace egoscope::cli
