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
    if (std::error_code ignored; !fs::exists(request.target, ignored))
        return request; // Opening it says so.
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
        else
            printNotice(Diagnostic{file.path, 0,
                                   fmt::format("does not hold this run's {}, and so is not listed", nameOf(kind)),
                                   "write it again"}
                            .text());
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
        connect(&server, &RunServer::noticed, this, [this](const QStringList& lines) { m_serverNotices = lines; });
        connect(&server, &RunServer::started, this, &Commentary::sayStart);
        connect(&server, &RunServer::changed, this, &Commentary::sayChange);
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
        const bool isFirst = m_url.isEmpty();
        if (!isFirst)
            say("The scenario has changed, and the tab does not reload it. Open this URL instead:");
        sayNotices();
        for (const auto& [kind, name] : names)
            say(kind + ": " + name);
        say(QString("serving %1 at %2").arg(toQString(m_session.run()->folder()), origin));
        say(m_url = url);
        if (!isFirst)
            return;
        say("Open the URL in Chrome or Firefox (Safari blocks http://127.0.0.1 from an https page; Chrome asks for "
            "local-network permission).");
        say("Watching for changes. Press Ctrl+C to stop.");
        if (m_opensBrowser && !openInBrowser(url))
            printNotice("no browser could be started; open the URL yourself");
    }

    /// The URL is repeated when it gains a file, which the earlier one would not open.
    void sayChange(const QStringList& kinds, const QString& url)
    {
        if (!kinds.isEmpty())
            say("changed: " + kinds.join(", "));
        const QStringList listed = m_url.split('&');
        if (!std::ranges::all_of(url.split('&'), [&listed](const QString& part) { return listed.contains(part); }))
            say(m_url = url);
    }

    /// After a change they wait, since a file that is still being written is not worth a line.
    void sayNotices()
    {
        QStringList lines;
        std::ranges::transform(m_session.run()->choicesMade, std::back_inserter(lines), textOf);
        std::ranges::transform(m_session.notices(), std::back_inserter(lines), textOf);
        const QStringList known = std::exchange(m_notices, lines + m_serverNotices);
        for (const QString& line : m_notices)
            if (!known.contains(line))
                say(line);
    }

    const Session& m_session;
    bool m_opensBrowser;
    QString m_url; ///< The last that was printed.
    QStringList m_serverNotices;
    QStringList m_notices; ///< Those that have been printed and still hold.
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
