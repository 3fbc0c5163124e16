#pragma once

#include "model/io/FileKind.h"

#include <vector>

namespace egoscope {

struct ListedFile {
    std::filesystem::path path;
    FileHead head;
};

/// The files at a folder's top level, by name, sorted into kinds by their content. Hidden files are left out.
class FolderListing {
public:
    /// Throws `InputError` when the folder cannot be read.
    explicit FolderListing(const std::filesystem::path& folder);

    [[nodiscard]] std::vector<ListedFile> ofKind(FileKind kind) const;

    /// Files named `.xml` that are of no kind, such as empty ones.
    [[nodiscard]] const std::vector<std::filesystem::path>& unrecognisedXml() const { return m_unrecognisedXml; }

    /// Those are known by their names.
    [[nodiscard]] const std::vector<std::filesystem::path>& reports() const { return m_reports; }

private:
    std::vector<std::filesystem::path> m_reports;
    std::vector<ListedFile> m_files;
    std::vector<std::filesystem::path> m_unrecognisedXml;
};

} // namespace egoscope
