#pragma once

#include "app/drawing/Fan.h"
#include "app/drawing/Stage.h"

#include <QAbstractTableModel>

namespace egoscope {

/// The candidates of the cycle at the playhead: a row for each, and after the fixed columns one for each cost term.
class CandidateTable : public QAbstractTableModel {
public:
    enum Column { Rank, Cost, Outcome, Kind, Vehicle, FirstTerm };

    /// Gives numbers as numbers.
    static constexpr int sortRole = Qt::UserRole;

    void show(const Stage& stage, TimeStep step);

    [[nodiscard]] bool hasKinds() const;
    [[nodiscard]] Subject subjectAt(int row) const;
    [[nodiscard]] std::optional<int> rowOf(Subject subject) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    [[nodiscard]] QVariant valueOf(const FanLine& line, int column) const;

    std::shared_ptr<const Presentation> m_shown;
    std::vector<FanLine> m_fan;
    std::vector<std::string> m_terms; ///< All that this run has shown, so that columns keep their places.
};

} // namespace egoscope
