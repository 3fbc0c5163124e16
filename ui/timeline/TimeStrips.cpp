#include "ui/timeline/TimeStrips.h"

#include "ui/Workbench.h"
#include "ui/panels/Controls.h"
#include "ui/plots/Plot.h"
#include "ui/timeline/Timeline.h"

#include <QAction>
#include <QVBoxLayout>

namespace egoscope {

TimeStrips::TimeStrips(Workbench& bench, const QList<QAction*>& switches)
{
    auto* content = new QWidget;
    content->setBackgroundRole(QPalette::Base);
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(new Timeline(bench));
    QList<Plot*> plots;
    for (qsizetype i = 0; i < switches.size(); ++i)
        layout->addWidget(plots.emplace_back(new Plot(bench, Quantity(i))), Quantity(i) == Quantity::Station ? 2 : 1);
    layout->addStretch();
    scrollIn(*this, content);
    setAccessibleName("Timeline and plots");
    setMinimumHeight(30);

    const auto showPlots = [this, &bench, switches, plots, layout] {
        const bool hasPlans = bench.stage().shown && bench.stage().replay().hasPlans();
        for (qsizetype i = 0; i < plots.size(); ++i)
            plots[i]->setVisible(hasPlans && switches[i]->isChecked());
        layout->invalidate();
        if (const int height = layout->minimumSize().height(); std::exchange(m_heightNeeded, height) != height)
            emit heightNeeded(height, layout->sizeHint().height());
    };
    connect(&bench, &Workbench::stageChanged, this, showPlots);
    for (const QAction* each : switches)
        connect(each, &QAction::toggled, this, showPlots);
}

} // namespace egoscope
