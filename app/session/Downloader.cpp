#include "app/session/Downloader.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"

namespace egoscope {

Downloader::~Downloader()
{
    cancel();
    m_worker.waitForDone();
}

void Downloader::start(const DownloadRequest& request)
{
    if (m_running)
        return;
    const auto onAdvance = [this](double fraction) {
        QMetaObject::invokeMethod(this, [this, fraction] { emit advanced(int(100 * fraction)); });
    };
    m_worker.start([this, request, progress = Progress{onAdvance, m_running.emplace().get_token()}] {
        std::string outcome;
        const std::string error = errorOf([&] {
            try {
                outcome = downloadCollection(request, progress).text();
            } catch (const Cancelled&) {
                outcome = "the download was cancelled; download again to go on from here";
            }
        });
        std::error_code unreadable;
        const bool isFilled = std::filesystem::is_directory(request.folder, unreadable) &&
                              !std::filesystem::is_empty(request.folder, unreadable);
        QMetaObject::invokeMethod(this, [this, request, outcome, error, isFilled] {
            m_running.reset();
            if (isFilled)
                emit filled(request.folder);
            emit ended(textOf(outcome + error), !error.empty());
        });
    });
    emit advanced(0);
}

void Downloader::cancel()
{
    if (m_running)
        m_running->request_stop();
}

} // namespace egoscope
