#include "model/io/FileKind.h"

#include "model/io/Diagnostic.h"
#include "model/io/SolutionFields.h"
#include "model/run/Trace.h"
#include "model/run/Verdict.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <pugixml.hpp>

#include <fstream>

namespace egoscope {
namespace {

constexpr std::size_t headBytes = 8192;

} // namespace

std::string_view nameOf(FileKind kind)
{
    constexpr std::array<std::string_view, 4> names{"scenario", "solution", "verdict", "trace"};
    return names.at(std::size_t(kind));
}

std::optional<FileHead> sniff(std::string_view bytes)
{
    const std::string_view head = bytes.substr(0, headBytes);
    // The parser stops where the head is cut off, and keeps the root that it has read by then.
    pugi::xml_document document;
    document.load_buffer(head.data(), head.size(), pugi::parse_default | pugi::parse_fragment);
    // Text before the root, as in a README that quotes a scenario, is kept and so takes the root's place.
    const pugi::xml_node root = document.first_child();
    if (root.name() == std::string_view("commonRoad"))
        return FileHead{FileKind::Scenario, root.attribute("benchmarkID").value()};
    if (root.name() == std::string_view("CommonRoadSolution")) {
        const std::vector<std::string> fields = splitBenchmarkId(root.attribute("benchmark_id").value(), ':');
        return FileHead{FileKind::Solution, fields.size() > 2 ? fields[2] : ""};
    }
    // A log may quote a verdict or a trace, but does not start as one.
    if (const std::size_t start = head.find_first_not_of(" \t\r\n\xef\xbb\xbf");
        start == std::string_view::npos || (head[start] != '{' && head[start] != '['))
        return std::nullopt;
    const std::string json = boost::replace_all_copy(std::string(head), "\\/", "/"); // Some writers escape the slash.
    const auto hasString = [&json](std::string_view text) {
        return json.find(fmt::format("\"{}\"", text)) != std::string::npos;
    };
    if (hasString(verdictSchema))
        return FileHead{FileKind::Verdict};
    if (hasString(traceSchema))
        return FileHead{FileKind::Trace};
    return std::nullopt;
}

std::optional<FileHead> sniffFile(const std::filesystem::path& path)
{
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error))
        return std::nullopt;
    std::ifstream stream(path, std::ios::binary);
    std::string head(headBytes, '\0');
    stream.read(head.data(), headBytes);
    head.resize(stream.gcount());
    return sniff(head);
}

void refuseOtherKind(const FileContent& file, FileKind expected)
{
    if (const auto head = sniff(file.bytes); head && head->kind != expected)
        throw InputError({file.path, 1,
                          fmt::format("this is a {} where a {} is expected", nameOf(head->kind), nameOf(expected)),
                          "check the order of the files"});
}

} // namespace egoscope
