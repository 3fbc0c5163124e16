#include "tests/support/HttpStandIn.h"

#include <QTcpSocket>
#include <QUrl>

namespace egoscope::test {

HttpStandIn::HttpStandIn(Handler handler) : m_handler(std::move(handler))
{
    if (!m_server.listen(QHostAddress::LocalHost))
        throw std::runtime_error("the stand-in cannot listen");
    QObject::connect(&m_server, &QTcpServer::newConnection, [this] {
        QTcpSocket* socket = m_server.nextPendingConnection();
        QObject::connect(socket, &QTcpSocket::readyRead, [this, socket] {
            if (!socket->peek(socket->bytesAvailable()).endsWith("\r\n\r\n"))
                return;
            const QByteArray head = socket->readAll();
            if (socket->write(m_handler(QUrl::fromEncoded(head.split(' ').value(1)), head)) > 0)
                socket->disconnectFromHost();
        });
    });
}

std::string HttpStandIn::endpoint() const
{
    return "http://127.0.0.1:" + std::to_string(m_server.serverPort());
}

QByteArray httpAnswer(int status, const QByteArray& body, const QByteArray& headers)
{
    return "HTTP/1.1 " + QByteArray::number(status) +
           " Status\r\nConnection: close\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n" + headers +
           "\r\n" + body;
}

} // namespace egoscope::test
