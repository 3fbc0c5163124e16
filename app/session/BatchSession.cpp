#include "app/session/BatchSession.h"

#include "app/ErrorOf.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/Journal.h"
#include "app/session/BatchView.h"

#include <fmt/core.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

fs::path batchFolderOf(const fs::path& target)
{
    const std::optional<fs::path> folder = batchOf(target);
    if (!folder)
        throw InputError(
            {target, 0, "is not a batch", fmt::format("choose a folder that has a {} in it", batchRecordName)});
    return fs::canonical(*folder);
}

std::string stampOf(const fs::path& batch)
{
    std::vector<fs::path> files = shardFilesOf(batch);
    files.insert(files.end(), {batch / batchRecordName, batch / batchRowsName});
    std::string stamp;
    for (std::error_code ignored; const fs::path& file : files)
        stamp += fmt::format("{} {} {}\n", file.filename().string(), fs::file_size(file, ignored),
                             fs::last_write_time(file, ignored).time_since_epoch().count());
    return stamp;
}

} // namespace

BatchSession::BatchSession()
{
    m_workers.setMaxThreadCount(2); // A superseded reading leaves one for the newest.
    m_pace.setSingleShot(true);
    m_pace.setInterval(std::chrono::seconds(1));
    connect(&m_pace, &QTimer::timeout, this, &BatchSession::refresh);
}

BatchSession::~BatchSession()
{
    m_workers.clear();
    m_workers.waitForDone();
}

bool BatchSession::isUnfinished() const
{
    return m_shown.view && !m_shown.view->batch->isFinished;
}

void BatchSession::open(const fs::path& target)
{
    read({target}, false);
}

void BatchSession::compareWith(const fs::path& baseline, const std::vector<std::string>& planners)
{
    read({m_shown.query.folder, baseline, planners}, false);
}

void BatchSession::swapSides()
{
    if (const std::optional<Comparison>& sides = m_shown.view->comparison)
        read({m_shown.query.baseline, m_shown.query.folder, {sides->after.record().name, sides->before.record().name}},
             false);
}

void BatchSession::stopComparing()
{
    open(m_shown.query.folder);
}

void BatchSession::refresh()
{
    m_isRefreshDue = m_isReading;
    if (m_shown.view && !m_isReading)
        read(m_shown.query, true);
}

/// A batch whose files are as they were is not read again.
BatchSession::Reading BatchSession::attempt(Query query, const Reading& shown, bool isReload)
{
    Reading reading;
    const auto batchAt = [&](fs::path& folder) -> BatchView::Batch {
        folder = batchFolderOf(folder);
        const std::string& stamp = reading.stamps[folder] = stampOf(folder);
        if (shown.stamps.contains(folder) && shown.stamps.at(folder) == stamp)
            return folder == shown.query.folder ? shown.view->batch : shown.view->baseline;
        return std::make_shared<const StoredBatch>(readBatch(folder));
    };
    const BatchView::Batch batch = batchAt(query.folder);
    BatchView::Batch baseline;
    if (!query.baseline.empty()) {
        query.baseline = batchFolderOf(query.baseline);
        baseline = query.baseline == query.folder ? batch : batchAt(query.baseline);
        if (baseline == batch && batch->record.planners.size() < 2)
            throw InputError({query.baseline, 0, "is the batch that is open", "choose another to compare it with"});
    }
    if (isReload && reading.stamps == shown.stamps)
        return shown;

    // Freeing many rows would stall the window, so the last owner leaves that to another thread.
    reading.view =
        std::shared_ptr<const BatchView>(new BatchView(batch, baseline, query.planners), [](const BatchView* unused) {
            QThreadPool::globalInstance()->start([unused] { delete unused; });
        });

    reading.query = std::move(query);
    return reading;
}

void BatchSession::read(const Query& query, bool isReload)
{
    m_isReading = true;
    m_workers.start([this, query, isReload, shown = m_shown, ticket = ++m_newestTicket] {
        Reading reading;
        const auto work = [&] { reading = attempt(query, shown, isReload); };
        // A batch that is just ending may take its journal away between the listing and the reading.
        const std::string error = errorOf(work).empty() ? "" : errorOf(work);
        QMetaObject::invokeMethod(this, [this, reading, error, isReload, ticket] {
            if (ticket == m_newestTicket)
                finishReading(reading, QString::fromStdString(error), isReload);
        });
    });
}

void BatchSession::finishReading(const Reading& reading, const QString& error, bool isReload)
{
    m_isReading = false;
    m_pace.start();

    // A folder that is being replaced gets a second of grace.
    constexpr int tooMany = 2;
    const int failedBefore = std::exchange(m_failedRefreshes, isReload && !reading.view ? m_failedRefreshes + 1 : 0);
    if (!isReload || m_failedRefreshes == tooMany || (reading.view && failedBefore >= tooMany))
        emit errorChanged(error);
    if (reading.view && reading.view != m_shown.view) {
        m_shown = reading;
        emit viewChanged(isReload);
    }
    if (m_isRefreshDue)
        refresh();
}

} // namespace egoscope
