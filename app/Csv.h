#pragma once

#include <string>

namespace egoscope {

/// Text as a cell after RFC 4180. `guard` goes before text that a spreadsheet would run.
[[nodiscard]] inline std::string csvCell(std::string text, std::string_view guard = "'")
{
    if (text.find_first_of("=+-@\t\r") == 0)
        text.insert(0, guard);
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos)
        return text;
    std::string quoted = "\"";
    for (const char character : text)
        quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

} // namespace egoscope
