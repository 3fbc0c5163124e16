#pragma once

#include "model/Version.h"
#include "model/io/FileKind.h"

#include <simdjson.h>

namespace egoscope {

/// A parsed trace or verdict. Broken syntax throws an `InputError` that names its line, and a missing or mistyped
/// member one that names its path. A member that is null counts as absent, and of two with one name the last counts.
class JsonFile {
public:
    using Value = simdjson::dom::element;

    /// `file` must outlive this.
    JsonFile(const FileContent& file, FileKind kind, std::string_view schema);

    [[nodiscard]] Value root() const { return m_root; }
    [[nodiscard]] std::optional<Value> find(Value object, std::string_view key) const;

    /// The same, but none for a value that is no object.
    [[nodiscard]] static std::optional<Value> memberOf(Value value, std::string_view key);

    [[nodiscard]] double number(Value object, std::string_view key) const;
    [[nodiscard]] std::optional<double> optionalNumber(Value object, std::string_view key) const;
    [[nodiscard]] std::int64_t integer(Value value, std::int64_t limit) const;

    /// Empty when it is absent.
    [[nodiscard]] std::string text(Value object, std::string_view key) const;
    [[nodiscard]] std::vector<Value> optionalList(Value object, std::string_view key) const;
    [[nodiscard]] Producer producer(std::string_view key) const;

    /// A list with one entry or more.
    [[nodiscard]] std::vector<Value> list(Value object, std::string_view key) const;

    /// `problem` completes a sentence that starts with the value's path.
    [[noreturn]] void fail(Value where, std::string_view problem) const;

private:
    const FileContent& m_file;
    simdjson::dom::document m_document;
    Value m_root;
};

} // namespace egoscope
