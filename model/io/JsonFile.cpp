#include "model/io/JsonFile.h"

#include "model/io/Diagnostic.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

constexpr auto remedy = "fix the program that wrote it";

/// The path from `from` down to `target`, such as `.tracks[0].driven`.
std::optional<std::string> pathTo(const JsonFile::Value& target, const JsonFile::Value& from, int depthLeft)
{
    if (&from == &target)
        return "";
    if (depthLeft > 0 && from.is_structured())
        for (const auto& item : from.items())
            if (const auto rest = pathTo(target, item.value(), depthLeft - 1))
                return (from.is_array() ? "[" + item.key() + "]" : "." + item.key()) + *rest;
    return std::nullopt;
}

/// From an offset to the end of the value there.
std::string_view wordAt(std::string_view bytes, std::size_t offset)
{
    return bytes.substr(offset, bytes.find_first_of(",}] \r\n", offset + 1) - offset);
}

} // namespace

JsonFile::JsonFile(const FileContent& file, FileKind kind, std::string_view schema) : m_file(file)
{
    refuseOtherKind(file, kind);
    try {
        m_root = Value::parse(file.bytes);
    } catch (const Value::parse_error& error) {
        const bool isCutOff = error.byte > file.bytes.size();
        const bool isUtf16 = file.bytes.find('\0') != std::string::npos;
        throw InputError({file.path, lineAt(file.bytes, error.byte - 1),
                          isCutOff ? "the file ends before its JSON does"
                                   : "this is not valid JSON at " + inQuotes(wordAt(file.bytes, error.byte - 1)),
                          isCutOff  ? "check that the program that writes it finished"
                          : isUtf16 ? "save it as UTF-8"
                                    : "look for NaN, Infinity, a stray comma or text that is not UTF-8"});
    } catch (const Value::out_of_range&) {
        throw InputError({file.path, 0, "a number is too large to hold", remedy});
    }
    if (const std::string found = text(m_root, "schema"); found != schema)
        throw InputError({file.path, 1, fmt::format("the schema is {}", found.empty() ? "missing" : inQuotes(found)),
                          fmt::format("a {} has the schema {}", nameOf(kind), schema)});
}

const JsonFile::Value* JsonFile::find(const Value& object, const char* key) const
{
    if (!object.is_object())
        fail(object, "is not an object");
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nullptr : &*found;
}

std::optional<double> JsonFile::optionalNumber(const Value& object, const char* key) const
{
    const Value* value = find(object, key);
    if (value && !value->is_number())
        fail(*value, "is not a number");
    return value ? std::optional(value->get<double>()) : std::nullopt;
}

double JsonFile::number(const Value& object, const char* key) const
{
    const std::optional<double> value = optionalNumber(object, key);
    if (!value)
        fail(object, fmt::format("has no \"{}\"", key));
    return *value;
}

std::int64_t JsonFile::integer(const Value& value, std::int64_t limit) const
{
    if (!value.is_number() || std::abs(value.get<double>()) > double(limit) ||
        value.get<double>() != std::round(value.get<double>()))
        fail(value, fmt::format("is not a whole number up to {}", limit));
    return value.get<std::int64_t>();
}

std::string JsonFile::text(const Value& object, const char* key) const
{
    const Value* value = find(object, key);
    if (value && !value->is_string())
        fail(*value, "is not text");
    return value ? value->get<std::string>() : "";
}

std::span<const JsonFile::Value> JsonFile::optionalList(const Value& object, const char* key) const
{
    const Value* value = find(object, key);
    if (value && !value->is_array())
        fail(*value, "is not a list");
    return value ? std::span(value->get_ref<const Value::array_t&>()) : std::span<const Value>();
}

std::span<const JsonFile::Value> JsonFile::list(const Value& object, const char* key) const
{
    const std::span<const Value> entries = optionalList(object, key);
    if (entries.empty())
        fail(object, fmt::format("has no \"{}\"", key));
    return entries;
}

Producer JsonFile::producer(const char* key) const
{
    const Value* value = find(m_root, key);
    return value ? Producer{text(*value, "name"), text(*value, "version")} : Producer{};
}

void JsonFile::fail(const Value& where, std::string_view problem) const
{
    constexpr int deepestMember = 10;
    const std::string path = pathTo(where, m_root, deepestMember).value_or("");
    throw InputError(
        {m_file.path, 0, fmt::format("{} {}", path.empty() ? "the top level" : path.substr(1), problem), remedy});
}

} // namespace egoscope
