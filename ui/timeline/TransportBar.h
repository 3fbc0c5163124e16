#pragma once

#include <QToolBar>

namespace egoscope {

class PlaybackClock;
struct Commands;

/// The buttons that move the playhead, its speed, and where it is.
class TransportBar : public QToolBar {
public:
    TransportBar(PlaybackClock& clock, const Commands& commands);
};

} // namespace egoscope
