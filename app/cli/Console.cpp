#include "app/cli/Console.h"

#include "app/Platform.h"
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
    std::fflush(stdout); // Both may go to one log.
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

ProgressLine::~ProgressLine()
{
    if (isErrorOutputTerminal())
        std::fputs("\r\x1b[K", stderr);
}

void ProgressLine::show(double fraction, std::string_view text)
{
    constexpr std::size_t width = 30;
    const auto now = std::chrono::steady_clock::now();
    if (now - m_last < std::chrono::milliseconds(isErrorOutputTerminal() ? 100 : 10'000))
        return;
    m_last = now;
    if (isErrorOutputTerminal())
        fmt::print(stderr, "\r[{:<{}}] {}\x1b[K", std::string(std::size_t(fraction * width), '#'), width, text);
    else
        printNotice(text);
}

void printWrote(const std::filesystem::path& path)
{
    printLine("wrote " + path.string());
}

} // namespace egoscope::cli
