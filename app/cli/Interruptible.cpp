#include "app/cli/Interruptible.h"

#include "app/Platform.h"
#include "app/batch/Batch.h"
#include "app/cli/Console.h"
#include "planner/Stopwatch.h"

#include <QCoreApplication>
#include <QScopeGuard>

#include <fmt/core.h>

#include <future>
#include <mutex>

namespace egoscope::cli {

void runUntilInterrupted(const std::function<void(const Progress&)>& work)
{
    int count = 0;
    QCoreApplication application(count, nullptr);
    quitOnInterrupt();
    std::stop_source stop;
    ProgressLine line;
    std::mutex lineGuard;
    const Progress progress{[&, stopwatch = Stopwatch()](double fraction) {
                                const double secondsLeft = stopwatch.milliseconds() / 1000 * (1 - fraction) / fraction;
                                const std::scoped_lock lock(lineGuard);
                                line.show(fraction,
                                          fmt::format("{:.0f}%, {}", 100 * fraction, describeTimeLeft(secondsLeft)));
                            },
                            stop.get_token()};

    std::future<void> result = std::async(std::launch::async, [&] {
        const QScopeGuard atEnd(
            [&] { QMetaObject::invokeMethod(&application, [] { QCoreApplication::exit(); }, Qt::QueuedConnection); });
        work(progress);
    });
    QCoreApplication::exec();
    stop.request_stop();
    result.get();
}

} // namespace egoscope::cli
