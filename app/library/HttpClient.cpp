#include "app/library/HttpClient.h"

#include "model/Version.h"
#include "model/io/Diagnostic.h"
#include "planner/Progress.h"

#include <QEventLoop>
#include <QNetworkReply>
#include <QRegularExpression>

#include <fmt/core.h>

namespace egoscope {
namespace {

constexpr int mostSilentSeconds = 30;
constexpr const char* tryAgain = "download again to go on from here";

/// None for a status that is no refusal.
std::optional<Diagnostic> refusalOf(const QNetworkReply& reply, const std::string& name)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status == 401 || status == 403 || status == 404)
        return Diagnostic{name, 0, fmt::format("is not there, or is not public (HTTP {})", status),
                          "check HF_ENDPOINT, and whether the collection has moved"};
    if (status == 429) {
        const uint seconds = reply.rawHeader("Retry-After").toUInt();
        return Diagnostic{
            name, 0, "the server has had too many requests (HTTP 429)",
            fmt::format("wait {}, and {}", seconds > 0 ? fmt::format("{} s", seconds) : "a few minutes", tryAgain)};
    }
    if (status >= 400 || (status != 200 && reply.error() == QNetworkReply::NoError))
        return Diagnostic{name, 0, fmt::format("the server answered HTTP {}", status), tryAgain};
    return std::nullopt;
}

std::string problemOf(const QNetworkReply& reply)
{
    if (reply.error() == QNetworkReply::OperationCanceledError)
        return fmt::format("the server sent nothing for {} s", mostSilentSeconds);
    if (reply.error() == QNetworkReply::RemoteHostClosedError)
        return "the answer was cut off";
    return "cannot be fetched (" + reply.errorString().toStdString() + ")";
}

} // namespace

HttpAnswer HttpClient::get(const QUrl& url, qint64 mostBytes)
{
    QNetworkRequest request(url);
    request.setHeader(QNetworkRequest::UserAgentHeader, QString::fromStdString("egoscope/" + thisProgram().version));
    request.setTransferTimeout(1000 * mostSilentSeconds);
    const std::unique_ptr<QNetworkReply> reply(m_network.get(request));

    HttpAnswer answer;
    QEventLoop loop;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(reply.get(), &QNetworkReply::readyRead, &loop, [&] {
        if (answer.body += reply->readAll(); answer.body.size() > mostBytes)
            loop.quit();
    });
    const std::stop_callback onStop(
        m_stop, [&loop] { QMetaObject::invokeMethod(&loop, &QEventLoop::quit, Qt::QueuedConnection); });
    loop.exec();

    if (m_stop.stop_requested())
        throw Cancelled();
    if (const std::optional<Diagnostic> refusal = refusalOf(*reply, nameOf(url)))
        throw InputError(*refusal);
    if (answer.body.size() > mostBytes)
        throw InputError({nameOf(url), 0, fmt::format("is longer than the {} bytes expected", mostBytes), tryAgain});
    if (reply->error() != QNetworkReply::NoError)
        throw InputError({nameOf(url), 0, problemOf(*reply), fmt::format("check the connection, and {}", tryAgain)});

    static const QRegularExpression nextLink(R"(<([^>]*)>\s*;\s*rel="?next\b)");
    answer.next = nextLink.match(QString::fromUtf8(reply->rawHeader("Link"))).captured(1);
    return answer;
}

std::string nameOf(const QUrl& url)
{
    return url.toDisplayString(QUrl::RemoveUserInfo | QUrl::RemoveQuery).toStdString();
}

} // namespace egoscope
