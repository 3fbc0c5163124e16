#pragma once

#include "app/server/Bundle.h"
#include "app/server/Http.h"
#include "app/server/ServerSettings.h"

#include <QTcpServer>
#include <QThreadPool>

namespace egoscope {

class Connection;

/// The origin of the app's URL. Throws `InputError` unless that is a plain http or https address.
[[nodiscard]] QByteArray originOf(const QByteArray& appUrl);

/// Serves one scenario's runs on the loopback interface, in the thread that made it. Its streams end with it.
class HttpServer : public QObject {
public:
    /// Throws `InputError` when it cannot listen.
    HttpServer(ServerSettings settings, Bundle bundle);
    ~HttpServer() override;

    [[nodiscard]] const Bundle& bundle() const { return m_bundle; }

    /// `http://127.0.0.1:PORT`
    [[nodiscard]] QByteArray origin() const;

    void serve(Bundle bundle) { m_bundle = std::move(bundle); }
    void broadcast(const QByteArray& event);

private:
    void accept();
    void route(Connection& connection, const http::Request& request);
    void answerFromDisk(Connection& connection, const std::string& name);

    ServerSettings m_settings;
    QByteArray m_appOrigin;
    Bundle m_bundle;
    QTcpServer m_listener;
    QObject m_connections; ///< Their parent.
    QThreadPool m_reader;
};

} // namespace egoscope
