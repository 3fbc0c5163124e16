#include "ui/panels/Controls.h"

#include "app/QtPaths.h"
#include "ui/Theme.h"

#include <QEvent>
#include <QHeaderView>
#include <QMenu>
#include <QScrollArea>
#include <QTableView>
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

void makeChoice(QComboBox& choice, const QString& name)
{
    choice.setObjectName(name.toLower());
    choice.setAccessibleName(name);
    choice.setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    ignoreWheel(choice);
}

QComboBox* makeChoice(const QString& name, const QStringList& items)
{
    auto* choice = new QComboBox;
    makeChoice(*choice, name);
    choice->addItems(items);
    return choice;
}

QToolButton* buttonFor(QAction* command)
{
    auto* button = new QToolButton;
    button->setDefaultAction(command);
    return button;
}

void addMenuButton(QToolBar& bar, QMenu& menu)
{
    bar.addAction(menu.menuAction());
    auto* button = static_cast<QToolButton*>(bar.widgetForAction(menu.menuAction()));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

void makeCompact(QTableView& table, const QString& name)
{
    table.setObjectName(name.toLower());
    table.setAccessibleName(name);
    table.setFont(theme::font(0.9));
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table.setTabKeyNavigation(false);
    table.setShowGrid(false);
    table.setAlternatingRowColors(true);
    table.setMinimumHeight(3 * table.fontMetrics().height());
    table.verticalHeader()->hide();
    table.verticalHeader()->setMinimumSectionSize(table.fontMetrics().height() + 4);
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 4);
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

QString capitalised(std::string_view name)
{
    return textOf(name).left(1).toUpper() + textOf(name).mid(1);
}

QString plainTip(const QString& text)
{
    return Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

} // namespace egoscope
