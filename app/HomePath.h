#pragma once

#include <QDir>

namespace egoscope {

/// A typed path with a leading `~` as the home folder.
[[nodiscard]] inline QString withHome(const QString& text)
{
    return text == "~" || text.startsWith("~/") ? QDir::homePath() + text.mid(1) : text;
}

} // namespace egoscope
