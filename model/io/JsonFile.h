#pragma once

#include "model/Version.h"
#include "model/io/FileKind.h"

#include <nlohmann/json.hpp>

namespace egoscope {

/// A parsed trace or verdict. Broken syntax throws an `InputError` that names its line, and a missing or mistyped
/// member one that names its path. A member that is null counts as absent.
class JsonFile {
public:
    using Value = nlohmann::json;

    /// `file` must outlive this.
    JsonFile(const FileContent& file, FileKind kind, std::string_view schema);

    [[nodiscard]] const Value& root() const { return m_root; }

    /// Null when it is absent.
    [[nodiscard]] const Value* find(const Value& object, const char* key) const;

    [[nodiscard]] double number(const Value& object, const char* key) const;
    [[nodiscard]] std::optional<double> optionalNumber(const Value& object, const char* key) const;
    [[nodiscard]] std::int64_t integer(const Value& value, std::int64_t limit) const;

    /// Empty when it is absent.
    [[nodiscard]] std::string text(const Value& object, const char* key) const;
    [[nodiscard]] std::span<const Value> optionalList(const Value& object, const char* key) const;
    [[nodiscard]] Producer producer(const char* key) const;

    /// A list with one entry or more.
    [[nodiscard]] std::span<const Value> list(const Value& object, const char* key) const;

    /// `problem` completes a sentence that starts with the value's path.
    [[noreturn]] void fail(const Value& where, std::string_view problem) const;

private:
    const FileContent& m_file;
    Value m_root;
};

} // namespace egoscope
