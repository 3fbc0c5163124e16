#pragma once

#include <QScrollArea>

namespace egoscope {

class Workbench;

/// The timeline over the plots that are turned on. They scroll together, and so keep one axis.
class TimeStrips : public QScrollArea {
    Q_OBJECT

public:
    /// `switches` are in the order of `Quantity`.
    TimeStrips(Workbench& bench, const QList<QAction*>& switches);

signals:
    /// The least height that shows all of it has changed. `most` is as much as it can use well.
    void heightNeeded(int least, int most);

private:
    int m_heightNeeded = 0;
};

} // namespace egoscope
