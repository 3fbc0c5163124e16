#include "app/Platform.h"
#include "app/QtPaths.h"
#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/server/Bundle.h"
#include "app/server/FolderFiles.h"
#include "app/server/RunServer.h"

#include <QCoreApplication>

#include <fmt/core.h>

namespace egoscope::cli {

namespace fs = std::filesystem;

namespace {

/// All goes to stdout, as the connector's lines do, and at once, as a program may be waiting for it.
void say(const QString& line)
{
    printLine(line.toStdString());
    std::fflush(stdout);
}

OpenRequest requestOf(const OpenOptions& options)
{
    OpenRequest request = options.request;
    std::error_code ignored;
    if (fs::exists(request.target, ignored))
        request.target = fs::canonical(request.target);
    for (const auto& [kind, path] :
         {std::pair(FileKind::Solution, &request.solution), std::pair(FileKind::Verdict, &request.verdict),
          std::pair(FileKind::Trace, &request.trace)}) {
        if (path->empty())
            continue;
        refuseOtherKind(readFile(*path), kind);
        *path = fs::canonical(folderOf(*path)) / path->filename();
        if (!options.onlyPaths && nameWithin(folderOf(request.target), *path).empty())
            throw InputError({*path, 0, "lies outside the scenario's folder, and so cannot be served",
                              "copy it into the folder, or use --copy"});
    }
    request.staysOnSolution = true;
    return request;
}

void printPaths(const OpenRequest& request)
{
    const Snapshot snapshot = takeSnapshot(request);
    std::ranges::for_each(snapshot.run->choicesMade, printLine);
    std::ranges::for_each(snapshot.run->notices, printLine);
    for (const auto& [kind, file] : bundleOf(snapshot).files)
        if (std::error_code ignored; fs::is_regular_file(file.path, ignored) && !fs::is_empty(file.path, ignored) &&
                                     readFile(file.path).bytes == *file.bytes)
            printLine(fmt::format("{}: {}", nameOf(kind), file.path.string()));
    printLine("Drop these files onto drawtonomy.com to see the result.");
}

/// Prints what a session and its server do.
class Commentary : public QObject {
public:
    Commentary(const Session& session, const RunServer& server, bool opensBrowser)
        : m_session(session), m_opensBrowser(opensBrowser)
    {
        m_settled.setSingleShot(true);
        m_settled.setInterval(graceTime);
        connect(&m_settled, &QTimer::timeout, this, &Commentary::sayNotices);
        connect(&session, &Session::runChanged, &m_settled, qOverload<>(&QTimer::start));
        connect(&session, &Session::errorChanged, this, [this](const QString& error) {
            if (!error.isEmpty())
                complain(error, !m_session.run());
        });
        connect(&server, &RunServer::failed, this, [](const QString& error) { complain(error, true); });
        connect(&server, &RunServer::noticed, this, say);
        connect(&server, &RunServer::started, this, &Commentary::sayStart);
        connect(&server, &RunServer::changed, this, [](const QStringList& kinds) {
            if (!kinds.isEmpty())
                say("changed: " + kinds.join(", "));
        });
    }

private:
    static void complain(const QString& error, bool isFatal)
    {
        printNotice(error.toStdString());
        if (isFatal)
            QCoreApplication::exit(BadInput);
    }

    void sayStart(const QString& origin, const QString& url, const QList<std::pair<QString, QString>>& names)
    {
        const bool isFirst = !std::exchange(m_hasStarted, true);
        if (isFirst)
            std::ranges::for_each(m_session.run()->choicesMade, printLine);
        else
            say("The scenario has changed, and the tab does not reload it. Open this URL instead:");
        sayNotices();
        for (const auto& [kind, name] : names)
            say(kind + ": " + name);
        say(QString("serving %1 at %2").arg(toQString(m_session.run()->folder()), origin));
        say(url);
        if (!isFirst)
            return;
        say("Open the URL in Chrome or Firefox (Safari blocks http://127.0.0.1 from an https page; Chrome asks for "
            "local-network permission).");
        say("Watching for changes. Press Ctrl+C to stop.");
        if (m_opensBrowser && !openInBrowser(url))
            printNotice("no browser could be started; open the URL yourself");
    }

    /// After a change they wait, since a file that is still being written is not worth a line.
    void sayNotices()
    {
        const std::vector<std::string> known = std::exchange(m_notices, m_session.notices());
        for (const std::string& notice : m_notices)
            if (std::ranges::count(known, notice) == 0)
                say(textOf(notice));
    }

    const Session& m_session;
    bool m_opensBrowser;
    bool m_hasStarted = false;
    std::vector<std::string> m_notices;
    QTimer m_settled;
};

} // namespace

ExitCode runOpen(const OpenOptions& options)
{
    int count = 0;
    const QCoreApplication application(count, nullptr);
    const OpenRequest request = requestOf(options);
    if (options.onlyPaths) {
        printPaths(request);
        return Done;
    }

    Session session;
    const RunServer server(session, {.appUrl = QByteArray::fromStdString(options.appUrl), .port = options.port});
    const Commentary commentary(session, server, !options.noBrowser);
    quitOnInterrupt();
    session.open(request);
    if (QCoreApplication::exec() != Done)
        return BadInput;
    say("Stopped.");
    return Done;
}

} // namespace egoscope::cli
