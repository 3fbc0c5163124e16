#include "model/io/Diagnostic.h"

#include <fmt/format.h>

#include <algorithm>

namespace egoscope {

std::string Diagnostic::text() const
{
    const std::string place = line > 0 && !file.empty() ? file + ":" + std::to_string(line) : file;
    return oneLine((place.empty() ? "" : place + ": ") + problem + (remedy.empty() ? "" : "; " + remedy));
}

Diagnostic unknownName(std::string_view kind, std::string_view name, std::span<const std::string_view> names)
{
    return {.problem = fmt::format("there is no {} {}", kind, inQuotes(name)),
            .remedy = fmt::format("choose one of {}", fmt::join(names, ", "))};
}

std::size_t indexOfName(std::string_view kind, std::string_view name, std::span<const std::string_view> names)
{
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        throw InputError(unknownName(kind, name, names));
    return std::size_t(found - names.begin());
}

std::string oneLine(std::string_view text)
{
    std::string line(text);
    std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
    return line;
}

std::string inQuotes(std::string_view text)
{
    constexpr std::size_t longest = 80;
    return "'" + oneLine(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

int lineAt(std::string_view bytes, std::size_t offset)
{
    int line = 1;
    char previous = 0;
    for (const char byte : bytes) {
        if (byte == 0) // Parsers count UTF-16 text as the characters that it becomes.
            continue;
        if (offset-- == 0)
            break;
        line += byte == '\r' || (byte == '\n' && previous != '\r');
        previous = byte;
    }
    return line;
}

} // namespace egoscope
