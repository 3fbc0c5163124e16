#pragma once

#include "app/server/ServerSettings.h"
#include "app/session/Session.h"

#include <QThread>

namespace egoscope {

class HttpServer;
struct Bundle;

/// Serves a session's run to drawtonomy from a thread of its own, and tells the tab of each new one. The tab never
/// reloads a scenario, so another or an edited one ends its stream and is served afresh.
class RunServer : public QObject {
    Q_OBJECT

public:
    /// Throws `InputError` for a bad app URL.
    RunServer(const Session& session, ServerSettings settings);
    ~RunServer() override;

signals:
    /// With the names, by kind, of what is served beside the scenario.
    void started(const QString& origin, const QString& url, const QList<std::pair<QString, QString>>& names);

    /// The tab has been told of these kinds, if any, which are sorted. `url` now opens what is served.
    void changed(const QStringList& kinds, const QString& url);

    /// For each run, before it is served: a line for each file that is left out or could not be written, if any.
    void noticed(const QStringList& lines);

    /// Nothing is served any more.
    void failed(const QString& error);

private:
    /// These run in the server's thread.
    void follow(const Snapshot& snapshot);
    void start(Bundle bundle);

    ServerSettings m_settings;
    std::unique_ptr<HttpServer> m_server;
    QThread m_thread;
    QObject m_context; ///< Lives in that thread.
};

} // namespace egoscope
