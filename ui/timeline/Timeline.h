#pragma once

#include "model/run/Verdict.h"
#include "ui/timeline/TimeView.h"

namespace egoscope {

/// A ruler of steps over a row for each check and each kind of finding and one for the compared run, with the playhead
/// across them.
class Timeline : public TimeView {
    Q_OBJECT

public:
    explicit Timeline(Workbench& bench);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Row {
        QString name;
        std::optional<Status> status; ///< None for findings.
        std::vector<StepRange> spans;
        TimeStep shownAt = 0; ///< Where the keys for failures go.
    };

    void listRows();

    /// Row 0 is the ruler.
    [[nodiscard]] QRectF rowRect(std::size_t row) const;

    void paintRuler(QPainter& painter) const;
    void paintRow(QPainter& painter, const Row& row, const QRectF& area) const;
    void paintOtherRun(QPainter& painter, const QRectF& area) const;
    void paintPlayhead(QPainter& painter) const;

    std::vector<Row> m_rows;
    std::optional<TimeStep> m_parting;
};

} // namespace egoscope
