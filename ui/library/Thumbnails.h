#pragma once

#include "app/library/Index.h"

#include <QCache>
#include <QPixmap>
#include <QThreadPool>

namespace egoscope {

/// Small pictures of scenarios at their start, drawn one at a time on another thread. There is no queue: a view asks
/// again after `drawn`, so nothing is drawn that has scrolled out of sight.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    /// Null if it is not ready. `size` is in the window's pixels, each of which has `density` of the screen's.
    [[nodiscard]] QPixmap of(const IndexEntry& entry, QSize size, double density);

signals:
    void drawn();

private:
    QCache<QString, QPixmap> m_pictures{32 << 20}; ///< By bytes.
    bool m_isDrawing = false;
    QThreadPool m_worker; ///< Waits for its picture when it is destroyed.
};

} // namespace egoscope
