#pragma once

#include <QString>

#include <filesystem>

namespace egoscope {

inline std::filesystem::path toPath(const QString& text)
{
    return text.toStdString();
}

inline QString textOf(std::string_view text)
{
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

inline QString toQString(const std::filesystem::path& path)
{
    return QString::fromStdString(path.string());
}

} // namespace egoscope
