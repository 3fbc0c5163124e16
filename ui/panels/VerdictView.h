#pragma once

#include "app/drawing/Replay.h"

#include <QWidget>

class QVBoxLayout;

namespace egoscope {

class PlaybackClock;
class TextLabel;

/// The verdict of one run: its badge, each check with its reasons, the findings and the worst values. Clicking a line
/// seeks to it.
class VerdictView : public QWidget {
public:
    VerdictView(const Replay& replay, PlaybackClock& clock);

private:
    void addCheck(const Replay& replay, const Check& check);
    void addReasons(const Replay& replay, const Check& check, QVBoxLayout& lines);
    void addEvidence(const Replay& replay, std::span<const Evidence> evidence, const QColor& colour,
                     QVBoxLayout& lines);
    void addAnalysis(const Replay& replay);
    void addHeading(const QString& title);
    void seekOnClick(TextLabel& label, TimeStep step);

    PlaybackClock& m_clock;
    QVBoxLayout* m_layout;
};

} // namespace egoscope
