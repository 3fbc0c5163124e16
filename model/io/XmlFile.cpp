#include "model/io/XmlFile.h"

#include <fmt/core.h>

#include <charconv>

namespace egoscope {
namespace {

std::string_view trimmed(std::string_view text)
{
    const auto isSpace = [](char character) { return character == ' ' || (character >= '\t' && character <= '\r'); };
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

template <typename Number>
std::optional<Number> parse(std::string_view text)
{
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

} // namespace

std::optional<double> parseNumber(std::string_view text)
{
    return parse<double>(text);
}

std::string_view textOf(pugi::xml_node element)
{
    return trimmed(element.text().get());
}

XmlFile::XmlFile(const FileContent& file, FileKind kind) : m_file(file)
{
    refuseOtherKind(file, kind);
    const pugi::xml_parse_result result = load();
    const std::string_view expectedRoot = kind == FileKind::Scenario ? "commonRoad" : "CommonRoadSolution";
    // A protobuf scenario opens with its version as a field of five bytes.
    if (root().name() != expectedRoot && (file.path.extension() == ".pb" || file.bytes.find("\n\00520") < 8))
        throw InputError(
            {file.path, 0, "this is CommonRoad's protobuf format, and only XML is read",
             "convert it with commonroad-io: python3 -c \"from commonroad.common import file_reader as r, "
             "file_writer as w; "
             "w.CommonRoadFileWriter(*r.CommonRoadFileReader('in.pb').open()).write_to_file('out.xml')\""});
    if (root().name() != expectedRoot)
        fail(root(), fmt::format("this is not a {}", nameOf(kind)),
             fmt::format("a CommonRoad {} is XML that starts with <{}>", nameOf(kind), expectedRoot));
    refuseBroken(result);
}

XmlFile::XmlFile(const FileContent& file, std::string_view expectedRoot, std::string_view what) : m_file(file)
{
    const pugi::xml_parse_result result = load();
    if (root().name() != expectedRoot)
        fail(root(), fmt::format("this is not {}", what),
             fmt::format("that is XML that starts with <{}>", expectedRoot));
    refuseBroken(result);
}

pugi::xml_parse_result XmlFile::load()
{
    return m_document.load_buffer(m_file.bytes.data(), m_file.bytes.size(),
                                  pugi::parse_default | pugi::parse_embed_pcdata);
}

void XmlFile::refuseBroken(const pugi::xml_parse_result& result) const
{
    if (!result) {
        const bool isCutOff = m_file.bytes.rfind(fmt::format("</{}>", root().name())) == std::string::npos &&
                              result.encoding == pugi::encoding_utf8;
        throw InputError({m_file.path, lineAt(m_file.bytes, result.offset),
                          isCutOff ? fmt::format("the file ends before </{}>", root().name())
                                   : fmt::format("the XML is broken ({})", result.description()),
                          isCutOff ? "check that the program that writes it finished" : "repair it or write it again"});
    }
    if (const pugi::xml_node second = root().next_sibling())
        fail(second, "a second document follows the first", "overwrite the file instead of appending to it");
}

pugi::xml_node XmlFile::child(pugi::xml_node parent, const char* name) const
{
    const pugi::xml_node found = parent.child(name);
    if (!found)
        fail(parent, fmt::format("<{}> has no <{}>", parent.name(), name), "add it");
    return found;
}

double XmlFile::number(pugi::xml_node element) const
{
    const std::optional<double> value = parseNumber(element.text().get());
    if (value && std::abs(*value) <= largestNumber)
        return *value;

    const std::string found = fmt::format("<{}> is {}", element.name(), inQuotes(textOf(element)));
    if (!value)
        fail(element, found + ", which is not a number", "write a plain number such as 12.5");
    if (!std::isfinite(*value))
        fail(element, found + ", which is not a finite number", "fix the program that wrote it");
    fail(element, fmt::format("{}, beyond the limit of {:g}", found, largestNumber), "check its unit");
}

TimeStep XmlFile::step(pugi::xml_node element) const
{
    static_assert(largestNumber <= lastPossibleStep);
    const double value = number(element);
    if (value != std::round(value))
        fail(element, fmt::format("<{}> is {}, which is not a whole step", element.name(), inQuotes(textOf(element))),
             "count time in steps, not in seconds");
    return TimeStep(value);
}

Id XmlFile::id(pugi::xml_node element, const char* attribute) const
{
    const char* text = element.attribute(attribute).value();
    const std::optional<Id> value = parse<Id>(text);
    if (!value)
        fail(element,
             fmt::format("the {} of <{}> is {}", attribute, element.name(), *text ? inQuotes(text) : "missing"),
             "give it a whole number");
    return *value;
}

void XmlFile::fail(pugi::xml_node where, std::string problem, std::string remedy) const
{
    throw InputError(locate(where, std::move(problem), std::move(remedy)));
}

Diagnostic XmlFile::locate(pugi::xml_node where, std::string problem, std::string remedy) const
{
    return {m_file.path, lineAt(m_file.bytes, std::max<std::ptrdiff_t>(where.offset_debug(), 0)), std::move(problem),
            std::move(remedy)};
}

} // namespace egoscope
