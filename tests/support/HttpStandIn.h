#pragma once

#include <QTcpServer>

#include <functional>

namespace egoscope::test {

/// A server on loopback that answers while its thread handles events.
class HttpStandIn {
public:
    /// Gives the raw answer to a request's address and head. An empty one never comes.
    using Handler = std::function<QByteArray(const QUrl&, const QByteArray&)>;

    explicit HttpStandIn(Handler handler);

    [[nodiscard]] std::string endpoint() const;

private:
    Handler m_handler;
    QTcpServer m_server;
};

/// `headers` each end with CRLF.
[[nodiscard]] QByteArray httpAnswer(int status, const QByteArray& body = {}, const QByteArray& headers = {});

} // namespace egoscope::test
