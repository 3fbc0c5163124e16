#include "ui/timeline/TransportBar.h"

#include "app/drawing/Replay.h"
#include "ui/Commands.h"
#include "ui/PlaybackClock.h"

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace egoscope {

TransportBar::TransportBar(PlaybackClock& clock, const Commands& commands)
{
    setIconSize({20, 20});
    addActions({commands.stepBack, commands.play, commands.stepForward});

    auto* speed = new QComboBox;
    speed->setAccessibleName("Playback speed");
    speed->setToolTip("Playback speed ([ and ])");
    for (const double factor : PlaybackClock::speeds)
        speed->addItem(QString::number(factor) + "×");
    speed->setCurrentIndex(clock.speedIndex());
    connect(speed, &QComboBox::activated, &clock, &PlaybackClock::setSpeedIndex);
    connect(&clock, &PlaybackClock::speedChanged, speed, &QComboBox::setCurrentIndex);
    addWidget(speed);

    auto* position = new QLabel;
    position->setIndent(12);
    position->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    connect(&clock, &PlaybackClock::stepChanged, position, [&clock, position](TimeStep step) {
        const QString time = QString::fromStdString(describeTime(step * clock.dt(), clock.dt()));
        position->setText(QString("step %1 of %2  ·  %3").arg(step).arg(clock.steps().last).arg(time));
    });
    addWidget(position);

    addActions({commands.previousFailure, commands.nextFailure});
    static_cast<QToolButton*>(widgetForAction(commands.nextFailure))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

} // namespace egoscope
