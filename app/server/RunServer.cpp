#include "app/server/RunServer.h"

#include "app/QtPaths.h"
#include "app/server/HttpServer.h"

namespace egoscope {

RunServer::RunServer(const Session& session, ServerSettings settings) : m_settings(std::move(settings))
{
    std::ignore = originOf(m_settings.appUrl);
    m_context.moveToThread(&m_thread);
    m_thread.start();

    // The first is posted too, so that the caller can connect before anything is emitted.
    const auto handOver = [this, &session] {
        if (session.run())
            QMetaObject::invokeMethod(&m_context, [this, snapshot = session.snapshot()] { follow(snapshot); });
    };
    connect(&session, &Session::runChanged, this, handOver);
    QMetaObject::invokeMethod(this, handOver, Qt::QueuedConnection);
}

RunServer::~RunServer()
{
    QMetaObject::invokeMethod(&m_context, [this] {
        m_server.reset();
        m_thread.quit();
    });
    m_thread.wait();
}

void RunServer::follow(const Snapshot& snapshot)
{
    Bundle bundle = bundleOf(snapshot);
    const ServedFile& scenario = bundle.files.at(FileKind::Scenario);
    if (scenario.name.empty()) {
        m_server.reset();
        emit failed(bundle.notices.front());
        return;
    }
    emit noticed(bundle.notices);

    if (!m_server || m_server->bundle().identity.scenarioFingerprint != bundle.identity.scenarioFingerprint ||
        m_server->bundle().files.at(FileKind::Scenario).path != scenario.path) {
        if (const std::string error = errorOf([&] { start(std::move(bundle)); }); !error.empty()) {
            m_server.reset();
            emit failed(textOf(error));
        }
        return;
    }

    const std::map<std::string, std::string> changes = bundle.changesSince(m_server->bundle());
    m_server->serve(std::move(bundle));
    QStringList kinds;
    for (const auto& [kind, name] : changes)
        kinds << textOf(kind);
    if (!changes.empty())
        m_server->broadcast(eventOf(changes));
    emit changed(kinds, m_server->bundle().url(m_settings.appUrl, m_server->origin()));
}

/// A browser reconnects a stream that ends, and the old tab would then lay new runs over the old scenario. So the new
/// server has another port or, where that is fixed, the browser is told not to.
void RunServer::start(Bundle bundle)
{
    if (m_server && m_settings.port != 0) {
        m_server->broadcast("retry: 2000000000\n\n");
        m_server.reset();
    }
    m_server = std::make_unique<HttpServer>(m_settings, std::move(bundle));
    QList<std::pair<QString, QString>> names;
    for (const auto& [kind, file] : m_server->bundle().files)
        if (kind != FileKind::Scenario && !file.name.empty())
            names.emplace_back(textOf(nameOf(kind)), textOf(file.name));
    emit started(m_server->origin(), m_server->bundle().url(m_settings.appUrl, m_server->origin()), names);
}

} // namespace egoscope
