#include "ui/FocusKeys.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSlider>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QTabBar>

namespace egoscope {
namespace {

bool isWorkedBy(const QObject* control, int key)
{
    const bool isList = qobject_cast<const QAbstractItemView*>(control);
    if (key == Qt::Key_Space)
        return isList || qobject_cast<const QAbstractButton*>(control) || qobject_cast<const QComboBox*>(control);
    return (key == Qt::Key_Left || key == Qt::Key_Right || key == Qt::Key_Home || key == Qt::Key_End) &&
           (isList || qobject_cast<const QAbstractSlider*>(control) || qobject_cast<const QTabBar*>(control));
}

} // namespace

FocusKeys::FocusKeys()
{
    qApp->installEventFilter(this);
}

bool FocusKeys::eventFilter(QObject* target, QEvent* event)
{
    if (event->type() == QEvent::FocusIn && target->isWidgetType()) {
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        if (reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason || reason == Qt::ShortcutFocusReason)
            m_reachedByKey = target;
    } else if (event->type() == QEvent::MouseButtonPress) {
        m_reachedByKey.clear();
    } else if (event->type() == QEvent::ShortcutOverride && target == m_reachedByKey &&
               isWorkedBy(target, static_cast<QKeyEvent*>(event)->key())) {
        event->accept();
        return true;
    }
    return false;
}

} // namespace egoscope
