#pragma once

#include "app/folder/Sidecars.h"
#include "app/session/Snapshot.h"
#include "model/io/FileKind.h"

#include <QByteArray>
#include <QStringList>

namespace egoscope {

struct ServedFile {
    std::filesystem::path path;
    std::string name; ///< From the folder that is served; empty for a file that lies outside it, or links there.
    std::shared_ptr<const std::string> bytes;
    FileStamp stamp; ///< The default one for our own verdict, which follows from the solution.
};

/// The files of one run as the tab gets them: whole, and true of each other.
struct Bundle {
    std::filesystem::path folder;
    RunIdentity identity;
    std::map<FileKind, ServedFile> files;
    std::string traceName; ///< That the solution's trace has, or would have.
    QStringList notices;

    /// The address that opens it in the app, with the server at `origin`.
    [[nodiscard]] QByteArray url(const QByteArray& appUrl, const QByteArray& origin) const;

    /// The names, by kind, of the servable files that are new or rewritten since `earlier`; never the scenario's.
    [[nodiscard]] std::map<std::string, std::string> changesSince(const Bundle& earlier) const;
};

/// Its verdict is another tool's while that is fresh, and else ours, which it stores if there is none or ours is stale.
[[nodiscard]] Bundle bundleOf(const Snapshot& snapshot);

/// The text that tells a stream of changes.
[[nodiscard]] QByteArray eventOf(const std::map<std::string, std::string>& changes);

} // namespace egoscope
