#pragma once

#include "model/io/Diagnostic.h"

#include <QNetworkAccessManager>

#include <chrono>
#include <stop_token>

namespace egoscope {

struct HttpAnswer {
    QByteArray body;
    QUrl next; ///< The following page, if its `Link` header names one.
};

/// What differs from one service to another.
struct HttpTerms {
    std::string tryAgain;     ///< The remedy for a passing fault.
    std::string checkAddress; ///< The remedy for something that is not there.
    int mostSilentSeconds = 30;
};

struct TooManyRequests : InputError {
    TooManyRequests(const Diagnostic& diagnostic, std::chrono::seconds asked) : InputError(diagnostic), pause(asked) {}

    std::chrono::seconds pause; ///< Zero when the server names none.
};

/// Blocking requests, on the thread that made it.
class HttpClient {
public:
    HttpClient(HttpTerms terms, std::stop_token stop) : m_terms(std::move(terms)), m_stop(std::move(stop)) {}

    /// Follows redirects, except from HTTPS to HTTP. Throws `Cancelled`, or `InputError` for anything but a whole
    /// answer with status 200 and at most `mostBytes`.
    [[nodiscard]] HttpAnswer get(const QUrl& url, qint64 mostBytes);

private:
    HttpTerms m_terms;
    std::stop_token m_stop;
    QNetworkAccessManager m_network;
};

/// Throws `InputError` unless it is one, naming the `setting` that it came from.
[[nodiscard]] QUrl webAddress(const std::string& text, const std::string& setting);

/// Without a password or a query, for a message.
[[nodiscard]] std::string nameOf(const QUrl& url);

} // namespace egoscope
