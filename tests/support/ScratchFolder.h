#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <map>
#include <string>

namespace egoscope::test {

/// A folder that is removed with this object.
class ScratchFolder {
public:
    [[nodiscard]] std::filesystem::path path() const;
    [[nodiscard]] std::filesystem::path operator/(const std::string& name) const { return path() / name; }

    /// Writes in place, as most planners do.
    std::filesystem::path write(const std::string& name, const std::string& bytes) const;
    [[nodiscard]] std::string read(const std::string& name) const;

    /// Every file below it by relative name, hidden ones too, with its bytes.
    [[nodiscard]] std::map<std::string, std::string> contents() const;

private:
    QTemporaryDir m_folder;
};

} // namespace egoscope::test
