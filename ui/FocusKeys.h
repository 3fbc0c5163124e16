#pragma once

#include <QPointer>
#include <QWidget>

namespace egoscope {

/// Shares Space, the arrows, Home and End between the playhead and the controls. A control has the keys that work it
/// when it was reached by keyboard; after a click on it they go on moving the playhead.
class FocusKeys : public QObject {
public:
    FocusKeys();

protected:
    bool eventFilter(QObject* target, QEvent* event) override;

private:
    QPointer<QObject> m_reachedByKey;
};

} // namespace egoscope
