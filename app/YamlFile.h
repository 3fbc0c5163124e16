#pragma once

#include "model/io/Files.h"

#include <yaml-cpp/yaml.h>

namespace egoscope {

constexpr std::size_t maxYamlBytes = 1 << 20;

/// A YAML file of settings, with one document at most. Every fault throws an `InputError` that names its line.
class YamlFile {
public:
    struct Entry {
        std::string name; ///< In lower case.
        YAML::Node key;
        YAML::Node value;
    };

    /// `example` is the remedy for a file of the wrong shape.
    YamlFile(const FileContent& file, std::string example);

    /// Null when there are only comments.
    [[nodiscard]] const YAML::Node& root() const { return m_root; }

    /// In UTF-8, as the nodes' marks count it.
    [[nodiscard]] const std::string& text() const { return m_text; }

    /// Throws for anything but a map or null, and for a key that is there twice.
    [[nodiscard]] std::vector<Entry> entriesOf(const YAML::Node& map) const;

    [[noreturn]] void fail(const YAML::Node& where, std::string problem, const std::string& remedy = {}) const;

private:
    std::filesystem::path m_path;
    std::string m_example;
    std::string m_text;
    YAML::Node m_root;
};

} // namespace egoscope
