#pragma once

#include <QRegularExpression>
#include <QTcpSocket>
#include <QTest>
#include <QUrl>
#include <QUrlQuery>

namespace egoscope::test {

/// One connection to a server of the test's own, with all that has come from it.
class Client {
public:
    explicit Client(quint16 port, const QByteArray& request = {})
    {
        socket.connectToHost(QHostAddress::LocalHost, port);
        socket.waitForConnected();
        socket.write(request);
        socket.flush();
    }

    static QByteArray requestFor(const QByteArray& target, const QByteArray& method = "GET")
    {
        return method + ' ' + target + " HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n";
    }

    /// The port in a URL that opens the app.
    static quint16 portOf(const QString& url)
    {
        return quint16(QUrl(QUrlQuery(QUrl(url)).queryItemValue("open", QUrl::FullyDecoded)).port());
    }

    const QByteArray& received() { return m_received += socket.readAll(); }
    [[nodiscard]] bool isClosed() const { return socket.state() == QAbstractSocket::UnconnectedState; }

    /// Once the server has closed the connection; empty if it does not.
    QByteArray all()
    {
        return QTest::qWaitFor([this] { return isClosed(); }) ? received() : QByteArray();
    }

    int status() { return all().mid(9, 3).toInt(); }
    std::string body() { return all().mid(all().indexOf("\r\n\r\n") + 4).toStdString(); }

    QTcpSocket socket;

private:
    QByteArray m_received;
};

/// A client of `/events` that has been greeted.
struct Listener : Client {
    explicit Listener(quint16 port) : Client(port, requestFor("/events"))
    {
        QVERIFY(QTest::qWaitFor([this] { return received().contains("\r\n\r\n: connected\n\n"); }));
    }

    /// The `files` of each event.
    QStringList events()
    {
        static const QRegularExpression files(R"(event: changed\ndata: \{"files":\[(.*?)\].*\n\n)");
        QStringList found;
        for (const QRegularExpressionMatch& match : files.globalMatch(received()))
            found << match.captured(1).remove('"');
        return found;
    }
};

} // namespace egoscope::test
