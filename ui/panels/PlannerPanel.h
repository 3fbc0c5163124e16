#pragma once

#include "app/session/Session.h"
#include "ui/panels/WeightControl.h"

class QCheckBox;
class QComboBox;
class QLayout;
class QSpinBox;

namespace egoscope {

class TextLabel;
class Workbench;
struct Commands;

/// What Run plans with, as the user last left it, and the progress of planning.
class PlannerPanel : public QWidget {
    Q_OBJECT

public:
    PlannerPanel(Workbench& bench, const Commands& commands);

    [[nodiscard]] PlanOrder order() const;

private:
    [[nodiscard]] QWidget* makeForm();
    [[nodiscard]] QLayout* makeFooter(const Commands& commands);
    void restore();
    void showWeights(const CostWeights& weights);
    void showOrder();
    void takeEdit(Edit edit);

    Workbench& m_bench;
    QAction& m_run;
    QComboBox* m_planner;
    TextLabel* m_summary;
    QComboBox* m_vehicle;
    QComboBox* m_prediction;
    QComboBox* m_preset;
    QSpinBox* m_candidates;
    QList<WeightControl*> m_weights;
    QCheckBox* m_reruns;
};

} // namespace egoscope
