#include "ui/panels/FindBox.h"

#include "ui/Theme.h"
#include "ui/Workbench.h"
#include "ui/panels/Controls.h"

#include <QToolTip>

namespace egoscope {

FindBox::FindBox(Workbench& bench) : m_bench(bench)
{
    setAccessibleName("Find by id");
    setPlaceholderText("Find by id (Ctrl+F)");
    setToolTip("An id, such as 42, or a kind and an id, such as lanelet 42");
    setFixedWidth(fontMetrics().horizontalAdvance(placeholderText()) + 60);
    addAction(theme::icon("find"), LeadingPosition);
    connect(this, &QLineEdit::returnPressed, this, &FindBox::find);
}

void FindBox::find()
{
    if (text().trimmed().isEmpty())
        return;
    const std::vector<Subject> found = subjectsCalled(m_bench.stage().replay(), text().toStdString());
    const std::optional<Subject> next = subjectAfter(m_bench.stage().selected, found);
    if (next)
        m_bench.reveal(*next);
    if (found.size() == 1) {
        emit done();
        return;
    }
    QToolTip::showText(mapToGlobal(rect().bottomLeft()),
                       plainTip(next ? QString("%1 of %2; Enter goes to the next")
                                           .arg(std::ranges::find(found, *next) - found.begin() + 1)
                                           .arg(found.size())
                                     : QString("Nothing in this scenario is called %1").arg(text())),
                       this);
}

} // namespace egoscope
