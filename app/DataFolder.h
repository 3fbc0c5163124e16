#pragma once

#include "app/QtPaths.h"

#include <QStandardPaths>

namespace egoscope {

/// Where egoscope keeps the files that the user names no place for: `~/.local/share/egoscope`.
[[nodiscard]] inline std::filesystem::path dataFolder()
{
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "egoscope";
}

/// For what can be made or fetched again: `~/.cache/egoscope`.
[[nodiscard]] inline std::filesystem::path cacheFolder()
{
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation)) / "egoscope";
}

} // namespace egoscope
