#include "app/session/LibrarySession.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"

#include <QElapsedTimer>

namespace egoscope {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace {

/// The disk is looked at again and again, as a tree may have more files than can be watched, or be on another machine.
/// The pause keeps that to a small share of one core.
std::chrono::milliseconds pauseAfter(std::chrono::milliseconds look)
{
    return std::clamp(50 * look, 1000ms, 30000ms);
}

} // namespace

LibrarySession::LibrarySession()
{
    m_indexer.setMaxThreadCount(1);
    m_searcher.setMaxThreadCount(1);
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &LibrarySession::lookAtDisk);
}

LibrarySession::~LibrarySession()
{
    m_looking.request_stop();
    m_searcher.clear();
    m_indexer.waitForDone();
    m_searcher.waitForDone();
}

void LibrarySession::addFolder(const fs::path& folder)
{
    if (std::ranges::count(m_folders, folder) == 0) {
        m_folders.push_back(folder);
        emit foldersChanged();
    }
    lookAtDisk();
}

void LibrarySession::removeFolder(const fs::path& folder)
{
    if (std::erase(m_folders, folder) > 0)
        emit foldersChanged();
    lookAtDisk();
}

void LibrarySession::setInUse(bool isInUse)
{
    if (std::exchange(m_isInUse, isInUse) != isInUse)
        lookAtDisk();
}

void LibrarySession::find(const FindRequest& request)
{
    m_request = request;
    search();
}

void LibrarySession::listMatches()
{
    if (!m_index)
        return;
    m_searcher.start([this, index = m_index, request = m_request] {
        fs::path list;
        const QString error = textOf(errorOf([&] {
            if (const FindResult result = findScenarios(index, request); !result.matches.best.empty())
                list = storeAsList(result.matches);
        }));
        QMetaObject::invokeMethod(this, [this, list, error] {
            if (!error.isEmpty())
                emit listingFailed(error);
            else if (!list.empty())
                emit listed(list);
        });
    });
}

/// An indexing that this cuts short has left what it read in the cache.
void LibrarySession::lookAtDisk()
{
    m_pause.stop();
    std::exchange(m_looking, {}).request_stop();
    if (!m_isInUse)
        return;
    m_indexer.start([this, folders = m_folders, known = m_stamp, stop = m_looking.get_token()] {
        const auto unlessStopped = [this, &stop](const auto& effect) {
            QMetaObject::invokeMethod(this, [stop, effect] {
                if (!stop.stop_requested())
                    effect();
            });
        };
        const auto onAdvance = [&, reported = -1](double fraction) mutable {
            if (const int percent = int(99 * fraction); std::exchange(reported, percent) != percent)
                unlessStopped([this, percent] { emit indexingAdvanced(percent); });
        };
        if (stop.stop_requested())
            return;
        QElapsedTimer clock;
        clock.start();
        const std::size_t stamp = stampOfFolders(folders);
        const std::chrono::milliseconds pause = pauseAfter(std::chrono::milliseconds(clock.elapsed()));
        const auto index = stamp == known ? nullptr : std::make_shared<Index>();
        if (index)
            if (const std::string error = errorOf([&] { *index = indexFolders(folders, {onAdvance, stop}); });
                !error.empty())
                index->errors = {error};
        unlessStopped([this, stamp, pause, index] {
            m_pause.start(pause);
            emit indexingAdvanced(100);
            if (index) {
                m_stamp = stamp;
                m_index = index;
                search();
            }
        });
    });
}

void LibrarySession::search()
{
    if (!m_index)
        return;
    m_searcher.start([this, index = m_index, request = m_request, ticket = ++m_newestTicket] {
        if (ticket != m_newestTicket)
            return;
        std::shared_ptr<const FindResult> result;
        const QString error =
            textOf(errorOf([&] { result = std::make_shared<FindResult>(findScenarios(index, request)); }));
        QMetaObject::invokeMethod(this, [this, ticket, request, result, error] {
            if (ticket != m_newestTicket)
                return;
            m_result = result ? result : m_result;
            m_error = error;
            emit searched(std::exchange(m_answered, request) == request);
        });
    });
}

} // namespace egoscope
