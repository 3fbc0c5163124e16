#pragma once

#include "model/run/Trace.h"
#include "ui/panels/WeightControl.h"

namespace egoscope {

/// A control for each of a planner's weights.
class WeightList : public QWidget {
    Q_OBJECT

public:
    WeightList();

    /// Emits nothing. It has controls for the first hundred only.
    void setWeights(const NamedValues& weights);

    /// One that the user has not touched is exactly as it was set, even if its control cannot show that.
    [[nodiscard]] const NamedValues& weights() const { return m_weights; }

signals:
    /// By the user.
    void edited(egoscope::Edit edit);

private:
    NamedValues m_weights;
    QList<WeightControl*> m_controls;
};

} // namespace egoscope
