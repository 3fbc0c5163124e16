#include "ui/FlatStyle.h"

#include "ui/Theme.h"

#include <QPainter>
#include <QStyleOption>

namespace egoscope {

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    const bool isButtonFace = element == PE_PanelButtonTool && option->state.testFlag(State_AutoRaise);
    if (!isButtonFace && element != PE_IndicatorDockWidgetResizeHandle)
        QProxyStyle::drawPrimitive(element, option, painter, widget);

    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    const QRectF edge = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
    if (element == PE_IndicatorCheckBox) {
        painter->setPen(option->palette.placeholderText().color());
        painter->setBrush(Qt::NoBrush);
        painter->drawRoundedRect(edge, 2, 2);
    } else if (isButtonFace && option->state.testAnyFlags(State_On | State_Sunken | State_MouseOver)) {
        QColor face = option->palette.highlight().color();
        face.setAlpha(option->state.testAnyFlags(State_On | State_Sunken) ? 80 : 35);
        painter->setPen(Qt::NoPen);
        painter->setBrush(face);
        painter->drawRoundedRect(edge, 4, 4);
    }
    painter->restore();
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    if (element == CE_DockWidgetTitle)
        painter->fillRect(option->rect, option->palette.button());
    if (element != CE_ToolBar)
        QProxyStyle::drawControl(element, option, painter, widget);
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const
{
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_DockWidget_ButtonsHaveFrame)
        return 0;
    return QProxyStyle::styleHint(hint, option, widget, result);
}

QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const
{
    if (icon == SP_TitleBarCloseButton || icon == SP_TitleBarNormalButton)
        return theme::icon(icon == SP_TitleBarCloseButton ? "cancel" : "float");
    return QProxyStyle::standardIcon(icon, option, widget);
}

} // namespace egoscope
