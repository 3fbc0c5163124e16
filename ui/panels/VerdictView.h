#pragma once

#include "app/drawing/Replay.h"

#include <QWidget>

#include <set>

class QVBoxLayout;

namespace egoscope {

class TextLabel;
class Workbench;

/// The verdict of one run: its badge, each check with its reasons and another tool's result, the findings and the worst
/// values. Clicking a line seeks to it.
class VerdictView : public QWidget {
public:
    explicit VerdictView(Workbench& bench);

private:
    void addOtherVerdict(const Run& run);
    void addCheck(const Replay& replay, const Check& check);
    void addReasons(const Replay& replay, const Check& check, QVBoxLayout& lines);
    void addEvidence(const Replay& replay, std::span<const Evidence> evidence, const QColor& colour,
                     QVBoxLayout& lines);
    void addAnalysis(const Replay& replay);
    void addHeading(const QString& title);
    void seekOnClick(TextLabel& label, TimeStep step);

    Workbench& m_bench;
    QVBoxLayout* m_layout;
    std::set<std::string> m_notes; ///< One that holds for several checks is shown once.
};

} // namespace egoscope
