#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace egoscope {

/// Something wrong with the user's input, and where.
struct Diagnostic {
    std::string file; ///< Empty when no file is at fault.
    int line = 0;     ///< Zero when the file as a whole is.
    std::string problem;
    std::string remedy;

    /// One line: `file:line: what is wrong; what to do`.
    [[nodiscard]] std::string text() const;
};

/// Thrown for bad input and for files that cannot be read or written. `what()` is the line to show.
class InputError : public std::runtime_error {
public:
    explicit InputError(const Diagnostic& diagnostic) : std::runtime_error(diagnostic.text()) {}
};

/// "there is no planner "x"; choose one of a, b"
[[nodiscard]] Diagnostic unknownName(std::string_view kind, std::string_view name,
                                     std::span<const std::string_view> names);

/// The position of a name in a list. Throws an `InputError` with that line when it is not there.
[[nodiscard]] std::size_t indexOfName(std::string_view kind, std::string_view name,
                                      std::span<const std::string_view> names);

/// The text with each control character replaced by a space, so that it cannot break a line or steer a terminal.
[[nodiscard]] std::string oneLine(std::string_view text);

/// Text from a file in quotes, cut to a length that fits a message.
[[nodiscard]] std::string inQuotes(std::string_view text);

/// The line, from 1, that holds the character at `offset`. LF, CRLF and CR each end a line.
[[nodiscard]] int lineAt(std::string_view bytes, std::size_t offset);

} // namespace egoscope
