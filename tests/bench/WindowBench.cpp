// Times the window at 1920×1080, drawn in software. `frames SCENARIO...` plans each with lattice, and opens, reruns,
// plays and scrubs it. `start`, `trace`, `reloads` and `edit` each take one SCENARIO. `dashboard BATCH` repeats the
// rows of a finished batch until there are 30,000. `library FOLDER` links its scenarios until there are 10,000.
#include "app/PlanScenario.h"
#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/RowFile.h"
#include "app/session/BatchView.h"
#include "model/io/SolutionReader.h"
#include "model/io/TraceReader.h"
#include "model/io/TraceWriter.h"
#include "tests/bench/Timing.h"
#include "ui/MainWindow.h"
#include "ui/map/MapView.h"

#include <QAction>
#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QLoggingCategory>
#include <QMouseEvent>
#include <QProcess>
#include <QScrollBar>
#include <QTableView>
#include <QTemporaryDir>
#include <QThread>

#include <fmt/core.h>

#include <fstream>
#include <random>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

namespace {

/// `VmRSS` is the memory in use, and `VmHWM` its peak.
double megabytesOf(std::string_view field)
{
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);)
        if (line.starts_with(field))
            return std::stod(line.substr(field.size() + 1)) * 1024 / 1e6;
    return 0;
}

PlanResult planInto(const QTemporaryDir& folder, const fs::path& scenario, int candidates)
{
    return planScenario(
        {.scenario = scenario, .folder = toPath(folder.path()), .planner = {"lattice", {.candidates = candidates}}});
}

class TimedWindow {
public:
    TimedWindow()
    {
        m_window.resize(1920, 1080);
        m_window.show();
    }

    [[nodiscard]] const Commands& commands() const { return m_window.commands(); }

    [[nodiscard]] MainWindow& window() { return m_window; }

    /// Of the GUI thread, in one action or one turn of its event loop.
    [[nodiscard]] double longestStall() const { return m_longestStall; }
    [[nodiscard]] double takeLongestStall() { return std::exchange(m_longestStall, 0); }

    /// From an action until the run that it leads to has been painted.
    double timeUntilRun(const std::function<void()>& action)
    {
        const std::weak_ptr<const Run> before = m_window.bench().session.run();
        return timeUntil(action, [&] { return m_window.bench().session.run() != before.lock(); });
    }

    /// The same for a batch.
    double timeUntilBatch(const std::function<void()>& action)
    {
        const std::weak_ptr<const BatchView> before = m_window.bench().batches.view();
        return timeUntil(action, [&] { return m_window.bench().batches.view() != before.lock(); });
    }

    double timeUntil(const std::function<void()>& action, const std::function<bool()>& isDone = [] { return true; })
    {
        return millisecondsOf([&] {
            turn(action);
            while (!isDone()) {
                QThread::usleep(200);
                turn();
            }
            turn();
            turn();
        });
    }

    double timeToOpen(const fs::path& folder)
    {
        const double time = timeUntilRun([&] { m_window.bench().session.open(folder); });
        if (m_window.findChild<MapView*>()->visibleRegion().isEmpty())
            throw std::runtime_error("the map is not shown");
        return time;
    }

    /// The 95th percentile of a move of the playhead and the painting of the whole window.
    double frameTime(bool isScrubbing)
    {
        constexpr int frames = 300;
        PlaybackClock& clock = m_window.bench().clock;
        const int count = clock.steps().last - clock.steps().first + 1;
        std::mt19937 random(1);
        return quantileOf(0.95, frames, [&] {
            const int stride = isScrubbing ? 1 + int(random() % std::max(1, count - 1)) : 1;
            turn([&] { clock.seek(clock.steps().first + (clock.step() - clock.steps().first + stride) % count); });
            turn();
        });
    }

    void turn(const std::function<void()>& action = [] {})
    {
        m_longestStall = std::max({m_longestStall, millisecondsOf(action), millisecondsOf([] {
                                       QApplication::processEvents();
                                       QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
                                   })});
    }

private:
    MainWindow m_window;
    double m_longestStall = 0;
};

/// With the previous run overlaid, and a vehicle in the inspector.
void timeFrames(const fs::path& scenario)
{
    const QTemporaryDir folder;
    std::ignore = planScenario({scenario, toPath(folder.path()), {"idm"}});
    TimedWindow window;
    QApplication::processEvents();
    const double opening = window.timeToOpen(toPath(folder.path()));
    const double rerun = window.timeUntilRun([&] { window.commands().run->trigger(); });
    fmt::print("{}: open {:.0f} ms, rerun {:.0f} ms; frames playing/scrubbing:", scenario.stem().string(), opening,
               rerun);
    window.commands().nextRoadUser->trigger();
    const auto timeView = [&window](const char* name, QAction* command) {
        if (command)
            command->trigger();
        const double playing = window.frameTime(false);
        fmt::print(" {} {:.1f}/{:.1f},", name, playing, window.frameTime(true));
    };
    timeView("following", nullptr);
    timeView("heading up", window.commands().headingUp);
    timeView("whole map", window.commands().fitMap);
    fmt::print(" longest stall {:.0f} ms\n", window.longestStall());
}

/// Drags the vehicle that gets furthest along its own path, and then removes, undoes and saves.
void timeEditing(const fs::path& scenario)
{
    const QTemporaryDir folder;
    TimedWindow timed;
    QApplication::processEvents();
    timed.timeToOpen(scenario);
    Workbench& bench = timed.window().bench();
    MapView& map = *timed.window().findChild<MapView*>();
    timed.timeUntil([&] { timed.commands().editMode->trigger(); });
    timed.timeUntil([&] { timed.commands().fitMap->trigger(); });
    std::ignore = timed.takeLongestStall();

    const Obstacle vehicle = std::ranges::max(bench.edits.original()->obstacles, {}, [&](const Obstacle& obstacle) {
        return obstacle.stateAt(bench.clock.step())
                   ? distance(obstacle.states.front().pose.position, obstacle.states.back().pose.position)
                   : 0;
    });
    const auto mouse = [&](QEvent::Type type, std::size_t state) {
        const QPointF position = map.projection()(vehicle.states[state % vehicle.states.size()].pose.position);
        QMouseEvent event(type, position, position, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
        QApplication::sendEvent(&map, &event);
    };
    const auto isIdle = [&bench] { return !bench.edits.isBusy(); };
    constexpr int moves = 100;
    std::size_t state = 0;
    mouse(QEvent::MouseButtonPress, state);
    const double frame = quantileOf(0.95, moves, [&] { timed.timeUntil([&] { mouse(QEvent::MouseMove, ++state); }); });
    timed.timeUntil([] {}, isIdle);
    const double preview =
        quantileOf(0.95, moves, [&] { timed.timeUntil([&] { mouse(QEvent::MouseMove, --state + 10); }, isIdle); });
    const double drop = timed.timeUntil([&] { mouse(QEvent::MouseButtonRelease, state + 10); }, isIdle);
    const char* outcome = bench.edits.draft() ? "made" : "refused";
    const double removal = timed.timeUntil([&] { timed.commands().removeSelected->trigger(); }, isIdle);
    if (!bench.edits.draft())
        throw std::runtime_error("nothing was edited");
    const double undo = timed.timeUntil([&] { timed.commands().undo->trigger(); });
    timed.timeUntil([&] { timed.commands().redo->trigger(); });
    const double saving = timed.timeUntil([&] { bench.edits.save(toPath(folder.filePath("variant.xml"))); },
                                          [&] { return !bench.edits.draft(); });
    fmt::print("{}: frames of a drag {:.1f} ms, its preview {:.0f} ms, drop ({}) {:.0f} ms, remove {:.0f} ms, undo "
               "{:.0f} ms, save and open {:.0f} ms, longest stall {:.0f} ms\n",
               scenario.stem().string(), frame, preview, outcome, drop, removal, undo, saving, timed.longestStall());
}

/// Starts this program again to open a folder. Returns the time until it has painted the run, and what it reports.
std::pair<double, std::string> openInChild(const QTemporaryDir& folder)
{
    QProcess child;
    const double time = millisecondsOf([&] {
        child.start(QApplication::applicationFilePath(), {"open", folder.path()});
        if (!child.waitForReadyRead())
            throw std::runtime_error(child.readAllStandardError().toStdString());
    });
    child.waitForFinished();
    return {time, child.readAllStandardOutput().trimmed().toStdString()};
}

void timeStart(const fs::path& scenario)
{
    const QTemporaryDir folder;
    std::ignore = planInto(folder, scenario, 0);
    std::vector<double> times(15);
    std::ranges::generate(times, [&folder] { return openInChild(folder).first; });
    std::ranges::sort(times);
    fmt::print("from the start of the process to the first frame of the run: median {:.0f} ms, at most {:.0f} ms\n",
               times[times.size() / 2], times.back());
}

/// Repeats the candidates of each cycle until the trace has 50 MB.
void timeLargeTrace(const fs::path& scenario)
{
    const QTemporaryDir folder;
    const PlanResult run = planInto(folder, scenario, 20);
    Trace trace = readTrace(readFile(run.tracePath));
    const auto copies = std::size_t(std::ceil(50e6 / double(fs::file_size(run.tracePath)) * 1.06));
    for (TracePlan& plan : trace.tracks.front().plans)
        for (std::size_t count = plan.candidates.size(), i = count; i < copies * count; ++i)
            plan.candidates.push_back(plan.candidates[i % count]);
    writeFile(
        {run.tracePath, writeTrace(trace, readSolution(readFile(run.solutionPath)), openRun({scenario}).scenario->dt)});
    const auto [time, report] = openInChild(folder);
    fmt::print("a trace of {:.0f} MB: {:.0f} ms from the start of the process; {}\n",
               double(fs::file_size(run.tracePath)) / 1e6, time, report);
}

void reportOpening(const fs::path& folder)
{
    TimedWindow window;
    window.timeToOpen(folder);
    fmt::print("peak memory {:.0f} MB, ", megabytesOf("VmHWM"));
    std::fflush(stdout);
    if (const auto size = fs::file_size(folder / "planner_solution.planning-trace.json"); size > 10'000'000) {
        window.commands().panels.back()->trigger();
        fmt::print("frames with the table of candidates {:.1f} ms, ", window.frameTime(false));
    }
    fmt::print("longest stall {:.0f} ms\n", window.longestStall());
}

/// Another program writes two runs in turn.
void watchMemory(const fs::path& scenario)
{
    const QTemporaryDir folder;
    std::vector<std::vector<FileContent>> runs;
    for (const char* planner : {"idm", "lattice"}) {
        const PlanResult run = planScenario(
            {.scenario = scenario, .folder = toPath(folder.path()), .planner = {planner, {.candidates = 12}}});
        runs.push_back({readFile(run.tracePath), readFile(run.verdictPath), readFile(run.solutionPath)});
    }
    TimedWindow window;
    window.timeToOpen(toPath(folder.path()));
    for (int reload = 1; reload <= 1000; ++reload) {
        writeFiles(runs[1 - reload % 2]);
        window.timeUntilRun([] {});
        if (reload % 100 == 0)
            fmt::print("after {} reloads: {:.1f} MB, longest stall {:.0f} ms\n", reload, megabytesOf("VmRSS"),
                       window.longestStall());
    }
}

/// Each row stands for a scenario of its own. Every `flipped`th has the opposite result.
void writeLargeBatch(const StoredBatch& source, const fs::path& folder, std::size_t flipped)
{
    constexpr std::size_t rows = 30'000;
    BatchRecord record = source.record;
    record.planners.resize(1);
    writeFile({folder / batchRecordName, writeBatchRecord(record)});
    LongFile file(folder / batchRowsName);
    for (std::size_t i = 0; i < rows; ++i) {
        BatchRow row = source.rows.at(i % std::max<std::size_t>(1, source.rows.size()));
        row.planner = record.planners.front().name;
        row.scenario += fmt::format(".{}.xml", i);
        row.scenarioFingerprint += std::to_string(i);
        row.hasPassed ^= i % flipped == 0;
        file << lineOf(row);
    }
    file.finish();
}

void timeDashboard(const fs::path& batch)
{
    const QTemporaryDir folder;
    const fs::path before = toPath(folder.filePath("before"));
    const fs::path after = toPath(folder.filePath("after"));
    writeLargeBatch(readBatch(batch), before, 100);
    writeLargeBatch(readBatch(batch), after, 70);

    TimedWindow timed;
    MainWindow& window = timed.window();
    QApplication::processEvents();
    const double opening = timed.timeUntilBatch([&] { window.bench().open(after); });
    auto* table = window.findChild<QTableView*>("rows");
    if (!table || table->visibleRegion().isEmpty())
        throw std::runtime_error("the table is not shown");
    const int rows = table->model()->rowCount();

    double sorting = 0;
    for (int column = table->model()->columnCount() - 1; column >= 0; --column)
        sorting = std::max(sorting, timed.timeUntil([&] {
            table->horizontalHeader()->setSortIndicator(column, Qt::DescendingOrder);
        }));
    double filtering = 0;
    for (const QChar letter : QString("deu collision"))
        filtering = std::max(filtering, timed.timeUntil([&] {
            QKeyEvent key(QEvent::KeyPress, 0, {}, letter);
            QApplication::sendEvent(window.findChild<QLineEdit*>("filter"), &key);
        }));
    const int found = table->model()->rowCount();
    const double comparing = timed.timeUntilBatch([&] { window.bench().batches.compareWith(before); });
    fmt::print(
        "{} rows: open {:.0f} ms, slowest sort {:.0f} ms, slowest key of a filter that leaves {} rows {:.0f} ms, "
        "compare {:.0f} ms, longest stall {:.0f} ms, peak memory {:.0f} MB\n",
        rows, opening, sorting, found, filtering, comparing, timed.longestStall(), megabytesOf("VmHWM"));
}

/// All in one folder, which is the worst case for opening one of them.
void linkLargeLibrary(const fs::path& source, const fs::path& folder)
{
    constexpr std::size_t count = 10'000;
    const Index index = indexFolder(fs::absolute(source));
    fs::create_directory(folder);
    for (std::size_t i = 0; i < count; ++i)
        fs::create_symlink(index.scenarios.at(i % std::max<std::size_t>(1, index.scenarios.size())).file(),
                           folder / fmt::format("{:05}.xml", i));
}

void timeLibrary(const fs::path& source)
{
    const QTemporaryDir folder;
    qputenv("XDG_CACHE_HOME", folder.path().toUtf8());
    const fs::path scenarios = toPath(folder.filePath("scenarios"));
    linkLargeLibrary(source, scenarios);

    TimedWindow timed;
    MainWindow& window = timed.window();
    LibrarySession& library = window.bench().library;
    QApplication::processEvents();
    int searches = 0;
    QObject::connect(&library, &LibrarySession::searched, [&searches] { ++searches; });
    const auto timeUntilSearch = [&](const std::function<void()>& action) {
        return timed.timeUntil(action, [&searches, before = searches] { return searches > before; });
    };
    const auto report = [&timed](const std::string& what, double time) {
        fmt::print("{}: {:.1f} ms, longest stall {:.0f} ms\n", what, time, timed.takeLongestStall());
    };

    library.addFolder(scenarios);
    report("first indexing", timeUntilSearch([&] { timed.commands().library->trigger(); }));
    auto* list = window.findChild<QListView*>("matches");
    QScrollBar* bar = list->verticalScrollBar();
    report(
        fmt::format("a frame of scrolling through {} rows, 95th percentile", list->model()->rowCount()),
        quantileOf(0.95, 500, [&] { timed.timeUntil([bar] { bar->setValue(bar->value() + bar->pageStep() / 3); }); }));
    double typing = 0;
    for (const QChar letter : QString("urban intersection in Germany with at least five vehicles"))
        typing = std::max(typing, timeUntilSearch([&] {
                              QKeyEvent key(QEvent::KeyPress, 0, {}, letter);
                              QApplication::sendEvent(window.findChild<QLineEdit*>("query"), &key);
                          }));
    report(fmt::format("slowest key of a query that leaves {} rows", list->model()->rowCount()), typing);
    report("more like this", timeUntilSearch([&] { library.find({.like = scenarios / "00000.xml"}); }));
    for (const char* name : {"00001.xml", "00002.xml"}) {
        const double opening = timed.timeUntilRun([&] { window.bench().openFound(scenarios / name); });
        timed.timeUntil([] {}, [settled = QDeadlineTimer(3000)] { return settled.hasExpired(); });
        report(fmt::format("open {}", name), opening);
    }
    fmt::print("peak memory {:.0f} MB\n", megabytesOf("VmHWM"));
}

} // namespace

int main(int argc, char** argv)
{
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    const QTemporaryDir preferences;
    qputenv("XDG_CONFIG_HOME", preferences.path().toUtf8());
    if (qEnvironmentVariableIsEmpty("DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    QLoggingCategory::setFilterRules("*.warning=false");
    const QApplication application(argc, argv);
    const std::map<std::string, void (*)(const fs::path&)> modes{
        {"frames", timeFrames},       {"start", timeStart},     {"trace", timeLargeTrace}, {"reloads", watchMemory},
        {"dashboard", timeDashboard}, {"library", timeLibrary}, {"edit", timeEditing},     {"open", reportOpening}};
    try {
        if (argc < 3 || !modes.contains(argv[1]))
            throw std::runtime_error(
                "usage: egoscope-window-bench frames|start|trace|reloads|edit SCENARIO..., dashboard "
                "BATCH, or library FOLDER");
        for (const char* path : std::span(argv, argc).subspan(2))
            modes.at(argv[1])(path);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
}
