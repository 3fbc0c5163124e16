#include "app/Parallel.h"

#include <QThread>

#include <algorithm>
#include <atomic>
#include <future>

namespace egoscope {

void inParallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work)
{
    std::atomic<std::size_t> next = 0;
    const auto takeTurns = [&] {
        try {
            for (std::size_t i = next++; i < count; i = next++)
                work(i);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> workers(
        std::min<std::size_t>(count, jobs > 0 ? jobs : unsigned(QThread::idealThreadCount())));
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, takeTurns); });
    std::ranges::for_each(workers, &std::future<void>::get);
}

} // namespace egoscope
