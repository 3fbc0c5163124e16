#pragma once

#include "app/session/Session.h"
#include "ui/panels/WeightControl.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLayout;
class QSpinBox;

namespace egoscope {

class PlannerBox;
class TextLabel;
class WeightList;
class Workbench;
struct Commands;

/// What Run plans with, as the user last left it, and the progress of planning.
class PlannerPanel : public QWidget {
    Q_OBJECT

public:
    PlannerPanel(Workbench& bench, const Commands& commands);

    [[nodiscard]] PlannerChoice choice() const;

private:
    [[nodiscard]] QWidget* makeForm();
    [[nodiscard]] QLayout* makeFooter();
    void bindCommands();
    void restore();
    void reloadPlanners();
    void takePreset(std::string_view preset);
    void showChoice();
    void takeEdit(Edit edit);
    void plan(const PlanOrder& order);

    Workbench& m_bench;
    const Commands& m_commands;
    QFormLayout* m_form = nullptr;
    PlannerBox* m_planner;
    TextLabel* m_summary;
    TextLabel* m_errors;
    QComboBox* m_vehicle;
    QComboBox* m_traffic;
    QComboBox* m_prediction;
    QComboBox* m_preset;
    QSpinBox* m_candidates;
    WeightList* m_weights;
    WeightList* m_outsideWeights;
    NamedValues m_fileWeights; ///< The outside planner's, as its file had them.
    QCheckBox* m_reruns;
};

} // namespace egoscope
