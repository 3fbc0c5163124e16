#pragma once

#include <QThreadPool>
#include <QVariantMap>

namespace egoscope {

/// What the window remembers between starts. Changes are written on another thread, as a disk can be slow.
class Preferences {
public:
    Preferences();

    [[nodiscard]] QVariant value(const QString& key, const QVariant& otherwise = {}) const;
    void set(const QString& key, const QVariant& value);

private:
    QVariantMap m_values;
    QThreadPool m_writer; ///< Waits for its writes when it is destroyed.
};

} // namespace egoscope
