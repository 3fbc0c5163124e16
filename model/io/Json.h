#pragma once

#include <nlohmann/json.hpp>

#include <optional>

namespace egoscope {

/// Keeps its keys in the order written: tools recognise a file by its first lines.
using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD. An `indent` of -1 gives one line.
inline std::string jsonText(const Json& value, int indent = 2)
{
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Sets a key unless its value is absent or empty.
template <typename Value>
void setIfPresent(Json& object, const char* key, const std::optional<Value>& value)
{
    if (value)
        object[key] = *value;
}

inline void setIfPresent(Json& object, const char* key, const std::string& value)
{
    if (!value.empty())
        object[key] = value;
}

} // namespace egoscope
