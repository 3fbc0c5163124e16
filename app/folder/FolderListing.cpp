#include "app/folder/FolderListing.h"

#include "app/folder/Sidecars.h"
#include "model/io/Diagnostic.h"

#include <algorithm>

namespace egoscope {

namespace fs = std::filesystem;

FolderListing::FolderListing(const fs::path& folder)
{
    std::error_code error;
    std::vector<fs::path> paths;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        if (!entry->path().filename().string().starts_with('.'))
            paths.push_back(entry->path());
    if (error)
        throw InputError(
            {folder, 0, "cannot be listed (" + error.message() + ")", "check the path and its permissions"});

    std::ranges::sort(paths);
    for (fs::path& path : paths) {
        if (std::optional<FileHead> head = sniffFile(path))
            m_files.push_back({std::move(path), std::move(*head)});
        else if (isReportPath(path))
            m_reports.push_back(std::move(path));
        else if (path.extension() == ".xml")
            m_unrecognisedXml.push_back(std::move(path));
    }
}

std::vector<ListedFile> FolderListing::ofKind(FileKind kind) const
{
    std::vector<ListedFile> files;
    std::ranges::copy_if(m_files, std::back_inserter(files),
                         [kind](const ListedFile& file) { return file.head.kind == kind; });
    return files;
}

} // namespace egoscope
