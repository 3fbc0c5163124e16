#include "ui/Preferences.h"

#include <QSettings>

namespace egoscope {
namespace {

QSettings stored()
{
    return QSettings("egoscope", "window");
}

} // namespace

Preferences::Preferences()
{
    m_writer.setMaxThreadCount(1);
    const QSettings settings = stored();
    for (const QString& key : settings.allKeys())
        m_values[key] = settings.value(key);
}

QVariant Preferences::value(const QString& key, const QVariant& otherwise) const
{
    return m_values.value(key, otherwise);
}

void Preferences::set(const QString& key, const QVariant& value)
{
    if (std::exchange(m_values[key], value) != value)
        m_writer.start([key, value] { stored().setValue(key, value); });
}

} // namespace egoscope
