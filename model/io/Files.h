#pragma once

#include "model/io/Diagnostic.h"

#include <filesystem>
#include <span>
#include <string>

namespace egoscope {

/// A file's bytes, beside the path that messages name it by.
struct FileContent {
    std::filesystem::path path;
    std::string bytes;
};

/// The fault lies with the disk or the folder, and not with what was to be written.
class WriteError : public InputError {
public:
    WriteError(const std::filesystem::path& path, const std::string& reason)
        : InputError(
              {path, 0, "cannot be written (" + reason + ")", "check the folder, its permissions and the free space"})
    {
    }
};

constexpr std::size_t maxFileBytes = std::size_t{512} << 20;

/// Throws `InputError` when the file is missing, unreadable, empty or over `maxFileBytes`.
[[nodiscard]] FileContent readFile(const std::filesystem::path& path);

/// Whether nothing is there, or only an empty file.
[[nodiscard]] bool isFreeToWrite(const std::filesystem::path& path);

/// Writes each file under a hidden name, creating folders, and renames them in order once all are complete. So a
/// reader never sees half a file, and a failed write replaces nothing. None is older than one after it, so sidecars
/// that go before their solution do not look stale. Throws `InputError`.
void writeFiles(std::span<const FileContent> files);
void writeFile(const FileContent& file);

} // namespace egoscope
