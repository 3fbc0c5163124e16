#pragma once

#include "app/session/BatchTable.h"

#include <QAbstractTableModel>

namespace egoscope {

/// The lines of a batch that pass a filter, in the order of a column. Every change resets it.
class RowModel : public QAbstractTableModel {
public:
    struct Order {
        int column = 0;
        bool isDescending = false;

        bool operator==(const Order&) const = default;
    };

    void show(std::shared_ptr<const BatchView> view, Order order, const BatchFilter& filter);

    [[nodiscard]] const std::vector<const BatchLine*>& lines() const { return m_lines; }
    [[nodiscard]] const std::vector<BatchColumn>& columns() const { return m_columns; }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<const BatchView> m_view;
    Order m_order;
    std::vector<BatchColumn> m_columns;
    std::vector<const BatchLine*> m_sorted;
    std::vector<const BatchLine*> m_lines;
};

} // namespace egoscope
