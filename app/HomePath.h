#pragma once

#include "app/QtPaths.h"

#include <QDir>

namespace egoscope {

/// A typed path with a leading `~` as the home folder.
[[nodiscard]] inline QString withHome(const QString& text)
{
    return text == "~" || text.startsWith("~/") ? QDir::homePath() + text.mid(1) : text;
}

/// The same as an absolute path, with no separator at its end.
[[nodiscard]] inline std::filesystem::path typedPath(const QString& text)
{
    return toPath(QDir::cleanPath(QDir().absoluteFilePath(withHome(text.trimmed()))));
}

} // namespace egoscope
