// Times the loop on a run of lattice in each scenario named: through the library, and in the window at 1920×1080.
#include "app/PlanScenario.h"
#include "app/QtPaths.h"
#include "checker/Checker.h"
#include "model/io/ScenarioReader.h"
#include "ui/MainWindow.h"
#include "ui/Theme.h"
#include "ui/map/MapView.h"

#include <QAction>
#include <QApplication>
#include <QLoggingCategory>
#include <QTemporaryDir>

#include <fmt/core.h>

using namespace egoscope;
namespace fs = std::filesystem;

namespace {

double millisecondsOf(const std::function<void()>& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double quantileOf(double share, int repeats, const std::function<void()>& work)
{
    std::vector<double> times(repeats);
    std::ranges::generate(times, [&] { return millisecondsOf(work); });
    std::ranges::sort(times);
    return times[std::size_t(share * (repeats - 1))];
}

void timeLibrary(const PlanRequest& request)
{
    const auto median = [](const std::function<void()>& work) { return quantileOf(0.5, 9, work); };
    const double plan = median([&] { std::ignore = planScenario(request); });
    const Run run = openRun({request.folder});
    fmt::print("  library: read {:.1f} ms, judge {:.1f} ms, analyse {:.1f} ms, plan and write {:.1f} ms\n",
               median([&] { std::ignore = readScenario(readFile(request.scenario)); }),
               median([&] { std::ignore = judge(*run.scenario, *run.solution); }),
               median([&] { std::ignore = analyse(*run.scenario, *run.solution, run.egos); }), plan);
}

struct Wait {
    double total = 0;
    double longestStall = 0; ///< Of the GUI thread, in one turn of its event loop.
};

/// From an action until the run that it leads to has been painted.
Wait waitForRun(MainWindow& window, const std::function<void()>& action)
{
    const std::shared_ptr<const Run> before = window.session().run();
    Wait wait;
    const auto turn = [&] {
        wait.longestStall = std::max(wait.longestStall, millisecondsOf([] { QApplication::processEvents(); }));
    };
    wait.total = millisecondsOf([&] {
        action();
        while (window.session().run() == before)
            turn();
        turn();
    });
    return wait;
}

/// The 95th percentile of a step and its painting.
double frameTime(MainWindow& window)
{
    constexpr int frames = 200;
    return quantileOf(0.95, frames, [&] {
        const bool isAtEnd = window.clock().step() == window.clock().steps().last;
        (isAtEnd ? window.commands().toStart : window.commands().stepForward)->trigger();
        QApplication::processEvents();
    });
}

void timeWindow(const fs::path& folder)
{
    MainWindow window;
    window.resize(1920, 1080);
    window.show();
    QApplication::processEvents();

    const Wait opening = waitForRun(window, [&] { window.session().open(folder); });
    const Wait rerun = waitForRun(window, [&] { window.commands().run->trigger(); });
    const double following = frameTime(window);
    window.findChild<MapView*>()->fitMap();
    fmt::print("  window: open {:.0f} ms, rerun {:.0f} ms, longest stall {:.0f} ms, frame {:.1f} ms following and "
               "{:.1f} ms over the whole map\n",
               opening.total, rerun.total, std::max(opening.longestStall, rerun.longestStall), following,
               frameTime(window));
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QLoggingCategory::setFilterRules("*.warning=false");
    const QApplication application(argc, argv);
    theme::apply();
    try {
        for (const fs::path scenario : std::span(argv, argc).subspan(1)) {
            const QTemporaryDir folder;
            fmt::print("{}, {:.1f} MB\n", scenario.filename().string(), double(fs::file_size(scenario)) / 1e6);
            timeLibrary({scenario, toPath(folder.path()), "lattice"});
            timeWindow(toPath(folder.path()));
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
}
