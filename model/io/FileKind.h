#pragma once

#include "model/io/Files.h"

#include <optional>
#include <string_view>

namespace egoscope {

enum class FileKind { Scenario, Solution, Verdict, Trace };

[[nodiscard]] std::string_view nameOf(FileKind kind);

/// What the first 8 KiB of a file say. Its name plays no part.
struct FileHead {
    FileKind kind = FileKind::Scenario;
    std::string scenarioId; ///< Of a scenario or a solution, as written; empty when not found.
};

/// None for any other content, or a file that cannot be read.
[[nodiscard]] std::optional<FileHead> sniff(std::string_view bytes);
[[nodiscard]] std::optional<FileHead> sniffFile(const std::filesystem::path& path);

/// Throws `InputError` when the file is recognisably of another kind, as when two arguments are swapped.
void refuseOtherKind(const FileContent& file, FileKind expected);

} // namespace egoscope
