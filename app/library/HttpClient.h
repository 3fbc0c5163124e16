#pragma once

#include <QNetworkAccessManager>

#include <stop_token>

namespace egoscope {

struct HttpAnswer {
    QByteArray body;
    QUrl next; ///< The following page, if its `Link` header names one.
};

/// Blocking requests, on the thread that made it.
class HttpClient {
public:
    explicit HttpClient(std::stop_token stop) : m_stop(std::move(stop)) {}

    /// Follows redirects, except from HTTPS to HTTP. Throws `Cancelled`, or `InputError` for anything but a whole
    /// answer with status 200 and at most `mostBytes`.
    [[nodiscard]] HttpAnswer get(const QUrl& url, qint64 mostBytes);

private:
    std::stop_token m_stop;
    QNetworkAccessManager m_network;
};

/// Without a password or a query, for a message.
[[nodiscard]] std::string nameOf(const QUrl& url);

} // namespace egoscope
