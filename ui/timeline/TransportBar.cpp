#include "ui/timeline/TransportBar.h"

#include "app/drawing/Replay.h"
#include "ui/Commands.h"
#include "ui/PlaybackClock.h"
#include "ui/panels/Controls.h"

#include <QLabel>
#include <QToolButton>

namespace egoscope {

TransportBar::TransportBar(PlaybackClock& clock, const Commands& commands)
{
    setIconSize({20, 20});
    addActions({commands.stepBack, commands.play, commands.stepForward, commands.loop});

    QComboBox* speed = makeChoice("Playback speed");
    speed->setSizeAdjustPolicy(QComboBox::AdjustToContents);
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
    position->setMinimumWidth(1);
    position->setObjectName("position");
    const auto describePosition = [&clock, position] {
        const auto timeOf = [&](TimeStep steps) {
            return QString::fromStdString(describeTime(steps * clock.dt(), clock.dt()));
        };
        QString text =
            QString("step %1 of %2  ·  %3").arg(clock.step()).arg(clock.steps().last).arg(timeOf(clock.step()));
        if (const std::optional<TimeStep> mark = clock.mark())
            text += QString("  ·  Δ %1 from step %2").arg(timeOf(clock.step() - *mark)).arg(*mark);
        position->setText(text);
    };
    connect(&clock, &PlaybackClock::stepChanged, position, describePosition);
    connect(&clock, &PlaybackClock::framingChanged, position, describePosition);
    addWidget(position);

    addMenuButton(*this, *commands.plotMenu);
    addActions({commands.previousFailure, commands.nextFailure});
    static_cast<QToolButton*>(widgetForAction(commands.nextFailure))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

} // namespace egoscope
