#include "app/server/HttpServer.h"

#include "app/server/Connection.h"
#include "app/server/FolderFiles.h"

#include <QNetworkProxy>
#include <QPointer>
#include <QTcpSocket>
#include <QUrl>

#include <fmt/core.h>

namespace egoscope {
namespace {

http::Reply replyOf(FileKind kind, std::shared_ptr<const std::string> bytes)
{
    const bool isXml = kind == FileKind::Scenario || kind == FileKind::Solution;
    return {200, isXml ? "application/xml" : "application/json", std::move(bytes)};
}

} // namespace

QByteArray originOf(const QByteArray& appUrl)
{
    QUrl url = QUrl::fromEncoded(appUrl, QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || url.hasQuery() || url.hasFragment() || !url.userInfo().isEmpty() ||
        (url.scheme() != "http" && url.scheme() != "https"))
        throw InputError({.problem = inQuotes(appUrl.toStdString()) + " is not the address of an app",
                          .remedy = "write one such as https://drawtonomy.com"});
    if (url.port() == (url.scheme() == "http" ? 80 : 443))
        url.setPort(-1); // As a browser writes it.
    return url.toEncoded(QUrl::RemovePath);
}

HttpServer::HttpServer(ServerSettings settings, Bundle bundle)
    : m_settings(std::move(settings)), m_appOrigin(originOf(m_settings.appUrl)), m_bundle(std::move(bundle))
{
    m_reader.setMaxThreadCount(1);
    m_listener.setProxy(QNetworkProxy::NoProxy);
    m_listener.setListenBacklogSize(m_settings.maxConnections);
    if (!m_listener.listen(QHostAddress::LocalHost, m_settings.port))
        throw InputError({.problem = fmt::format("cannot listen on 127.0.0.1:{} ({})", m_settings.port,
                                                 m_listener.errorString().toStdString()),
                          .remedy = "use another --port, or none for a free one"});
    connect(&m_listener, &QTcpServer::newConnection, this, &HttpServer::accept);
}

HttpServer::~HttpServer()
{
    m_reader.clear();
}

QByteArray HttpServer::origin() const
{
    return "http://127.0.0.1:" + QByteArray::number(m_listener.serverPort());
}

void HttpServer::broadcast(const QByteArray& event)
{
    for (Connection* connection : m_connections.findChildren<Connection*>(Qt::FindDirectChildrenOnly))
        connection->sendEvent(event);
}

void HttpServer::accept()
{
    while (QTcpSocket* socket = m_listener.nextPendingConnection()) {
        auto* connection = new Connection(socket, m_settings, m_appOrigin, &m_connections);
        connect(connection, &Connection::requested, this,
                [this, connection](const http::Request& request) { route(*connection, request); });
        if (m_connections.children().size() > m_settings.maxConnections)
            connection->refuse(503);
    }
}

void HttpServer::route(Connection& connection, const http::Request& request)
{
    const auto served = std::ranges::find_if(m_bundle.files, [&request](const auto& entry) {
        return !request.path.empty() && entry.second.name == request.path;
    });
    if (!request.isForLoopback)
        connection.answer(http::refusal(403));
    else if (request.method == "OPTIONS")
        connection.answer({204,
                           {},
                           std::make_shared<const std::string>(),
                           "Access-Control-Allow-Methods: GET, HEAD, OPTIONS\r\nAccess-Control-Allow-Headers: "
                           "Content-Type\r\nAccess-Control-Max-Age: 600\r\n"});
    else if (request.method != "GET" && request.method != "HEAD")
        connection.answer(http::refusal(501));
    else if (request.path == "events")
        connection.answer({200, "text/event-stream"});
    else if (served != m_bundle.files.end())
        connection.answer(replyOf(served->first, served->second.bytes));
    else if (request.path == m_bundle.traceName) // It may be ahead of the solution that is served.
        connection.answer(http::refusal(404));
    else
        answerFromDisk(connection, request.path);
}

void HttpServer::answerFromDisk(Connection& connection, const std::string& name)
{
    m_reader.start([this, asker = QPointer(&connection), folder = m_bundle.folder, served = m_bundle.identity, name] {
        std::optional<std::pair<FileKind, std::string>> file = readServable(folder, name, served);
        const http::Reply reply =
            file ? replyOf(file->first, std::make_shared<const std::string>(std::move(file->second)))
                 : http::refusal(404);
        QMetaObject::invokeMethod(this, [asker, reply] {
            if (asker)
                asker->answer(reply);
        });
    });
}

} // namespace egoscope
