#include "app/generate/MapService.h"

#include "app/DataFolder.h"
#include "app/ErrorOf.h"
#include "app/http/HttpClient.h"
#include "app/runner/FileLock.h"
#include "model/io/Fingerprint.h"

#include <QScopeGuard>
#include <QUrlQuery>

#include <fmt/core.h>

#include <thread>

namespace egoscope {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = fs::file_time_type::clock;

fs::path cacheFileOf(const QUrl& url, std::string_view suffix)
{
    const std::string digest = fingerprintOf(url.toEncoded().toStdString());
    return cacheFolder() / "maps" / fmt::format("{}{}", digest.substr(digest.size() - 32), suffix);
}

Clock::time_point dateOf(const fs::path& path)
{
    std::error_code ignored;
    return fs::last_write_time(path, ignored);
}

/// The date of that file is when the endpoint may next be asked.
void waitForTurn(const fs::path& turn, const MapService& service, const Progress& progress)
{
    if (dateOf(turn) <= Clock::now())
        return;
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(dateOf(turn) - Clock::now()).count();
    if (seconds > MapService::patienceSeconds)
        throw InputError({service.name, 0, fmt::format("has asked for no requests for another {} s", seconds),
                          "wait, or change " + service.setting});
    if (seconds > 1 && progress.onOutput)
        progress.onOutput(fmt::format("waiting {} s, since {} has had too many requests", seconds, service.name));
    for (; Clock::now() < dateOf(turn); std::this_thread::sleep_for(20ms))
        progress.report(0);
}

} // namespace

void MapService::ask(const Parameters& parameters, const std::function<void(const FileContent&)>& read,
                     const Progress& progress) const
{
    const QUrl base = webAddress(endpoint, setting);
    QUrlQuery query(base);
    for (const auto& [key, value] : parameters)
        query.addQueryItem(textOf(key), QUrl::toPercentEncoding(textOf(value)));
    QUrl url = base;
    url.setQuery(query);

    const fs::path cached = cacheFileOf(url, ".answer");
    if (dateOf(cached) > Clock::now() - std::chrono::days(30) &&
        errorOf([&] { read({nameOf(url), readFile(cached).bytes}); }).empty())
        return;

    const fs::path turn = cacheFileOf(base, ".turn");
    std::error_code ignored;
    const FileLock lock(turn, {.stop = progress.stop});
    waitForTurn(turn, *this, progress);
    writeFile({turn, nameOf(base)});
    std::chrono::seconds pause = 1s;
    const QScopeGuard passTurn([&] { fs::last_write_time(turn, Clock::now() + pause, ignored); });
    try {
        HttpClient client({"try again later", "check " + setting, patienceSeconds}, progress.stop);
        const FileContent answer{nameOf(url), client.get(url, mostBytes).body.toStdString()};
        read(answer);
        writeFile({cached, answer.bytes});
    } catch (const TooManyRequests& refusal) {
        pause = std::clamp<std::chrono::seconds>(refusal.pause, 30s, 24h);
        throw;
    }
}

} // namespace egoscope
