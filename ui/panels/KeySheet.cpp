#include "ui/panels/KeySheet.h"

#include "ui/panels/Controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QScreen>
#include <QScrollArea>

namespace egoscope {
namespace {

/// The rows of a table: a heading and the keys of the menu, and then the same for each menu in it.
QStringList rowsOf(const QMenu& menu)
{
    QStringList rows;
    QStringList nested;
    for (const QAction* action : menu.actions()) {
        if (const QMenu* inner = action->menu())
            nested << rowsOf(*inner);
        else if (!action->shortcut().isEmpty())
            rows << QString("<tr><td>%1&nbsp;&nbsp;</td><td>%2</td></tr>")
                        .arg(action->shortcut().toString(QKeySequence::NativeText).toHtmlEscaped(),
                             action->iconText().toHtmlEscaped());
    }
    if (!rows.isEmpty())
        rows.front().prepend(QString("<tr><th colspan=2 align=left style='padding-top: 8px'>%1</th></tr>")
                                 .arg(menu.menuAction()->iconText()));
    return rows + nested;
}

} // namespace

void showKeySheet(QMainWindow& window)
{
    QStringList rows;
    for (const QAction* action : window.menuBar()->actions())
        rows << rowsOf(*action->menu());

    auto* sheet = new QDialog(&window);
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    sheet->setWindowTitle("Keys");
    auto* content = new QWidget;
    auto* layout = new QGridLayout(content);
    layout->setHorizontalSpacing(32);

    // A column ends before the first heading after its share of the rows. The last has room for the rest.
    constexpr int columns = 3;
    const qsizetype share = 2 * rows.size() / (2 * columns + 1);
    for (int column = 0; column < columns; ++column) {
        qsizetype count = column + 1 < columns ? std::min(share, rows.size()) : rows.size();
        while (count < rows.size() && !rows[count].startsWith("<tr><th"))
            ++count;
        layout->addWidget(new QLabel("<table>" + rows.first(count).join("") + "</table>"), 0, column,
                          column + 1 < columns ? 3 : 1, 1, Qt::AlignTop);
        rows = rows.sliced(count);
    }
    auto* mouse =
        new QLabel("On the map, click selects, drag pans and the wheel zooms. In edit mode, drag moves, Shift+drag "
                   "reroutes and right click offers the operations. On the timeline and the plots, "
                   "click seeks, right click places the second cursor and the wheel zooms.");
    mouse->setWordWrap(true);
    mouse->setForegroundRole(QPalette::PlaceholderText);
    layout->addWidget(mouse, 1, columns - 1);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, sheet, &QDialog::close);
    layout->addWidget(buttons, 2, columns - 1);
    auto* area = new QScrollArea;
    scrollIn(*area, content);
    auto* outer = new QVBoxLayout(sheet);
    outer->setContentsMargins({});
    outer->addWidget(area);
    sheet->resize((content->sizeHint() + QSize(24, 4)).boundedTo(window.screen()->availableSize() * 0.95));
    sheet->open();
}

} // namespace egoscope
