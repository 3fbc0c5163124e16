#include "ui/panels/CandidateTable.h"

#include "app/QtPaths.h"
#include "ui/Theme.h"

namespace egoscope {

void CandidateTable::show(const Stage& stage, TimeStep step)
{
    std::vector<FanLine> fan = fanAt(stage.replay(), step, stage.layers);
    const auto identity = [](const FanLine& line) { return std::pair(line.candidate, line.stroke); };
    if (m_shown == stage.shown && std::ranges::equal(fan, m_fan, {}, identity, identity))
        return;

    constexpr std::size_t mostTerms = 64;
    beginResetModel();
    if (std::exchange(m_shown, stage.shown) != stage.shown)
        m_terms.clear();
    m_fan = std::move(fan);
    for (const FanLine& line : m_fan)
        for (const auto& [name, value] : line.candidate->terms)
            if (m_terms.size() < mostTerms && std::ranges::count(m_terms, name) == 0)
                m_terms.push_back(name);
    endResetModel();
}

bool CandidateTable::hasKinds() const
{
    return std::ranges::any_of(m_fan, [](const FanLine& line) { return !line.candidate->kind.empty(); });
}

Subject CandidateTable::subjectAt(int row) const
{
    return {Subject::Kind::Candidate, m_fan[row].actor, m_fan[row].index};
}

std::optional<int> CandidateTable::rowOf(Subject subject) const
{
    for (int row = 0; row < rowCount(); ++row)
        if (subjectAt(row) == subject)
            return row;
    return std::nullopt;
}

int CandidateTable::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_fan.size());
}

int CandidateTable::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FirstTerm + int(m_terms.size());
}

QVariant CandidateTable::valueOf(const FanLine& line, int column) const
{
    const Candidate& candidate = *line.candidate;
    switch (column) {
    case Rank:
        return line.rank;
    case Cost:
        return candidate.cost ? *candidate.cost : QVariant();
    case Outcome:
        return textOf(line.isChosen ? "chosen" : outcomeOf(candidate)).replace("rejected: ", "✕ ") +
               (candidate.obstacleId ? QString(" %1").arg(*candidate.obstacleId) : "");
    case Kind:
        return textOf(candidate.kind);
    case Vehicle:
        return textOf(m_shown->replay.actors()[line.actor].name);
    default:
        const auto term =
            std::ranges::find(candidate.terms, m_terms[column - FirstTerm], &NamedValues::value_type::first);
        return term == candidate.terms.end() ? QVariant() : term->second;
    }
}

QVariant CandidateTable::data(const QModelIndex& index, int role) const
{
    const FanLine& line = m_fan[index.row()];
    const bool isFigure = index.column() == Cost || index.column() >= FirstTerm;
    if (role == Qt::DecorationRole && index.column() == Rank)
        return theme::colourOf(line.stroke.colour.withAlpha(255));
    if (role == Qt::FontRole && line.isChosen)
        return theme::font(0.9, QFont::Bold);
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignVCenter | (isFigure ? Qt::AlignRight : Qt::AlignLeft));
    if (role != Qt::DisplayRole && role != sortRole)
        return {};
    QVariant value = valueOf(line, index.column());
    if (role == sortRole || !isFigure || !value.isValid())
        return value;
    const double figure = value.toDouble();
    return std::abs(figure) < 1e6 ? QString::number(figure, 'f', std::abs(figure) < 1e3 ? 2 : 0)
                                  : QString::number(figure, 'g', 3);
}

QVariant CandidateTable::headerData(int section, Qt::Orientation orientation, int role) const
{
    constexpr std::array names{"rank", "cost", "outcome", "kind", "vehicle"};
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal || section >= columnCount())
        return {};
    return section < FirstTerm ? names[section] : textOf(m_terms[section - FirstTerm]);
}

} // namespace egoscope
