#include "ui/panels/Inspector.h"

#include "app/QtPaths.h"
#include "app/drawing/Attributes.h"
#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QEvent>
#include <QHeaderView>
#include <QTableWidget>
#include <QVBoxLayout>

namespace egoscope {

Inspector::Inspector(const Workbench& bench)
    : m_bench(bench), m_title(new TextLabel),
      m_hint(new TextLabel("Click a vehicle, lanelet, goal or candidate on the map, or find one by its id. Click again "
                           "for what lies below it.",
                           QPalette::PlaceholderText)),
      m_table(new QTableWidget(0, 2))
{
    m_title->setObjectName("subject");
    m_title->setFont(theme::font(1, QFont::Bold));
    m_hint->setAlignment(Qt::AlignTop);
    makeCompact(*m_table, "Attributes");
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setStretchLastSection(true);
    connect(m_table->horizontalHeader(), &QHeaderView::sectionResized, m_table, &QTableView::resizeRowsToContents,
            Qt::QueuedConnection);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 6, 10, 4);
    layout->setSpacing(4);
    layout->addWidget(m_title);
    layout->addWidget(m_hint);
    layout->addWidget(m_table);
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
    if (event->type() == QEvent::PaletteChange) {
        m_table->setRowCount(0);
        showAttributes();
    }
    QWidget::changeEvent(event);
}

void Inspector::showAttributes()
{
    if (!m_isInView)
        return;
    const Stage& stage = m_bench.stage();
    m_hint->setVisible(!stage.selected);
    m_title->setVisible(stage.selected.has_value());
    m_table->setVisible(stage.selected.has_value());
    if (!stage.selected)
        return;

    const Attributes attributes = attributesOf(stage.replay(), *stage.selected, m_bench.clock.step(), stage.ego);
    const bool isOtherSubject = m_title->text() != textOf(attributes.title);
    m_title->setText(textOf(attributes.title));
    m_table->setRowCount(int(attributes.rows.size()));
    const QFontMetrics metrics = m_table->fontMetrics();
    constexpr int padding = 10;
    int nameWidth = isOtherSubject ? 0 : m_table->columnWidth(0);
    for (int row = 0; const auto& [name, value] : attributes.rows) {
        if (setCell(row, 0, textOf(name)) || isOtherSubject)
            nameWidth = std::max(nameWidth, metrics.horizontalAdvance(textOf(name)) + padding);
        if (setCell(row, 1, textOf(value))) {
            if (metrics.horizontalAdvance(textOf(value)) + padding > m_table->columnWidth(1))
                m_table->resizeRowToContents(row);
            else
                m_table->setRowHeight(row, m_table->verticalHeader()->defaultSectionSize());
        }
        ++row;
    }
    m_table->setColumnWidth(0, std::min(nameWidth, width() / 2));
}

bool Inspector::setCell(int row, int column, const QString& text)
{
    if (!m_table->item(row, column)) {
        auto* item = new QTableWidgetItem;
        item->setForeground(column == 0 ? palette().placeholderText()
                                        : palette().brush(QPalette::Active, QPalette::Text));
        m_table->setItem(row, column, item);
    }
    QTableWidgetItem& item = *m_table->item(row, column);
    const bool isNew = item.text() != text;
    item.setText(text);
    return isNew;
}

} // namespace egoscope
