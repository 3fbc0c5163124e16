#include "ui/panels/Inspector.h"

#include "app/QtPaths.h"
#include "app/drawing/Attributes.h"
#include "ui/Workbench.h"
#include "ui/panels/Controls.h"

#include <QEvent>
#include <QLabel>

namespace egoscope {

Inspector::Inspector(const Workbench& bench) : m_bench(bench), m_text(new QLabel)
{
    setAccessibleName("Inspector");
    m_text->setObjectName("attributes");
    m_text->setTextFormat(Qt::RichText);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setAlignment(Qt::AlignTop);
    m_text->setContentsMargins(10, 6, 10, 6);
    m_text->setWordWrap(true);
    m_text->setMinimumWidth(1);
    scrollIn(*this, m_text);
    connect(&bench, &Workbench::selectionChanged, this, &Inspector::showAttributes);
    connect(&bench.clock, &PlaybackClock::stepChanged, this, &Inspector::showAttributes);
}

void Inspector::setInView(bool isInView)
{
    m_isInView = isInView;
    showAttributes();
}

void Inspector::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showAttributes();
    QScrollArea::changeEvent(event);
}

void Inspector::showAttributes()
{
    if (!m_isInView)
        return;
    const Stage& stage = m_bench.stage();
    if (!stage.selected) {
        m_text->setText("Click a vehicle, lanelet, goal or candidate on the map, or find one by its id. Click again "
                        "for what lies below it.");
        m_text->setForegroundRole(QPalette::PlaceholderText);
        return;
    }
    const Attributes attributes = attributesOf(stage.replay(), *stage.selected, m_bench.clock.step(), stage.ego);
    QString text =
        "<b>" + textOf(attributes.title).toHtmlEscaped() + "</b><table cellspacing=0 style='margin-top: 3px'>";
    for (const auto& [name, value] : attributes.rows)
        text += QString("<tr><td style='color: %1; white-space: pre; padding-right: 10px'>%2</td><td>%3</td></tr>")
                    .arg(palette().placeholderText().color().name(), textOf(name).toHtmlEscaped(),
                         textOf(value).toHtmlEscaped());
    m_text->setText(text + "</table>");
    m_text->setForegroundRole(QPalette::WindowText);
}

} // namespace egoscope
