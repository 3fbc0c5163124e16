#include "app/http/HttpClient.h"

#include "model/Version.h"
#include "planner/Progress.h"

#include <QEventLoop>
#include <QNetworkReply>
#include <QRegularExpression>

#include <fmt/core.h>

namespace egoscope {
namespace {

/// `Retry-After` holds seconds or a date.
std::chrono::seconds pauseOf(const QNetworkReply& reply)
{
    const QString text = QString::fromLatin1(reply.rawHeader("Retry-After"));
    const QDateTime date = QDateTime::fromString(QString(text).replace("GMT", "+0000"), Qt::RFC2822Date);
    return std::chrono::seconds(date.isValid() ? std::max<qint64>(0, QDateTime::currentDateTimeUtc().secsTo(date))
                                               : text.toUInt());
}

void throwIfRefused(const QNetworkReply& reply, const std::string& name, const HttpTerms& terms)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (status == 401 || status == 403 || status == 404)
        throw InputError(
            {name, 0, fmt::format("is not there, or is not public (HTTP {})", status), terms.checkAddress});
    const std::chrono::seconds pause = pauseOf(reply);
    if (status == 429 || (status >= 500 && pause.count() > 0))
        throw TooManyRequests(
            {name, 0, fmt::format("the server has had too many requests (HTTP {})", status),
             fmt::format("wait {}, and {}", pause.count() > 0 ? fmt::format("{} s", pause.count()) : "a few minutes",
                         terms.tryAgain)},
            pause);
    if (status == 504)
        throw InputError({name, 0, "the server is overloaded (HTTP 504)", terms.tryAgain});
    if (status >= 400 || (status != 200 && reply.error() == QNetworkReply::NoError))
        throw InputError({name, 0, fmt::format("the server answered HTTP {}", status), terms.tryAgain});
}

std::string problemOf(const QNetworkReply& reply, int mostSilentSeconds)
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
    request.setTransferTimeout(1000 * m_terms.mostSilentSeconds);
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
    throwIfRefused(*reply, nameOf(url), m_terms);
    if (answer.body.size() > mostBytes)
        throw InputError(
            {nameOf(url), 0, fmt::format("is longer than the {} bytes expected", mostBytes), m_terms.tryAgain});
    if (reply->error() != QNetworkReply::NoError)
        throw InputError({nameOf(url), 0, problemOf(*reply, m_terms.mostSilentSeconds),
                          "check the connection, and " + m_terms.tryAgain});

    static const QRegularExpression nextLink(R"(<([^>]*)>\s*;\s*rel="?next\b)");
    answer.next = nextLink.match(QString::fromUtf8(reply->rawHeader("Link"))).captured(1);
    return answer;
}

QUrl webAddress(const std::string& text, const std::string& setting)
{
    QUrl url(QString::fromStdString(text));
    if (url.host().isEmpty() || (url.scheme() != "https" && url.scheme() != "http"))
        throw InputError({.problem = inQuotes(text) + " is not a web address",
                          .remedy = "set " + setting + " to one that starts with https://"});
    return url;
}

std::string nameOf(const QUrl& url)
{
    return url.toDisplayString(QUrl::RemoveUserInfo | QUrl::RemoveQuery).toStdString();
}

} // namespace egoscope
