#include "app/server/Connection.h"

#include <QTcpSocket>

namespace egoscope {

Connection::Connection(QTcpSocket* socket, const ServerSettings& settings, QByteArray origin, QObject* parent)
    : QObject(parent), m_socket(socket), m_settings(settings), m_origin(std::move(origin))
{
    socket->setParent(this);
    socket->setReadBufferSize(settings.maxRequestBytes);
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(socket, &QTcpSocket::readyRead, this, &Connection::read);
    connect(socket, &QTcpSocket::bytesWritten, this, &Connection::send);
    connect(socket, &QTcpSocket::disconnected, this, &QObject::deleteLater);
    connect(&m_timer, &QTimer::timeout, this, &Connection::timeOut);
    m_timer.start(settings.patience);
}

void Connection::answer(const http::Reply& reply)
{
    m_request.isLast = m_request.isLast || !reply.body;
    m_socket->write(http::headOf(reply, m_origin, m_request.isLast));
    if (m_request.method == "HEAD") {
        finishReply();
    } else if (reply.body) {
        m_state = State::Sending;
        m_body = reply.body;
        m_sent = 0;
        send();
    } else {
        m_state = State::Streaming;
        sendEvent(": connected\n\n");
    }
}

void Connection::refuse(int status)
{
    m_request = {.isLast = true};
    answer(http::refusal(status));
}

void Connection::sendEvent(const QByteArray& text)
{
    if (m_state != State::Streaming)
        return;
    if (m_socket->bytesToWrite() > m_settings.maxUnreadBytes) {
        m_socket->abort();
        return;
    }
    m_socket->write(text);
    m_socket->flush();
    m_timer.start(m_settings.keepalive);
}

void Connection::read()
{
    if (m_state == State::Streaming || m_state == State::Closing)
        m_socket->skip(m_socket->bytesAvailable());
    if (m_state != State::Reading)
        return;

    const QByteArray start = m_socket->peek(m_settings.maxRequestBytes);
    qsizetype length = 0;
    for (const QByteArray end : {"\n\r\n", "\n\n"})
        if (const qsizetype place = start.indexOf(end); place >= 0 && (length == 0 || place < length))
            length = place + end.size();
    if (length == 0) {
        if (start.size() == m_settings.maxRequestBytes)
            refuse(431);
    } else if (const std::optional<http::Request> request = http::parse(m_socket->read(length))) {
        m_state = State::Waiting;
        m_request = *request;
        m_timer.stop();
        emit requested(*request);
    } else {
        refuse(400);
    }
}

void Connection::send()
{
    if (m_state != State::Sending)
        return;
    constexpr qint64 chunk = 256 << 10;
    m_timer.start(m_settings.patience);
    if (m_socket->bytesToWrite() < chunk) {
        const std::string_view next = std::string_view(*m_body).substr(m_sent, chunk);
        m_socket->write(next.data(), qint64(next.size()));
        m_sent += next.size();
    }
    if (m_sent == m_body->size() && m_socket->bytesToWrite() == 0)
        finishReply();
}

void Connection::finishReply()
{
    m_body.reset();
    m_timer.start(m_settings.patience);
    m_state = m_request.isLast ? State::Closing : State::Reading;
    if (m_state == State::Closing) {
        m_socket->skip(m_socket->bytesAvailable());
        m_socket->disconnectFromHost();
    } else if (m_socket->bytesAvailable() > 0) {
        QMetaObject::invokeMethod(this, &Connection::read, Qt::QueuedConnection);
    }
}

void Connection::timeOut()
{
    if (m_state == State::Streaming)
        sendEvent(": keepalive\n\n");
    else
        deleteLater();
}

} // namespace egoscope
