#pragma once

#include "model/run/Verdict.h"

#include <chrono>
#include <filesystem>
#include <functional>

/// The lines that several commands print. Results go to stdout, and everything else to stderr.
namespace egoscope::cli {

/// One line on stdout, whatever text from users' files it holds.
void printLine(std::string_view text);

void printNotice(std::string_view text);
void printNotices(const std::vector<std::string>& notices);

/// A line a check, with its note, if any, on stderr.
void printChecks(const Verdict& verdict);

/// After an empty line.
void printHeading(std::string_view text);

/// Calls `print` for each index below `count` or, unless `inFull`, for the first ten and then says how many are left.
void printFirstOf(std::size_t count, bool inFull, const std::function<void(std::size_t)>& print);

/// A bar on a terminal's last line. Elsewhere, as in a CI log, it is a line every ten seconds.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(double fraction, std::string_view text);

private:
    std::chrono::steady_clock::time_point m_last = std::chrono::steady_clock::now();
};

void printWrote(const std::filesystem::path& path);

} // namespace egoscope::cli
