#pragma once

#include "app/runner/OutsidePlanner.h"

#include <QComboBox>

namespace egoscope {

/// The choice of a planner: the bundled ones, the user's own, and those that the open folder offers.
class PlannerBox : public QComboBox {
public:
    PlannerBox();

    /// Reads the registries again, and keeps the choice if it is still there. `folder` may be empty.
    void reload(const std::filesystem::path& folder);

    /// Null for a bundled one.
    [[nodiscard]] const OutsidePlanner* outside() const;

    /// A line for each registry that cannot be read.
    [[nodiscard]] const QStringList& errors() const { return m_errors; }

private:
    std::vector<OutsidePlanner> m_outside;
    QStringList m_names;
    QStringList m_errors;
};

} // namespace egoscope
