#include "app/session/Errand.h"

#include "app/ErrorOf.h"
#include "app/QtPaths.h"

namespace egoscope {

Errand::Errand()
{
    m_worker.setMaxThreadCount(1);
}

Errand::~Errand()
{
    cancel();
    m_worker.waitForDone();
}

void Errand::start(Work work)
{
    cancel();
    m_worker.start([this, work = std::move(work), stop = m_running.emplace().get_token()] {
        const auto unlessCancelled = [this, stop](const std::function<void()>& task) {
            QMetaObject::invokeMethod(this, [stop, task] {
                if (!stop.stop_requested())
                    task();
            });
        };
        const auto onAdvance = [this, unlessCancelled](double fraction) {
            unlessCancelled([this, fraction] { emit advanced(int(100 * fraction)); });
        };
        const auto onOutput = [this, unlessCancelled](std::string_view line) {
            unlessCancelled([this, text = textOf(line)] { emit said(text); });
        };
        std::function<void()> finish;
        const std::string error = errorOf([&] { finish = work({onAdvance, stop, onOutput}); });
        unlessCancelled([this, error, finish] {
            m_running.reset();
            emit ended(textOf(error));
            if (finish)
                finish();
        });
    });
}

void Errand::abandon()
{
    if (!m_running)
        return;
    cancel();
    emit ended(Cancelled().what());
}

void Errand::cancel()
{
    m_worker.clear();
    if (m_running)
        std::exchange(m_running, std::nullopt)->request_stop();
}

} // namespace egoscope
