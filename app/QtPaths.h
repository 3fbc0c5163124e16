#pragma once

#include <QStringDecoder>
#include <QStringList>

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

template <typename Texts>
QStringList textsOf(const Texts& texts)
{
    QStringList list;
    for (const std::string_view text : texts)
        list << textOf(text);
    return list;
}

/// The text of a file that a person wrote: UTF-8, unless it starts with the mark of another encoding.
inline QString decoded(std::string_view bytes)
{
    return QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8))(bytes);
}

inline QString toQString(const std::filesystem::path& path)
{
    return QString::fromStdString(path.string());
}

} // namespace egoscope
