#pragma once

#include "app/folder/Sidecars.h"

/// The files of a served folder beyond those of the run.
namespace egoscope {

/// The path from the folder; empty when the file lies outside it, or a link on the way leads outside.
[[nodiscard]] std::string nameWithin(const std::filesystem::path& folder, const std::filesystem::path& file);

/// A scenario, solution, trace or verdict in the folder or below it. None for anything else, for one that is hidden or
/// does not parse to its end, and for a stale trace or verdict. One that is named after no solution must describe the
/// `served` run.
[[nodiscard]] std::optional<std::pair<FileKind, std::string>>
readServable(const std::filesystem::path& folder, const std::string& name, const RunIdentity& served);

} // namespace egoscope
