#pragma once

#include "app/ErrorOf.h"
#include "app/drawing/Stage.h"

#include <set>

namespace egoscope {

/// What tells one version of a file from the next without reading it.
struct FileStamp {
    std::filesystem::file_time_type modified;
    std::uintmax_t size = 0;
    bool isSolution = false;

    bool operator==(const FileStamp&) const = default;
};

/// A run, and the scenarios, solutions, traces and verdicts of its folder as they were just before it was read.
struct Snapshot {
    std::shared_ptr<const Run> run;
    std::shared_ptr<const Presentation> presentation;
    std::map<std::filesystem::path, FileStamp> files;
    OpenRequest request; ///< The one that it was first taken for.

    /// Of the scenario to plan and to edit: `run`, unless that is in reactive traffic and its recording lies beside it.
    std::shared_ptr<const Run> recorded;

    /// Those that hold its files, or would.
    [[nodiscard]] std::set<std::filesystem::path> folders() const;

    /// For another run of the same scenario.
    [[nodiscard]] OpenRequest requestFor(const std::filesystem::path& file) const
    {
        return {.target = run->scenarioPath, .solution = file, .outdatedUpTo = request.outdatedUpTo};
    }

    /// The default one for a file that is not there.
    [[nodiscard]] FileStamp stampOf(const std::filesystem::path& path) const
    {
        return files.contains(path) ? files.at(path) : FileStamp();
    }
};

/// The folder that a target is or lies in, as an absolute path. The target need not exist.
[[nodiscard]] std::filesystem::path folderOf(const std::filesystem::path& target);

/// Throws what `openRun` throws.
[[nodiscard]] Snapshot takeSnapshot(const OpenRequest& request);

/// The same scenario again, with the solution that was written last since `earlier`, or else the same one. Brings our
/// verdict file up to date. None when nothing has changed. Throws what `openRun` throws.
[[nodiscard]] std::optional<Snapshot> retakeSnapshot(const Snapshot& earlier);

} // namespace egoscope
