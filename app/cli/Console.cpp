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

void printHeading(std::string_view text)
{
    fmt::print("\n{}\n", text);
}

void printFirstOf(std::size_t count, bool inFull, const std::function<void(std::size_t)>& print)
{
    constexpr std::size_t usual = 10;
    const std::size_t shown = inFull || count <= usual + 1 ? count : usual;
    for (std::size_t i = 0; i < shown; ++i)
        print(i);
    if (shown < count)
        fmt::print("       and {} more; --all lists them\n", count - shown);
}

void printWrote(const std::filesystem::path& path)
{
    printLine("wrote " + path.string());
}

} // namespace egoscope::cli
