#pragma once

#include "app/server/Http.h"
#include "app/server/ServerSettings.h"

#include <QTimer>

class QTcpSocket;

namespace egoscope {

/// One client. It reads a request at a time, and holds little of a reply however slowly that is read. It deletes itself
/// once it is closed.
class Connection : public QObject {
    Q_OBJECT

public:
    /// Takes the socket.
    Connection(QTcpSocket* socket, const ServerSettings& settings, QByteArray origin, QObject* parent);

    /// Once for each `requested`.
    void answer(const http::Reply& reply);

    /// Answers at once, and closes.
    void refuse(int status);

    /// Does nothing unless it has been answered with a stream.
    void sendEvent(const QByteArray& text);

signals:
    void requested(const egoscope::http::Request& request);

private:
    enum class State { Reading, Waiting, Sending, Streaming, Closing };

    void read();
    void send();
    void finishReply();
    void timeOut();

    QTcpSocket* m_socket;
    const ServerSettings& m_settings;
    QByteArray m_origin;
    State m_state = State::Reading;
    http::Request m_request;
    std::shared_ptr<const std::string> m_body;
    std::size_t m_sent = 0;
    QTimer m_timer;
};

} // namespace egoscope
