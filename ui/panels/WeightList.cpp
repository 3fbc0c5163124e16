#include "ui/panels/WeightList.h"

#include "app/QtPaths.h"

#include <QVBoxLayout>

#include <ranges>

namespace egoscope {

WeightList::WeightList()
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
}

void WeightList::setWeights(const NamedValues& weights)
{
    constexpr std::size_t mostShown = 100;
    if (!std::ranges::equal(std::views::keys(weights), std::views::keys(m_weights))) {
        qDeleteAll(std::exchange(m_controls, {}));
        for (std::size_t i = 0; i < std::min(weights.size(), mostShown); ++i) {
            WeightControl* control = m_controls.emplace_back(new WeightControl(textOf(weights[i].first)));
            layout()->addWidget(control);
            connect(control, &WeightControl::edited, this, [this, control, i](Edit edit) {
                m_weights[i].second = control->value();
                emit edited(edit);
            });
        }
    }
    m_weights = weights;
    for (qsizetype i = 0; i < m_controls.size(); ++i)
        m_controls[i]->setValue(m_weights[i].second);
}

} // namespace egoscope
