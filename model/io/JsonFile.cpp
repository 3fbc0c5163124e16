#include "model/io/JsonFile.h"

#include "model/io/Diagnostic.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <bit>

namespace egoscope {
namespace {

using Value = JsonFile::Value;

constexpr auto remedy = "fix the program that wrote it";

/// The path from `from` down to `target`, such as `.tracks[0].driven`.
std::optional<std::string> pathTo(Value target, Value from, int depthLeft)
{
    // A value is a place in its document, and this simdjson cannot compare two.
    using Place = std::array<std::byte, sizeof(Value)>;
    if (std::bit_cast<Place>(from) == std::bit_cast<Place>(target))
        return "";
    if (simdjson::dom::object members; depthLeft > 0 && !from.get(members))
        for (const auto [key, value] : members)
            if (const auto rest = pathTo(target, value, depthLeft - 1))
                return fmt::format(".{}{}", key, *rest);
    std::size_t index = 0;
    if (simdjson::dom::array entries; depthLeft > 0 && !from.get(entries))
        for (auto entry = entries.begin(); entry != entries.end(); ++entry, ++index)
            if (const auto rest = pathTo(target, *entry, depthLeft - 1))
                return fmt::format("[{}]{}", index, *rest);
    return std::nullopt;
}

/// From an offset to the end of the value there.
std::string_view wordAt(std::string_view bytes, std::size_t offset)
{
    return bytes.substr(offset, bytes.find_first_of(",}] \r\n", offset + 1) - offset);
}

/// simdjson does not say where a fault is, so a slower parser goes through the file again.
Diagnostic locateFault(const FileContent& file, simdjson::error_code code)
{
    using nlohmann::json;
    if (code == simdjson::DEPTH_ERROR)
        return {file.path, 0,
                fmt::format("its JSON is nested deeper than the limit of {}", simdjson::DEFAULT_MAX_DEPTH), remedy};
    try {
        std::ignore = json::parse(file.bytes, [](int, json::parse_event_t, json&) { return false; });
    } catch (const json::parse_error& error) {
        const bool isCutOff = error.byte > file.bytes.size();
        const bool isUtf16 = file.bytes.find('\0') != std::string::npos;
        return {file.path, lineAt(file.bytes, error.byte - 1),
                isCutOff ? "the file ends before its JSON does"
                         : "this is not valid JSON at " + inQuotes(wordAt(file.bytes, error.byte - 1)),
                isCutOff  ? "check that the program that writes it finished"
                : isUtf16 ? "save it as UTF-8"
                          : "look for NaN, Infinity, a stray comma or text that is not UTF-8"};
    } catch (const json::out_of_range&) {
        code = simdjson::NUMBER_ERROR;
    }
    return {file.path, 0,
            code == simdjson::NUMBER_ERROR ? "a number is too large to hold" : simdjson::error_message(code), remedy};
}

} // namespace

JsonFile::JsonFile(const FileContent& file, FileKind kind, std::string_view schema) : m_file(file)
{
    refuseOtherKind(file, kind);
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    const std::string_view bytes =
        std::string_view(file.bytes).substr(file.bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    simdjson::dom::parser parser;
    simdjson::error_code code = parser.parse_into_document(m_document, bytes.data(), bytes.size()).get(m_root);
    if (code == simdjson::NUMBER_ERROR) {
        // It refuses whole numbers beyond 64 bits, which is how JavaScript writes 1e20. The other parser rewrites them.
        const auto isShallow = [](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
            return depth < int(simdjson::DEFAULT_MAX_DEPTH);
        };
        if (const auto tree = nlohmann::json::parse(bytes, isShallow, false); !tree.is_discarded())
            code = parser.parse_into_document(m_document, tree.dump()).get(m_root);
    }
    if (code != simdjson::SUCCESS)
        throw InputError(locateFault(file, code));
    if (const std::string found = text(m_root, "schema"); found != schema)
        throw InputError({file.path, 1, fmt::format("the schema is {}", found.empty() ? "missing" : inQuotes(found)),
                          fmt::format("a {} has the schema {}", nameOf(kind), schema)});
}

std::optional<Value> JsonFile::find(Value object, std::string_view key) const
{
    if (!object.is_object())
        fail(object, "is not an object");
    return memberOf(object, key);
}

std::optional<Value> JsonFile::memberOf(Value value, std::string_view key)
{
    simdjson::dom::object members;
    if (value.get(members))
        return std::nullopt;
    std::optional<Value> found;
    for (auto member = members.begin(); member != members.end(); ++member)
        if (member.key_equals(key))
            found = member.value();
    return found && !found->is_null() ? found : std::nullopt;
}

std::optional<double> JsonFile::optionalNumber(Value object, std::string_view key) const
{
    const std::optional<Value> value = find(object, key);
    if (value && !value->is_number())
        fail(*value, "is not a number");
    return value ? std::optional(double(*value)) : std::nullopt;
}

double JsonFile::number(Value object, std::string_view key) const
{
    const std::optional<double> value = optionalNumber(object, key);
    if (!value)
        fail(object, fmt::format("has no \"{}\"", key));
    return *value;
}

std::int64_t JsonFile::integer(Value value, std::int64_t limit) const
{
    if (!value.is_number() || std::abs(double(value)) > double(limit) || double(value) != std::round(double(value)))
        fail(value, fmt::format("is not a whole number up to {}", limit));
    return value.is_int64() ? std::int64_t(value) : std::int64_t(double(value));
}

std::string JsonFile::text(Value object, std::string_view key) const
{
    const std::optional<Value> value = find(object, key);
    if (value && !value->is_string())
        fail(*value, "is not text");
    return value ? std::string(std::string_view(*value)) : "";
}

std::vector<Value> JsonFile::optionalList(Value object, std::string_view key) const
{
    const std::optional<Value> value = find(object, key);
    simdjson::dom::array entries;
    if (value && value->get(entries))
        fail(*value, "is not a list");
    return value ? std::vector<Value>(entries.begin(), entries.end()) : std::vector<Value>();
}

std::vector<Value> JsonFile::list(Value object, std::string_view key) const
{
    std::vector<Value> entries = optionalList(object, key);
    if (entries.empty())
        fail(object, fmt::format("has no \"{}\"", key));
    return entries;
}

Producer JsonFile::producer(std::string_view key) const
{
    const std::optional<Value> value = find(m_root, key);
    return value ? Producer{text(*value, "name"), text(*value, "version")} : Producer{};
}

void JsonFile::fail(Value where, std::string_view problem) const
{
    constexpr int deepestMember = 10;
    const std::string path = pathTo(where, m_root, deepestMember).value_or("");
    throw InputError(
        {m_file.path, 0, fmt::format("{} {}", path.empty() ? "the top level" : path.substr(1), problem), remedy});
}

} // namespace egoscope
