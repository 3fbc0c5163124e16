#include "ui/panels/WelcomePage.h"

#include "ui/Commands.h"
#include "ui/Theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace egoscope {
namespace {

QLayout* buttonsFor(const QList<QAction*>& actions)
{
    auto* row = new QHBoxLayout;
    row->addStretch();
    for (QAction* action : actions) {
        auto* button = new QPushButton(action->text().remove('&'));
        button->setMinimumSize(button->sizeHint() + QSize(28, 10));
        QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
        row->addWidget(button);
    }
    row->addStretch();
    return row;
}

} // namespace

WelcomePage::WelcomePage(const Commands& commands)
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(14);
    const auto addText = [layout](const QString& text, QPalette::ColorRole role) {
        auto* label = new QLabel(text);
        label->setAlignment(Qt::AlignCenter);
        label->setForegroundRole(role);
        layout->addWidget(label);
        return label;
    };

    layout->addStretch(2);
    addText({}, QPalette::Text)->setPixmap(theme::icon("egoscope").pixmap(80));
    addText("Open a scenario or a results folder", QPalette::Text)->setFont(theme::font(1.7, QFont::Bold));
    addText("Drop a CommonRoad scenario, a solution, their folder or a batch here.\n"
            "egoscope replays and checks the run, and does so again whenever your planner writes a new one.",
            QPalette::PlaceholderText);
    layout->addLayout(buttonsFor({commands.openFolder, commands.openFile, commands.library, commands.newBatch}));
    layout->addSpacing(24);
    addText("Or make a scenario: draw a road, take one from OpenStreetMap, or import one.", QPalette::PlaceholderText);
    layout->addLayout(buttonsFor({commands.newScenario, commands.generate, commands.importFile}));
    layout->addSpacing(24);
    addText("Or try a demo: press N to see the collision, then Run to plan a way out.", QPalette::PlaceholderText);
    layout->addLayout(buttonsFor(commands.demos));
    if (!commands.recentMenu->isEmpty()) {
        layout->addSpacing(24);
        addText("Or go back to a recent folder.", QPalette::PlaceholderText);
        constexpr qsizetype mostShown = 4;
        for (QAction* recent : commands.recentMenu->actions().mid(0, mostShown)) {
            auto* button = new QPushButton(fontMetrics().elidedText(recent->text(), Qt::ElideLeft, 600));
            button->setFlat(true);
            connect(button, &QPushButton::clicked, recent, &QAction::trigger);
            layout->addWidget(button, 0, Qt::AlignHCenter);
        }
    }
    layout->addStretch(3);
}

} // namespace egoscope
