#include "app/session/Session.h"

#include "app/DataFolder.h"
#include "app/Demo.h"
#include "app/Lineage.h"
#include "app/PlanScenario.h"
#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/BatchRecord.h"
#include "app/batch/JobList.h"
#include "app/folder/RunSlot.h"
#include "app/folder/Sidecars.h"

#include <fmt/format.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

/// Whether `now` is a new attempt at the scenario of `before`.
bool supersedes(const Snapshot& now, const Snapshot& before)
{
    if (!before.run || before.run->scenarioPath != now.run->scenarioPath || before.run->path().empty())
        return false;
    if (before.run->solution && now.run->solution)
        return before.run->solution->fingerprint != now.run->solution->fingerprint;
    return before.stampOf(before.run->path()) != now.stampOf(now.run->path());
}

/// So that a difference between the two runs is not put down to the one weight that the user moved.
std::string differencesFromBatch(const fs::path& folder, const PlannerChoice& planner)
{
    std::vector<std::string> lines;
    errorOf([&] {
        const fs::path above = folder.parent_path();
        for (const PlannerRecord& record : readBatchRecord(isBatch(above) ? above : above.parent_path()).planners)
            if (isBatch(above) || plainName(record.name) == above.filename())
                lines = differencesOf(record, recordOf(planner));
    });
    return lines.empty() ? "" : fmt::format("; its settings differ ({})", fmt::join(lines, ", "));
}

/// The run's scenario or, if that was played in reactive traffic, the one in its folder that it was played from.
fs::path recordedScenarioOf(const Run& run)
{
    const std::vector<Lineage> lineage = lineageOf(*run.scenario);
    if (lineage.empty() || run.scenarioPath != playedPathOf(run.solutionPath))
        return run.scenarioPath;
    const auto parent = std::ranges::find(run.scenarioChoices, lineage.back().parent, [](const fs::path& path) {
        return sniffFile(path).value_or(FileHead{}).scenarioId;
    });
    return parent == run.scenarioChoices.end() ? run.scenarioPath : *parent;
}

/// Leaves a batch's files, and a guarded folder, as they are.
PlanResult planBeside(const Run& run, bool isGuarded, const PlannerChoice& planner, const Progress& progress)
{
    PlanRequest request{recordedScenarioOf(run), run.folder(), planner};
    std::string notice;
    if (isPresent(run.folder() / taskKeyName)) {
        request.stem = "rerun";
        notice = "the batch's own run is kept, and this one is not part of the batch" +
                 differencesFromBatch(run.folder(), planner);
    } else if (isGuarded) {
        const std::string& fingerprint = run.scenario->fingerprint;
        request.folder = dataFolder() / "reruns" /
                         (run.scenarioPath.stem().string() + '-' + fingerprint.substr(fingerprint.size() - 8));
        notice = oneLine("nothing is written beside a batch's inputs or the library's scenarios, so this run is in " +
                         request.folder.string());
    }
    PlanResult result = planScenario(request, progress);
    if (!notice.empty())
        result.notices.push_back(notice);
    return result;
}

} // namespace

Session::Session()
{
    m_workers.setMaxThreadCount(3); // Planning and a superseded reading leave one for the newest.
    m_grace.setSingleShot(true);
    m_grace.setInterval(graceTime);
    connect(&m_grace, &QTimer::timeout, this, [this] { setError(m_readError); });
    connect(&m_outputPace, &QTimer::timeout, this, &Session::passOutputOn);
    connect(&m_watcher, &FolderWatcher::stirred, this, &Session::followDisk);
}

Session::~Session()
{
    cancelPlanning();
    m_workers.clear();
    m_workers.waitForDone();
}

std::vector<std::string> Session::notices() const
{
    if (!m_shown.run)
        return {};
    std::vector<std::string> all = m_shown.run->notices;
    if (!m_plannedRun.empty() && solutionPathOf(m_shown.run->path()) == m_plannedRun)
        all.insert(all.begin(), m_planNotices.begin(), m_planNotices.end());
    return all;
}

void Session::open(const OpenRequest& what)
{
    m_gate([this, what] { turnTo(what); });
}

void Session::turnTo(const OpenRequest& what)
{
    cancelPlanning();
    request(what, Cause::User);
}

void Session::openDemo(std::string_view name)
{
    m_gate([this, name = std::string(name)] {
        cancelPlanning();
        read(Cause::User, [name, hasRun = bool(run())] {
            OpenRequest demo;
            const std::string error = errorOf([&] { demo.target = prepareDemo(name); });
            return error.empty() ? attempt(demo, hasRun) : Reading{.error = error};
        });
    });
}

void Session::showRun(const fs::path& file)
{
    if (m_shown.run)
        request(m_shown.requestFor(file), Cause::User);
}

void Session::plan(const PlanOrder& order)
{
    if (!m_shown.run)
        return;
    const bool continuesLast = order.continuesLast && (!m_nextOrder || m_nextOrder->continuesLast);
    if (m_planning || m_isReading) {
        m_nextOrder = order;
        m_nextOrder->continuesLast = continuesLast;
        emit planningChanged(true);
        return;
    }
    const Cause cause = order.continuesLast ? Cause::Tuning : Cause::Planning;
    const auto onAdvance = [this, reported = -1](double fraction) mutable {
        if (const int percent = int(100 * fraction); std::exchange(reported, percent) != percent)
            QMetaObject::invokeMethod(this, [this, percent] { emit planningAdvanced(percent); });
    };
    const auto onOutput = [this](std::string_view output) {
        constexpr std::size_t mostAtOnce = 8 << 10;
        const std::scoped_lock lock(m_outputGuard);
        m_output += output;
        if (m_output.size() > mostAtOnce)
            m_output.replace(0, m_output.size() - mostAtOnce, "\n[more is in the log]\n");
    };
    m_workers.start([this, cause, order, shown = m_shown.recorded, isGuarded = isGuarded(run()->folder()),
                     progress = Progress{onAdvance, m_planning.emplace().get_token(), onOutput}] {
        std::optional<PlanResult> result;
        const std::string error = errorOf([&] { result = planBeside(*shown, isGuarded, order.planner, progress); });
        QMetaObject::invokeMethod(this, [this, cause, result, error] { finishPlanning(cause, result, error); });
    });
    emit planningChanged(true);
    if (order.planner.outside) {
        m_outputPace.start(50);
        emit outputStarted(QString::fromStdString(order.planner.name));
    }
}

void Session::cancelPlanning()
{
    const bool wasWaiting = std::exchange(m_nextOrder, std::nullopt).has_value();
    if (m_planning)
        m_planning->request_stop();
    else if (wasWaiting)
        emit planningChanged(false);
}

void Session::setGuarded(const fs::path& folder, bool isGuarded)
{
    if (isGuarded)
        m_guarded.insert(folder);
    else
        m_guarded.erase(folder);
}

Session::Reading Session::attempt(const OpenRequest& request, bool hasRun)
{
    Reading reading;
    reading.error = errorOf([&] { reading.snapshot = takeSnapshot(request); });
    if (reading.snapshot)
        return reading;
    reading.unmet = request;
    // The scenario alone is better than an empty window. If it fails too, the first error says enough.
    if (!hasRun)
        errorOf([&] {
            reading.snapshot = takeSnapshot(
                {.target = request.target, .staysOnSolution = request.staysOnSolution, .scenarioOnly = true});
        });
    return reading;
}

Session::Reading Session::catchUp(const Snapshot& shown, const std::optional<OpenRequest>& unmet)
{
    Reading reading = unmet ? attempt(*unmet, bool(shown.run)) : Reading();
    if (reading.snapshot || !shown.run)
        return reading;
    const std::string error = errorOf([&] { reading.snapshot = retakeSnapshot(shown); });
    if (!reading.unmet)
        reading.error = error;
    else if (reading.snapshot && reading.snapshot->run->solution)
        return {reading.snapshot}; // A run that has just arrived outdates the request that failed.
    return reading;
}

void Session::request(const OpenRequest& request, Cause cause)
{
    read(cause, [request, hasRun = bool(run())] { return attempt(request, hasRun); });
}

void Session::followDisk()
{
    m_diskIsAhead = m_isReading;
    if (!m_isReading)
        read(Cause::Disk, [shown = m_shown, unmet = m_unmet] { return catchUp(shown, unmet); });
}

void Session::read(Cause cause, std::function<Reading()> work)
{
    m_isReading = true;
    m_workers.start([this, cause, work = std::move(work), ticket = ++m_newestTicket] {
        QMetaObject::invokeMethod(this, [this, cause, ticket, reading = work()] {
            if (ticket == m_newestTicket)
                finishReading(cause, reading);
        });
    });
}

void Session::finishReading(Cause cause, Reading reading)
{
    m_isReading = false;
    m_unmet = std::move(reading.unmet);
    std::shared_ptr<const Presentation> superseded;
    if (reading.snapshot && cause != Cause::User && (cause != Cause::Tuning || !m_gestureHasSuperseded) &&
        supersedes(*reading.snapshot, m_shown))
        superseded = m_shown.presentation;
    m_gestureHasSuperseded = superseded || (m_gestureHasSuperseded && cause != Cause::Planning);
    if (reading.snapshot)
        m_shown = *reading.snapshot;

    std::set<fs::path> folders = m_shown.folders();
    if (m_unmet)
        folders.insert(folderOf(m_unmet->target));
    m_watcher.watch(std::move(folders));

    // A look at the disk that finds nothing new leaves an error from planning, and a running grace time, as they are.
    const QString error = QString::fromStdString(reading.error);
    const bool isNews = std::exchange(m_readError, error) != error;
    if (cause != Cause::Disk || reading.snapshot || (isNews && error.isEmpty()))
        setError(error);
    else if (isNews)
        m_grace.start();

    if (m_diskIsAhead)
        followDisk();
    if (reading.snapshot && cause == Cause::User)
        emit requestMet();
    if (reading.snapshot)
        emit runChanged(superseded);
    startNextOrder();
}

void Session::finishPlanning(Cause cause, const std::optional<PlanResult>& result, const std::string& error)
{
    const bool isWanted = !m_planning->stop_requested();
    m_planning.reset();
    m_outputPace.stop();
    passOutputOn();
    if (isWanted && result) {
        m_plannedRun = solutionPathOf(result->path());
        m_planNotices = result->notices;
        if (result->report) // It shows its failure itself.
            std::erase_if(m_planNotices, [&](const std::string& line) {
                return !result->failure.empty() && line.ends_with(result->failure);
            });
        const bool isBeside = result->scenarioPath == m_shown.run->scenarioPath;
        request(isBeside ? m_shown.requestFor(result->path()) : OpenRequest{result->scenarioPath, result->path()},
                cause);
    } else if (isWanted) {
        setError(QString::fromStdString(error));
    }
    emit planningChanged(isPlanning());
    startNextOrder();
}

void Session::passOutputOn()
{
    std::unique_lock lock(m_outputGuard);
    const QString text = m_outputDecoder(std::exchange(m_output, {}));
    lock.unlock();
    if (!text.isEmpty())
        emit outputArrived(text);
}

/// Planning replaces the files, so it waits until they have been read.
void Session::startNextOrder()
{
    if (m_nextOrder && !m_planning && !m_isReading)
        plan(*std::exchange(m_nextOrder, std::nullopt));
}

void Session::setError(const QString& error)
{
    m_grace.stop();
    if (std::exchange(m_error, error) != error || !error.isEmpty())
        emit errorChanged(error);
    if (const bool isStale = !m_readError.isEmpty() && !m_unmet; std::exchange(m_isStale, isStale) != isStale)
        emit stalenessChanged();
}

} // namespace egoscope
