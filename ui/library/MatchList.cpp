#include "ui/library/MatchList.h"

#include "app/QtPaths.h"
#include "app/drawing/Look.h"
#include "ui/RecentFolders.h"
#include "ui/Theme.h"
#include "ui/library/Thumbnails.h"
#include "ui/panels/Controls.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace egoscope {

class MatchModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void setResult(std::shared_ptr<const FindResult> result)
    {
        beginResetModel();
        m_result = std::move(result);
        endResetModel();
    }

    [[nodiscard]] std::span<const Match> matches() const { return m_result->matches.best; }

    /// Empty for a match that meets the whole query.
    [[nodiscard]] QString missesOf(const Match& match) const
    {
        return match.relaxed.empty() ? "" : "misses " + textsOf(m_result->relaxedFor(match)).join("; ");
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : int(matches().size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        const Match& match = matches()[index.row()];
        const Profile& profile = match.entry->profile;
        if (role == Qt::DisplayRole)
            return textOf(oneLine(profile.id.empty() ? match.entry->path : profile.id));
        if (role != Qt::ToolTipRole && role != Qt::AccessibleDescriptionRole)
            return {};
        const QString tags = textOf(profile.tags).trimmed();
        QStringList lines{shortened(toQString(match.entry->file())), textOf(profile.amountsText()),
                          textOf(profile.featuresText()), tags.isEmpty() ? "" : "tags: " + tags, missesOf(match)};
        lines.removeAll("");
        return role == Qt::ToolTipRole ? plainTip(lines.join('\n')) : lines.join('\n');
    }

private:
    std::shared_ptr<const FindResult> m_result = std::make_shared<FindResult>();
};

namespace {

class MatchPainter : public QStyledItemDelegate {
public:
    MatchPainter(QListView& list, const MatchModel& model) : QStyledItemDelegate(&list), m_model(model)
    {
        connect(&m_thumbnails, &Thumbnails::drawn, list.viewport(), qOverload<>(&QWidget::update));
    }

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return pictureSize(option).grownBy(margins);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Match& match = m_model.matches()[index.row()];
        const bool isSelected = option.state & QStyle::State_Selected;
        painter->save();
        painter->setOpacity(option.state & QStyle::State_Enabled ? 1 : 0.4);
        if (isSelected)
            painter->fillRect(option.rect, option.palette.highlight());

        const QRect inner = option.rect.marginsRemoved(margins);
        const QRect picture(inner.topLeft(), pictureSize(option));
        painter->fillRect(picture, theme::colourOf(look::ground));
        painter->drawPixmap(picture.topLeft(),
                            m_thumbnails.of(*match.entry, picture.size(), painter->device()->devicePixelRatio()));
        painter->setPen(option.palette.mid().color());
        painter->drawRect(picture.adjusted(0, 0, -1, -1));

        QRect line(picture.right() + 9, inner.top() + inner.height() / 16, inner.right() - picture.right() - 8,
                   inner.height() * 7 / 24);
        const auto write = [&](const QString& text, const QFont& font, const QColor& colour, Qt::TextElideMode cut) {
            painter->setFont(font);
            painter->setPen(isSelected ? option.palette.highlightedText().color() : colour);
            painter->drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                              painter->fontMetrics().elidedText(text, cut, line.width()));
            line.translate(0, line.height());
        };
        const QColor faint = option.palette.placeholderText().color();
        const QFont small = theme::font(0.85);
        write(index.data().toString(), theme::font(0.9, QFont::Bold),
              option.palette.color(QPalette::Active, QPalette::Text), Qt::ElideMiddle);
        write(textOf(match.entry->profile.amountsText()), small, faint, Qt::ElideRight);
        if (match.relaxed.empty())
            write(textOf(match.entry->profile.featuresText()).replace('_', ' '), small, faint, Qt::ElideRight);
        else
            write(m_model.missesOf(match), small, theme::findingColour(), Qt::ElideRight);
        painter->restore();
    }

private:
    static constexpr QMargins margins{6, 4, 6, 4};

    static QSize pictureSize(const QStyleOptionViewItem& option)
    {
        return QSize(22, 17) * option.fontMetrics.height() / 4;
    }

    const MatchModel& m_model;
    mutable Thumbnails m_thumbnails;
};

} // namespace

MatchList::MatchList() : m_model(new MatchModel(this))
{
    setObjectName("matches");
    setAccessibleName("Scenarios found");
    setModel(m_model);
    setItemDelegate(new MatchPainter(*this, *m_model));
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFrameShape(NoFrame);
}

void MatchList::setResult(std::shared_ptr<const FindResult> result, bool keepsPlace)
{
    const int place = keepsPlace ? verticalScrollBar()->value() : 0;
    const std::optional<IndexEntry> current =
        currentIndex().isValid() ? std::optional(*m_model->matches()[currentIndex().row()].entry) : std::nullopt;
    m_model->setResult(std::move(result));
    const std::span matches = m_model->matches();
    const auto again = std::ranges::find_if(matches, [&](const Match& match) {
        return keepsPlace && current && match.entry->path == current->path && match.entry->folder == current->folder;
    });
    doItemsLayout();
    if (again != matches.end())
        setCurrentIndex(m_model->index(int(again - matches.begin())));
    verticalScrollBar()->setValue(place);
}

std::filesystem::path MatchList::currentFile() const
{
    return currentIndex().isValid() ? m_model->matches()[currentIndex().row()].entry->file() : "";
}

} // namespace egoscope
