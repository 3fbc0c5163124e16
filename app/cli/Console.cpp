#include "app/cli/Console.h"

#include "model/io/Diagnostic.h"

#include <fmt/format.h>

#include <map>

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
    std::map<std::string, std::vector<std::string>> checksByNote;
    for (const Check& check : verdict.checks)
        if (!check.note.empty())
            checksByNote[check.note].push_back(check.name);
    for (const auto& [note, names] : checksByNote)
        printNotice(fmt::format("note on {}: {}", fmt::join(names, ", "), note));
    for (const Check& check : verdict.checks)
        printLine(check.summary());
}

void printWrote(const std::filesystem::path& path)
{
    printLine("wrote " + path.string());
}

} // namespace egoscope::cli
