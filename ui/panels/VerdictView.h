#pragma once

#include "app/drawing/Replay.h"

#include <QWidget>

class QVBoxLayout;

namespace egoscope {

class PlaybackClock;
class TextLabel;

/// The verdict of one run: its badge, and each check with its reasons. Clicking a failure or a reason seeks to it.
class VerdictView : public QWidget {
public:
    VerdictView(const Replay& replay, PlaybackClock& clock);

private:
    void addCheck(const Replay& replay, const Check& check);
    void addReasons(const Replay& replay, const Check& check, QVBoxLayout& lines);
    void seekOnClick(TextLabel& label, TimeStep step);

    PlaybackClock& m_clock;
    QVBoxLayout* m_layout;
};

} // namespace egoscope
