#include "app/batch/Batch.h"

#include "app/Parallel.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/Journal.h"
#include "app/batch/Merge.h"
#include "app/batch/StoredBatch.h"
#include "app/batch/Task.h"
#include "app/folder/RunSlot.h"
#include "app/runner/Attempt.h"
#include "model/io/Fingerprint.h"
#include "planner/Stopwatch.h"

#include <fmt/chrono.h>

#include <set>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

BatchRequest withTimeLimit(BatchRequest request)
{
    for (PlannerChoice& planner : request.planners)
        if (planner.outside && request.timeLimit > 0)
            planner.outside->timeLimit = request.timeLimit;
    return request;
}

BatchRecord recordOf(const BatchRequest& request)
{
    BatchRecord record{.version = thisProgram().version,
                       .started = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                       .command = request.command};
    std::set<std::string> names;
    for (const PlannerChoice& planner : request.planners) {
        if (!names.insert(plainName(planner.name)).second)
            throw InputError(
                {.problem = "the planner " + inQuotes(planner.name) + " is named twice", .remedy = "name it once"});
        record.planners.push_back(recordOf(planner));
        if (request.timeLimit > 0)
            record.planners.back().settings["time limit"] = fmt::format("{} s", request.timeLimit);
    }
    if (record.planners.empty())
        record.planners.push_back({std::string(judgedOnly)});
    return record;
}

/// A batch's rows in the order of its jobs, and for each job of its planners.
class ShardRun {
public:
    ShardRun(const BatchRequest& request, const JobList& jobs, std::string settings, const std::stop_token& stop,
             const BatchWatcher& watch)
        : m_request(request), m_jobs(jobs), m_settings(std::move(settings)), m_stop(stop), m_watch(watch),
          m_shard(request.shard.value_or(Shard())), m_width(std::max<std::size_t>(1, request.planners.size())),
          m_journal(request.folder, m_shard),
          m_places((jobs.size() + m_shard.count - m_shard.index) / m_shard.count * m_width), m_status{m_places.size()}
    {
    }

    BatchResult run()
    {
        if (m_watch)
            m_watch(m_status);
        bool goesOneAtATime = !m_request.planners.empty();
        for (std::size_t i = 0; i < m_request.planners.size(); ++i) {
            const std::optional<OutsidePlanner>& outside = m_request.planners[i].outside;
            goesOneAtATime &= outside && outside->contract == Contract::PlannerForge;
            if (outside && !outside->scenarioFolder.empty())
                runTogether(i);
        }
        inParallel(m_places.size(), goesOneAtATime ? 1 : m_request.jobs, [this](std::size_t row) {
            if (std::optional<Task> task = pendingTask(row))
                finish(row, std::move(*task).perform(m_stop));
        });
        return {m_status, writeShard()};
    }

private:
    Job jobOf(std::size_t row) const { return m_jobs[row / m_width * m_shard.count + m_shard.index - 1]; }

    /// None once the row is done, now or by an earlier run.
    std::optional<Task> pendingTask(std::size_t row)
    {
        if (m_stop.stop_requested())
            throw Cancelled();
        if (m_places[row])
            return std::nullopt;
        Task task(m_request, jobOf(row), m_request.planners.empty() ? nullptr : &m_request.planners[row % m_width],
                  m_settings);
        if (const std::optional<Journal::Place> place = m_journal.find(task.key()))
            if (const BatchRow earlier = m_journal.at(*place); task.isDoneBy(earlier)) {
                m_places[row] = place;
                count(earlier, true);
                return std::nullopt;
            }
        return task;
    }

    void finish(std::size_t row, const BatchRow& result)
    {
        m_places[row] = m_journal.add(result);
        count(result, false);
    }

    void count(const BatchRow& row, bool isKept)
    {
        const std::scoped_lock lock(m_counting);
        ++m_status.done;
        m_status.passed += row.hasPassed;
        m_status.kept += isKept;
        if (m_status.done == m_status.kept)
            m_working = Stopwatch();
        else
            m_status.secondsLeft = m_working.milliseconds() / 1000 * double(m_status.total - m_status.done) /
                                   double(m_status.done - m_status.kept);
        if (m_watch)
            m_watch(m_status);
    }

    /// With PlannerForge's `--batch`, a few at a time so that a kill loses little. What it leaves out is run alone
    /// later.
    void runTogether(std::size_t planner)
    {
        constexpr std::size_t mostAtOnce = 20;
        const OutsidePlanner& outside = *m_request.planners[planner].outside;
        for (std::size_t row = planner; row < m_places.size();) {
            std::vector<std::pair<std::size_t, Task>> tasks;
            std::vector<Errand> errands;
            std::set<fs::path> names;
            for (; row < m_places.size() && tasks.size() < mostAtOnce; row += m_width)
                if (std::optional<Task> task = pendingTask(row);
                    task && findsByName(outside, task->job().scenario) &&
                    names.insert(fs::path(task->job().scenario).stem()).second) {
                    errands.push_back({task->job().scenario, task->claimFolder() / "planner_solution.xml"});
                    tasks.emplace_back(row, std::move(*task));
                }
            if (tasks.size() < 2)
                return;
            std::vector<std::optional<Attempt>> attempts =
                attemptTogether(outside, errands, m_request.folder, {.stop = m_stop});
            for (std::size_t i = 0; i < tasks.size(); ++i)
                if (attempts[i])
                    finish(tasks[i].first, std::move(tasks[i].second).perform(m_stop, &*attempts[i]));
        }
    }

    std::vector<std::string> writeShard()
    {
        std::vector<std::size_t> keys;
        LongFile file(shardPathOf(m_request.folder, m_shard));
        file << lineOf({.key = fingerprintOf(m_settings + m_jobs.fingerprint()), .base = fs::current_path()});
        for (std::size_t row = 0; row < m_places.size(); ++row) {
            BatchRow result = m_journal.at(*m_places[row]);
            nameInputs(jobOf(row), result);
            file << lineOf(result);
            keys.push_back(std::hash<std::string>()(result.key));
        }
        // An unsharded run is about to replace every shard.
        const std::vector<fs::path> replaced = m_request.shard ? std::vector{journalPathOf(m_request.folder, m_shard),
                                                                             shardPathOf(m_request.folder, m_shard)}
                                                               : shardFilesOf(m_request.folder);
        std::vector<std::string> notices = keepEarlier(m_request.folder, replaced, std::move(keys));
        file.finish();
        m_journal.remove();
        return notices;
    }

    const BatchRequest& m_request;
    const JobList& m_jobs;
    std::string m_settings;
    const std::stop_token& m_stop;
    const BatchWatcher& m_watch;
    Shard m_shard;
    std::size_t m_width; ///< Rows a job.
    Journal m_journal;
    std::vector<std::optional<Journal::Place>> m_places;

    std::mutex m_counting;
    BatchStatus m_status;
    Stopwatch m_working;
};

} // namespace

std::string BatchStatus::text() const
{
    return fmt::format("{} of {}, {} passed{}", done, total, passed,
                       secondsLeft && done < total ? ", " + describeTimeLeft(*secondsLeft) : "");
}

std::string describeTimeLeft(double seconds)
{
    const auto [amount, unit] = seconds < 100    ? std::pair(seconds, "s")
                                : seconds < 6000 ? std::pair(seconds / 60, "min")
                                                 : std::pair(seconds / 3600, "h");
    return fmt::format("{:.0f} {} left", std::ceil(amount), unit);
}

std::size_t prepareBatch(const BatchRequest& request)
{
    const BatchRecord record = recordOf(withTimeLimit(request));
    const JobList jobs(request);
    claimBatchFolder(request.folder, record);
    return jobs.size();
}

BatchResult runBatch(const BatchRequest& request, const std::stop_token& stop, const BatchWatcher& watch)
{
    const BatchRequest limited = withTimeLimit(request);
    const BatchRecord record = recordOf(limited);
    const JobList jobs(request);
    claimBatchFolder(request.folder, record);

    BatchResult result = ShardRun(limited, jobs, record.fingerprint(), stop, watch).run();
    result.notices.insert(result.notices.begin(), jobs.notices().begin(), jobs.notices().end());
    if (result.status.kept > 0)
        result.notices.push_back(oneLine(fmt::format(
            "{} of the {} results were in {} already, and are kept; to run them again, choose another folder",
            result.status.kept, result.status.total, request.folder.string())));
    if (!request.shard) {
        std::ranges::copy(joinShards(request.folder, 1), std::back_inserter(result.notices));
        fs::remove_all(request.folder / batchShardsName);
    }
    return result;
}

} // namespace egoscope
