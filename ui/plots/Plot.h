#pragma once

#include "app/drawing/Drawing.h"
#include "app/drawing/Series.h"
#include "ui/timeline/TimeView.h"

namespace egoscope {

/// One quantity of the ego over the steps, with its limits, the current plan and the compared run. For the station it
/// is a station-time diagram, which shows the obstacles on the driven path too.
class Plot : public TimeView {
    Q_OBJECT

public:
    Plot(Workbench& bench, Quantity quantity);

    /// The value at the playhead, and how it differs from that at the second cursor.
    [[nodiscard]] QString readout() const;

    /// The same for the compared run; empty without one.
    [[nodiscard]] QString otherReadout() const;

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    /// What does not move with the playhead.
    struct Backdrop {
        QPixmap picture;
        StepRange steps;
        Interval values;
    };

    [[nodiscard]] const Series& series() const;

    /// Null without a compared run.
    [[nodiscard]] const Series* otherSeries() const;

    [[nodiscard]] QString readoutOf(const Series& series) const;
    /// Why there is nothing to plot.
    [[nodiscard]] QString absence() const;

    [[nodiscard]] bool isSteering() const;
    [[nodiscard]] double yOf(double value) const;
    [[nodiscard]] Interval valuesToShow(StepRange steps) const;
    void paintBackdrop();
    void paintScale(QPainter& painter) const;
    void paintBlockages(QPainter& painter) const;
    void paintReadings(QPainter& painter, const Series& series, Colour colour) const;

    Quantity m_quantity;
    Backdrop m_backdrop;
};

} // namespace egoscope
