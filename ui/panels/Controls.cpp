#include "ui/panels/Controls.h"

#include <QEvent>
#include <QMenu>
#include <QScrollArea>
#include <QTextDocument>
#include <QToolBar>
#include <QToolButton>

namespace egoscope {
namespace {

class WheelFilter : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*target*/, QEvent* event) override
    {
        if (event->type() != QEvent::Wheel)
            return false;
        event->ignore();
        return true;
    }
};

} // namespace

QComboBox* makeChoice(const QString& name, const QStringList& items)
{
    auto* choice = new QComboBox;
    choice->setObjectName(name.toLower());
    choice->setAccessibleName(name);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    choice->addItems(items);
    ignoreWheel(*choice);
    return choice;
}

void addMenuButton(QToolBar& bar, QMenu& menu)
{
    bar.addAction(menu.menuAction());
    auto* button = static_cast<QToolButton*>(bar.widgetForAction(menu.menuAction()));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

void scrollIn(QScrollArea& area, QWidget* content)
{
    area.setWidget(content);
    area.setWidgetResizable(true);
    area.setFrameShape(QFrame::NoFrame);
    area.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void ignoreWheel(QWidget& control)
{
    control.setFocusPolicy(Qt::StrongFocus);
    control.installEventFilter(new WheelFilter(&control));
}

QString plainTip(const QString& text)
{
    return Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

} // namespace egoscope
