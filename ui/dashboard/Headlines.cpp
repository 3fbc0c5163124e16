#include "ui/dashboard/Headlines.h"

#include "app/QtPaths.h"
#include "app/batch/Chance.h"
#include "app/session/BatchView.h"
#include "ui/Theme.h"
#include "ui/dashboard/SideLook.h"
#include "ui/panels/Controls.h"
#include "ui/panels/TextLabel.h"

#include <QEvent>
#include <QGridLayout>
#include <QPainter>

#include <fmt/format.h>

namespace egoscope {
namespace {

/// A coloured edge, and along the bottom a bar of its passes and failures.
class Card : public QWidget {
public:
    Card(const QColor& edge, const Tally& tally) : m_edge(edge), m_tally(tally), m_layout(new QGridLayout(this))
    {
        m_layout->setContentsMargins(14, 6, 8, 6 + barHeight);
        m_layout->setHorizontalSpacing(14);
        m_layout->setVerticalSpacing(0);
        m_layout->setColumnStretch(1, 1);
    }

    QLabel* addFigure(const QString& text)
    {
        auto* figure = new QLabel(text);
        figure->setFont(theme::font(1.9, QFont::Bold));
        m_layout->addWidget(figure, 0, 0, 3, 1);
        return figure;
    }

    /// The first is the title, and the last is dim. A line that is cut short can be read in its tooltip.
    void addLines(const QString& name, const std::array<std::string, 3>& texts)
    {
        for (int row = 0; const std::string& text : texts) {
            auto* line = new TextLabel(text, row == 2 ? QPalette::PlaceholderText : QPalette::WindowText);
            line->setObjectName(name + QStringList{"_title", "", "_remark"}[row]);
            line->setWordWrap(false);
            line->setFont(row == 0 ? theme::font(1, QFont::Bold) : theme::font(row == 1 ? 0.95 : 0.85));
            line->setToolTip(plainTip(line->text()));
            m_layout->addWidget(line, row++, 1);
        }
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        constexpr int edgeWidth = 4;
        QPainter painter(this);
        painter.fillRect(rect(), palette().base());
        painter.fillRect(0, 0, edgeWidth, height(), m_edge);
        paintTally(painter, QRectF(14, height() - barHeight - 4, width() - 22, barHeight), m_tally, m_tally.total());
    }

private:
    static constexpr int barHeight = 4;

    QColor m_edge;
    Tally m_tally;
    QGridLayout* m_layout;
};

Card* cardOfSide(const BatchView& view, std::size_t side)
{
    const Summary& summary = view.summaries[side];
    std::string count = fmt::format("{} of {} passed", summary.all.passed, summary.all.total());
    if (summary.errors > 0)
        count += fmt::format(", {} with bad input", summary.errors);
    std::vector<std::string> remarks;
    if (summary.all.total() > 0) {
        const Interval likely = likelyRates(summary.all.passed, summary.all.total());
        remarks.push_back(fmt::format("95% interval {:.1f}–{:.1f}%", 100 * likely.low, 100 * likely.high));
    }
    for (const auto& [name, value] : view.sides[side].record().settings)
        if (!view.comparison && (name == "vehicle" || name == "prediction"))
            remarks.push_back(value);

    auto* card = new Card(colourOfSide(view, side), summary.all);
    card->addFigure(percentOf(summary.all, 1));
    const std::string role = !view.comparison ? "" : side == 0 ? "Before: " : "After: ";
    card->addLines(QString("side%1").arg(side),
                   {oneLine(role + view.sideNames[side]), count, oneLine(fmt::to_string(fmt::join(remarks, " · ")))});
    return card;
}

Card* cardOf(const Comparison& comparison)
{
    const std::size_t before = comparison.tallyBefore.passed;
    const std::size_t after = comparison.tallyAfter.passed;
    const Status status = comparison.chance >= significance ? Status::Skip
                          : after > before                  ? Status::Pass
                                                            : Status::Fail;
    const auto countOf = [&comparison](bool (RowPair::*test)() const) {
        return std::ranges::count_if(comparison.pairs,
                                     [test](const RowPair& pair) { return (pair.*test)() && !pair.hasOtherInput(); });
    };
    auto* card = new Card(theme::colourOf(status), {});
    QLabel* sign = card->addFigure(after == before ? "=" : after > before ? "▲" : "▼");
    QPalette colours;
    colours.setColor(QPalette::WindowText, theme::colourOf(status));
    sign->setPalette(colours);
    card->addLines("comparison", {fmt::format("{} newly failing, {} newly passing", countOf(&RowPair::isNewlyFailing),
                                              countOf(&RowPair::isNewlyPassing)),
                                  comparison.conclusion(),
                                  comparison.settings.empty() ? "the same settings"
                                                              : fmt::to_string(fmt::join(comparison.settings, "; "))});
    return card;
}

} // namespace

Headlines::Headlines()
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(8);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void Headlines::setView(std::shared_ptr<const BatchView> view)
{
    m_view = std::move(view);
    makeCards();
}

void Headlines::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_view)
        QMetaObject::invokeMethod(this, &Headlines::makeCards, Qt::QueuedConnection);
}

void Headlines::makeCards()
{
    constexpr int mostInRow = 4;
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    auto* grid = static_cast<QGridLayout*>(layout());
    for (int column = 0; column < mostInRow; ++column)
        grid->setColumnStretch(column, 0);
    int count = 0;
    const auto add = [&](Card* card, int stretch) {
        grid->addWidget(card, count / mostInRow, count % mostInRow);
        grid->setColumnStretch(count++ % mostInRow, stretch);
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        card->show();
    };
    for (std::size_t side = 0; side < m_view->sides.size(); ++side)
        add(cardOfSide(*m_view, side), 3);
    if (m_view->comparison)
        add(cardOf(*m_view->comparison), 5);
}

} // namespace egoscope
