#include "app/session/BatchLauncher.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"

namespace egoscope {

BatchLauncher::BatchLauncher()
{
    m_pace.setInterval(std::chrono::milliseconds(200));
    connect(&m_pace, &QTimer::timeout, this, &BatchLauncher::changed);
}

BatchLauncher::~BatchLauncher()
{
    if (m_running)
        m_running->request_stop();
    m_worker.waitForDone();
}

BatchStatus BatchLauncher::status() const
{
    const std::scoped_lock lock(m_statusGuard);
    return m_status;
}

void BatchLauncher::start(const BatchRequest& request)
{
    if (m_running)
        return;
    m_status = {};
    m_worker.start([this, request, stop = m_running.emplace().get_token()] { run(request, stop); });
    m_pace.start();
    emit changed();
}

void BatchLauncher::cancel()
{
    if (m_running && m_running->request_stop())
        emit changed();
}

/// On the worker.
void BatchLauncher::run(const BatchRequest& request, const std::stop_token& stop)
{
    bool hasStarted = false;
    const auto watch = [&](const BatchStatus& status) {
        const std::scoped_lock lock(m_statusGuard);
        m_status = status;
        if (!std::exchange(hasStarted, true))
            QMetaObject::invokeMethod(this, [this, request] {
                m_request = request;
                emit started();
            });
    };
    QStringList notices;
    const QString error = textOf(errorOf([&] {
        try {
            notices = textsOf(runBatch(request, stop, watch).notices);
        } catch (const Cancelled&) {
            notices.clear();
        }
    }));
    QMetaObject::invokeMethod(this, [this, hasStarted, error, notices] {
        m_running.reset();
        m_pace.stop();
        emit changed();
        if (hasStarted)
            emit ended(error, notices);
        else
            emit refused(error);
    });
}

} // namespace egoscope
