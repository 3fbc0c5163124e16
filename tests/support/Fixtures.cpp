#include "tests/support/Fixtures.h"

namespace egoscope::test {

FileContent fixture(const std::string& name)
{
    return {name, readFile(std::filesystem::path(EGOSCOPE_FIXTURES) / name).bytes};
}

std::string replaced(std::string text, std::string_view from, std::string_view to)
{
    return text.replace(text.find(from), from.size(), to);
}

} // namespace egoscope::test
