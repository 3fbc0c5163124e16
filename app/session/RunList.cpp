#include "app/session/RunList.h"

#include "app/folder/Sidecars.h"
#include "checker/Checker.h"
#include "model/io/SolutionReader.h"
#include "model/io/TraceReader.h"

#include <fmt/format.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

RunEntry withVerdict(RunEntry entry, const std::optional<Verdict>& verdict, const std::optional<Report>& report)
{
    entry.badge = verdict ? verdict->badge() : "trace";
    entry.remark = "no solution to judge";
    if (report && (!verdict || report->ending != Ending::Finished)) {
        entry.badge = report->outcome();
        entry.remark = report->failure.empty() && report->claim ? report->claim->text() : report->failure;
    } else if (verdict) {
        entry.status = verdict->hasFailure() ? Status::Fail : Status::Pass;
        entry.remark = fmt::to_string(fmt::join(verdict->namesOf(Status::Fail), ", "));
    }
    return entry;
}

/// The only clue to the scenario of a trace that names none.
bool startsOnMap(const Trace& trace, const Run& shown)
{
    return shown.scenarioChoices.size() <= 1 ||
           std::ranges::any_of(shown.scenario->lanelets, [&trace](const Lanelet& lanelet) {
               return contains(lanelet.polygon(), trace.tracks.front().driven.front().pose.position);
           });
}

/// None for a trace of another scenario.
std::optional<RunEntry> judged(RunEntry entry, const Run& shown)
{
    const Scenario& scenario = *shown.scenario;
    std::optional<Verdict> verdict;
    std::optional<Report> report;
    errorOf([&] { report = readReport(readFile(reportPathOf(solutionPathOf(entry.path)))); });
    bool belongs = true;
    entry.remark = errorOf([&] {
        if (entry.stamp.isSolution)
            verdict = judge(scenario, readSolution(readFile(entry.path)));
        if (report && !report->describes(scenario.fingerprint, verdict ? verdict->solutionFingerprint : ""))
            report.reset();
        if (verdict || isReportPath(entry.path))
            return;
        const Trace trace = readTrace(readFile(entry.path));
        belongs = trace.scenarioFingerprint.empty()
                      ? shown.mayBeFor(trace.scenarioId) && (!trace.scenarioId.empty() || startsOnMap(trace, shown))
                      : trace.scenarioFingerprint == scenario.fingerprint;
    });
    if (entry.remark.empty())
        return belongs ? std::optional(withVerdict(std::move(entry), verdict, report)) : std::nullopt;
    entry.badge = "unreadable";
    return entry;
}

} // namespace

RunList::RunList(const Session& session) : m_session(session)
{
    m_worker.setMaxThreadCount(1);
    connect(&session, &Session::runChanged, this, &RunList::follow);
}

RunList::~RunList()
{
    m_surveying.request_stop();
    m_worker.waitForDone();
}

void RunList::showPrevious(bool isShown)
{
    m_compared = fs::path();
    m_other = m_previous;
    m_isChosen = false;
    m_showsPrevious = isShown;
    survey();
    emit changed();
}

void RunList::compareWith(std::optional<fs::path> path)
{
    m_showsPrevious = false;
    m_compared = std::move(path);
    m_isChosen = m_compared && !m_compared->empty();
    m_other = m_compared == fs::path() ? m_previous : nullptr;
    survey();
    emit changed();
}

void RunList::compareWithGuest(const fs::path& solution, const std::string& label)
{
    m_guest = {.path = solution, .stamp = {.isSolution = true}, .label = label};
    std::erase_if(m_entries, [](const RunEntry& entry) { return !entry.label.empty(); });
    listEntries();
    compareWith(solution);
}

void RunList::follow(const std::shared_ptr<const Presentation>& superseded)
{
    m_showsPrevious = false;
    const Snapshot before = std::exchange(m_shown, m_session.snapshot());
    const Run& run = *m_shown.run;
    const bool isSameFile = before.run && before.run->scenarioPath == run.scenarioPath;
    const bool isUnedited = isSameFile && before.run->scenario->fingerprint == run.scenario->fingerprint;
    if (!isUnedited) {
        m_entries.clear();
        m_foreign.clear();
    }

    if (!isSameFile || before.run->scenario->dt != run.scenario->dt || before.run->scenario->id != run.scenario->id) {
        m_previous = m_other = nullptr;
        m_guest = {};
        m_compared.reset();
        m_isChosen = false;
    } else if (m_compared == run.path() && m_other && before.stampOf(run.path()) != m_shown.stampOf(run.path())) {
        m_previous = m_other; // The compared run's file has been replaced.
        m_compared = fs::path();
        m_isChosen = false;
    } else if ((superseded && !m_isChosen) || (m_compared == run.path() && !run.path().empty())) {
        // The run that was shown becomes the other one: by its file, if that is still as it was.
        const fs::path& path = before.run->path();
        const bool isOnDisk =
            path != run.path() && m_shown.files.contains(path) && before.stampOf(path) == m_shown.stampOf(path);
        m_other = before.presentation;
        m_compared = isOnDisk ? path : fs::path();
        m_isChosen = m_isChosen && isOnDisk;
        if (!isOnDisk)
            m_previous = m_other;
    } else {
        if (superseded)
            m_previous = superseded;
        if (m_compared && !m_compared->empty() &&
            (!isUnedited || before.stampOf(*m_compared) != m_shown.stampOf(*m_compared)))
            m_other = nullptr;
    }
    listEntries();
    survey();
    emit changed();
}

void RunList::listEntries()
{
    const Run& run = *m_shown.run;
    std::map<fs::path, RunEntry> known;
    for (RunEntry& entry : std::exchange(m_entries, {}))
        known.emplace(entry.path, entry);

    std::vector<fs::path> paths = run.solutionChoices;
    for (const std::vector<fs::path>* others : {&run.traceChoices, &run.reportChoices})
        std::ranges::copy(*others, std::back_inserter(paths));
    for (const fs::path& path : {run.path(), m_guest.path})
        if (!path.empty() && std::ranges::count(paths, path) == 0)
            paths.push_back(path);
    for (const fs::path& path : paths) {
        const RunEntry unread = path == m_guest.path ? m_guest : RunEntry{path, m_shown.stampOf(path)};
        if (path == run.path())
            m_entries.push_back(withVerdict(unread, run.verdict, run.report));
        else if (!m_foreign.contains(path) || m_foreign[path] != unread.stamp)
            m_entries.push_back(known.contains(path) && known[path].stamp == unread.stamp ? known[path] : unread);
    }
    if (m_previous)
        m_entries.push_back(withVerdict({}, m_previous->replay.run().verdict, m_previous->replay.run().report));
    if (m_compared && std::ranges::count(m_entries, *m_compared, &RunEntry::path) == 0) {
        m_compared.reset();
        m_other = nullptr;
        m_isChosen = false;
    }
}

/// Reads the compared run and then judges each entry that needs it, on another thread.
void RunList::survey()
{
    std::exchange(m_surveying, {}).request_stop();
    const std::stop_token stop = m_surveying.get_token();
    if (m_compared && !m_other)
        m_worker.start([this, stop, request = m_shown.requestFor(*m_compared)] {
            Snapshot snapshot;
            const std::string error = errorOf([&] { snapshot = takeSnapshot(request); });
            publish(stop, [this, snapshot, error] { takeOther(snapshot, error); });
        });

    std::vector<RunEntry> unread;
    std::ranges::copy_if(m_entries, std::back_inserter(unread),
                         [](const RunEntry& entry) { return entry.badge.empty(); });
    m_worker.start([this, stop, unread, shown = m_shown.run] {
        // Results go in batches, since each makes the list be laid out again.
        for (auto next = unread.begin(); next != unread.end() && !stop.stop_requested();) {
            Judged batch;
            for (const QDeadlineTimer due(100); next != unread.end() && !due.hasExpired(); ++next)
                batch[next->path] = judged(*next, *shown);
            publish(stop, [this, batch] { takeJudged(batch); });
        }
    });
}

/// From the worker. A survey that has been superseded changes nothing.
void RunList::publish(const std::stop_token& stop, const std::function<void()>& change)
{
    QMetaObject::invokeMethod(this, [this, stop, change] {
        if (stop.stop_requested())
            return;
        change();
        emit changed();
    });
}

void RunList::takeOther(const Snapshot& snapshot, const std::string& error)
{
    if (snapshot.run && !snapshot.run->path().empty()) {
        m_other = snapshot.presentation;
        return;
    }
    for (RunEntry& entry : m_entries)
        if (entry.path == m_compared)
            entry = {entry.path,
                     entry.stamp,
                     "unreadable",
                     std::nullopt,
                     error.empty() && !snapshot.run->notices.empty() ? snapshot.run->notices.back() : error,
                     entry.label};
    m_compared.reset();
    m_isChosen = false;
}

void RunList::takeJudged(const Judged& batch)
{
    for (RunEntry& entry : m_entries)
        if (const auto found = batch.find(entry.path); found != batch.end() && found->second)
            entry = *found->second;
        else if (found != batch.end())
            m_foreign[entry.path] = entry.stamp;
    listEntries();
}

} // namespace egoscope
