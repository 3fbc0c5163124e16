#include "app/folder/Sidecars.h"
#include "app/server/HttpServer.h"
#include "app/server/RunServer.h"
#include "model/io/Fingerprint.h"
#include "model/io/VerdictReader.h"
#include "model/io/VerdictWriter.h"
#include "tests/app/Client.h"
#include "tests/support/Assertions.h"
#include "tests/support/Random.h"
#include "tests/ui/DemoFolder.h"
#include "ui/panels/ServeBar.h"

#include <QAction>
#include <QLabel>
#include <QLineEdit>

#include <list>

using namespace egoscope;
using namespace egoscope::test;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

namespace {

/// A session and its server, as `egoscope open` has them.
struct Served {
    explicit Served(OpenRequest request, const ServerSettings& settings = {}) : server(session, settings)
    {
        QObject::connect(&server, &RunServer::started, &session,
                         [this](const QString&, const QString& url) { urls << url; });
        request.staysOnSolution = true;
        session.open(request);
        QTRY_COMPARE(urls.size(), 1);
    }

    [[nodiscard]] quint16 port() const { return Client::portOf(urls.back()); }
    [[nodiscard]] int statusOf(const QByteArray& target) const
    {
        return Client(port(), Client::requestFor(target)).status();
    }
    [[nodiscard]] std::string get(const QByteArray& target) const
    {
        return Client(port(), Client::requestFor(target)).body();
    }
    [[nodiscard]] Verdict verdict() const { return readVerdict({"", get("/planner_solution.verdict.json")}); }

    Session session;
    RunServer server;
    QStringList urls;
};

} // namespace

class ServerTest : public QObject {
    Q_OBJECT

private slots:
    void servesARunAndEncodesItsNames()
    {
        const DemoFolder demo;
        fs::create_directory(demo.path / "sub");
        fs::rename(demo.scenario, demo.path / "my scene.xml");
        demo.writeInPlace(demo.path / "sub/run 1.xml", demo.read(demo.solution));
        const Served served({demo.path, demo.path / "sub/run 1.xml"}, {.appUrl = "http://localhost:80/app/"});
        QCOMPARE(served.urls.front(),
                 QString("http://localhost:80/app/?open=http%3A%2F%2F127.0.0.1%3A") + QString::number(served.port()) +
                     "%2Fmy%2520scene.xml&solution=sub%2Frun+1.xml&verdict=sub%2Frun+1.verdict.json");
        COMPARE_TEXT(served.get("/my%20scene.xml?v=2"), demo.read(demo.path / "my scene.xml"));
        COMPARE_TEXT(served.get("/sub/run%201.verdict.json"), demo.read(demo.path / "sub/run 1.verdict.json"));
        QCOMPARE(
            Client(served.port(), Client::requestFor("/events", "HEAD")).all(),
            "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\nAccess-Control-Allow-Origin: "
            "http://localhost\r\nVary: Origin\r\nCache-Control: no-store\r\n\r\n");

        Listener tab(served.port());
        demo.writeInPlace(demo.path / "sub/run 1.xml", demo.read(demo.solution) + '\n');
        QTRY_VERIFY(tab.received().endsWith(
            R"(data: {"files":["solution","verdict"],"names":{"solution":"sub/run 1.xml","verdict":"sub/run 1.verdict.json"}})"
            "\n\n"));
    }

    void refusesAnAppThatIsNoOrigin()
    {
        for (const char* url :
             {"*", "null", "drawtonomy.com", "https://a.example\r\nX: y", "ftp://a.example", "https://a.example/?b"})
            VERIFY_CONTAINS(test::errorOf([url] { std::ignore = originOf(url); }), "is not the address of an app");
    }

    void servesOnlyWholeFilesOfTheFourKindsInsideTheFolder()
    {
        const DemoFolder demo;
        const std::string idm = demo.solutionOf("idm");
        const fs::path outside = demo.root.write("outside.xml", idm);
        fs::create_directory(demo.path / "sub");
        demo.writeInPlace(demo.path / "sub/other.xml", idm);
        demo.writeInPlace(demo.path / "sub/other.verdict.json", demo.read(verdictPathOf(demo.solution)));
        demo.writeInPlace(demo.path / "torn.xml", idm.substr(0, idm.size() / 2));
        demo.writeInPlace(demo.path / ".hidden.xml", idm);
        demo.writeInPlace(demo.path / ".env", "KEY=1");
        demo.writeInPlace(demo.path / "notes.txt", "The schema is \"drawtonomy-verdict/1\".");
        fs::create_symlink(outside, demo.path / "way-out.xml");
        fs::create_directory_symlink(demo.root.path(), demo.path / "up");
        fs::create_symlink("sub/other.xml", demo.path / "within.xml");
        const Served served({demo.path});

        COMPARE_TEXT(served.get("/sub/other.xml"), idm);
        COMPARE_TEXT(served.get("/within.xml"), idm);
        for (const QByteArray& target :
             QByteArrayList{"/", "/sub", "/sub/", "/.env", "/.hidden.xml", "/notes.txt", "/torn.xml",
                            "/sub/other.verdict.json", "/way-out.xml", "/up/outside.xml", "/../outside.xml",
                            "/%2e%2e/outside.xml", "/sub/..%2F..%2Foutside.xml", "/..\\outside.xml", "/scenario.xml%00",
                            "/" + QByteArray(outside.c_str()), "/" + QByteArray(5000, 'a')})
            QVERIFY2(served.statusOf(target) == 404, target.left(80));
    }

    void leavesOutARunsFileThatLinksOutside()
    {
        const DemoFolder demo;
        fs::rename(demo.solution, demo.root / "elsewhere.xml");
        fs::create_symlink(demo.root / "elsewhere.xml", demo.solution);
        const Served served({demo.path});
        QVERIFY(!served.urls.front().contains("solution="));
        QCOMPARE(served.statusOf("/planner_solution.xml"), 404);
    }

    void theBarNamesAFileForAsLongAsItIsLeftOut()
    {
        const DemoFolder demo;
        fs::rename(demo.solution, demo.root / "elsewhere.xml");
        fs::create_symlink(demo.root / "elsewhere.xml", demo.solution);
        Session session;
        session.open(demo.path);
        QAction serve;
        serve.setCheckable(true);
        const ServeBar bar(session, serve);
        serve.toggle();
        QTRY_VERIFY(bar.findChild<QLineEdit*>("url")->isEnabled());
        const auto* notices = bar.findChild<QLabel*>("not_served");
        QVERIFY(notices->isVisible());
        VERIFY_CONTAINS(notices->text().toStdString(), "planner_solution.xml: lies outside the scenario's folder");

        demo.writeByRename(demo.solution, demo.read(demo.solution) + '\n');
        QTRY_VERIFY(!notices->isVisible());
    }

    void answersOddRequests_data()
    {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<int>("status");
        const auto row = [](const char* name, const QByteArray& headers, int status,
                            const QByteArray& line = "GET /scenario.xml HTTP/1.0") {
            QTest::newRow(name) << line + "\r\n" + headers + "\r\n" << status;
        };
        row("localhost", "hOST:  LocalHost:81 \r\n", 200);
        row("no host", "", 403);
        row("other host", "Host: evil.example\r\n", 403);
        row("lookalike host", "Host: 127.0.0.1.evil.example\r\n", 403);
        row("two hosts", "Host: localhost\r\nHost: evil.example\r\n", 403);
        row("options", "Host: localhost\r\n", 204, "OPTIONS /a HTTP/1.0");
        row("post", "Host: localhost\r\nContent-Length: 5\r\n", 501, "POST /scenario.xml HTTP/1.1");
        row("no version", "", 400, "GET /");
        row("no colon", "Host localhost\r\n", 400);
        row("too long", "Host: localhost\r\nCookie: " + QByteArray(17'000, 'a') + "\r\n", 431);
    }

    void answersOddRequests()
    {
        QFETCH(QByteArray, request);
        const DemoFolder demo;
        const Served served({demo.path});
        Client client(served.port(), request);
        QTEST(client.status(), "status");
        QVERIFY(client.all().contains("\r\nAccess-Control-Allow-Origin: https://drawtonomy.com\r\n"));
    }

    void parsesOrRefusesAnyBytes()
    {
        Random random(7);
        int accepted = 0;
        for (int i = 0; i < 3000; ++i) {
            QByteArray head = Client::requestFor("/a%20b.xml?c");
            head[qsizetype(random.between(0, double(head.size())))] = char(int(random.between(0, 256)));
            if (const std::optional<http::Request> request = http::parse(head); request && request->isForLoopback) {
                QVERIFY(head.toLower().contains("127.0.0.1"));
                ++accepted;
            }
        }
        QVERIFY(accepted > 100 && accepted < 2000);
    }

    void answersSeveralRequestsOnOneConnectionInOrder()
    {
        const DemoFolder demo;
        const Served served({demo.path});
        const QByteArray rest = " HTTP/1.1\r\nHost: localhost\r\n\r\n";
        Client client(served.port(),
                      "GET /scenario.xml" + rest + "HEAD /none" + rest + Client::requestFor("/planner_solution.xml"));
        QStringList statuses;
        for (const QRegularExpressionMatch& match : QRegularExpression(R"(HTTP/1.1 (\d+))").globalMatch(client.all()))
            statuses << match.captured(1);
        QCOMPARE(statuses, (QStringList{"200", "404", "200"}));
    }

    void listensOnLoopbackOnly()
    {
        const DemoFolder demo;
        const Served served({demo.path});
        QTcpServer rival; // It could not have the port on another address if the server had it on all.
        QVERIFY(rival.listen(QHostAddress("127.0.0.2"), served.port()));
        QVERIFY(!QTcpServer().listen(QHostAddress::LocalHost, served.port()));
    }

    void announcesASlowWriteOnceAndWhole()
    {
        const DemoFolder demo;
        const std::string naive = demo.read(demo.solution);
        const std::string idm = demo.solutionOf("idm");
        const Served served({demo.path});
        QVERIFY(served.urls.front().endsWith("&trace=planner_solution.planning-trace.json"));
        Listener tab(served.port());
        for (const std::size_t size : {std::size_t{0}, idm.size() / 3, idm.size() - 10}) {
            demo.writeInPlace(demo.solution, idm.substr(0, size));
            QTest::qWait(150);
            COMPARE_TEXT(served.get("/planner_solution.xml"), naive);
        }
        QCOMPARE(tab.events(), QStringList());

        demo.writeInPlace(demo.solution, idm);
        QTRY_COMPARE(tab.events(), QStringList{"solution,verdict"});
        COMPARE_TEXT(served.verdict().solutionFingerprint, fingerprintOf(idm));
        COMPARE_TEXT(served.get("/planner_solution.verdict.json"), demo.read(verdictPathOf(demo.solution)));
        QCOMPARE(served.statusOf("/planner_solution.planning-trace.json"), 404);

        demo.writeInPlace(demo.path / "another.xml", naive);
        QTest::qWait(300);
        QCOMPARE(tab.events().size(), 1);
    }

    void withdrawsAStaleTraceWhateverItsName()
    {
        const DemoFolder demo;
        fs::rename(tracePathOf(demo.solution), demo.path / "plans.json");
        const Served served({demo.path});
        QVERIFY(served.urls.front().endsWith("&trace=plans.json"));
        Listener tab(served.port());
        demo.writeInPlace(demo.solution, demo.solutionOf("idm"));
        QTRY_COMPARE(tab.events(), QStringList{"solution,verdict"});
        QCOMPARE(served.statusOf("/plans.json"), 404);
    }

    void announcesWhatFirstAppearsLater()
    {
        const DemoFolder demo;
        const std::string solution = demo.read(demo.solution);
        const std::string trace = demo.read(tracePathOf(demo.solution));
        demo.removeResults();
        const Served served({demo.path});
        QVERIFY(served.urls.front().endsWith("scenario.xml"));
        Listener tab(served.port());
        demo.writeInPlace(demo.solution, solution);
        QTRY_COMPARE(tab.events(), QStringList{"solution,verdict"});
        demo.writeInPlace(tracePathOf(demo.solution), trace);
        QTRY_COMPARE(tab.events(), (QStringList{"solution,verdict", "trace"}));
    }

    void servesAnotherToolsVerdictOnlyWhileItIsFresh()
    {
        const DemoFolder demo;
        const Served served({demo.path});
        Listener tab(served.port());
        Verdict official = served.verdict();
        official.tool = {"checker", "1"};
        demo.writeInPlace(verdictPathOf(demo.solution), writeVerdict(official));
        QTRY_COMPARE(tab.events(), QStringList{"verdict"});
        COMPARE_TEXT(served.verdict().tool.name, "checker");

        demo.writeInPlace(demo.solution, demo.solutionOf("idm"));
        QTRY_COMPARE(tab.events().size(), 2);
        QVERIFY(served.verdict().tool.isEgoscope() && served.verdict().hasPassed());
        COMPARE_TEXT(demo.read(verdictPathOf(demo.solution)), writeVerdict(official));
    }

    void endsTheStreamWhenTheScenarioChanges()
    {
        const DemoFolder demo;
        Served served({demo.path});
        Listener tab(served.port());
        const std::string edited = demo.read(demo.scenario) + "<!-- edited -->\n";
        demo.writeInPlace(demo.scenario, edited);
        QTRY_COMPARE(served.urls.size(), 2);
        QTRY_VERIFY(tab.isClosed());
        QCOMPARE(tab.events(), QStringList());
        QVERIFY(served.port() != Client::portOf(served.urls.front()) && !served.urls.back().contains("trace="));
        COMPARE_TEXT(served.verdict().scenarioFingerprint, fingerprintOf(edited));
        QCOMPARE(served.statusOf("/planner_solution.planning-trace.json"), 404);
    }

    void keepsItsLimits()
    {
        const DemoFolder demo;
        const Served served({demo.path}, {.maxConnections = 3, .patience = 300ms, .keepalive = 50ms});
        Listener tab(served.port());
        Client silent(served.port());
        Client slow(served.port(), "GET /scenario.xml HTTP/1.1\r\n");
        QCOMPARE(Client(served.port()).status(), 503);
        QTRY_VERIFY(silent.isClosed() && slow.isClosed());
        QVERIFY(tab.received().contains(": keepalive\n\n") && !tab.isClosed());
        QCOMPARE(served.statusOf("/scenario.xml"), 200);
    }

    void tellsEveryClientWhileOneNeverReads()
    {
        const DemoFolder demo;
        HttpServer server({}, bundleOf(takeSnapshot({demo.path})));
        const quint16 port = quint16(QUrl(server.origin()).port());
        Listener deaf(port);
        deaf.socket.setReadBufferSize(1);
        std::list<Listener> tabs;
        for (int i = 0; i < 200; ++i)
            tabs.emplace_back(port);
        server.broadcast(eventOf({{"solution", "a.xml"}}));
        for (Listener& tab : tabs)
            QTRY_COMPARE(tab.events(), QStringList{"solution"});

        // It is dropped before what it leaves unread grows without end.
        tabs.erase(std::next(tabs.begin()), tabs.end());
        const QByteArray padding(100'000, ':');
        for (int i = 0; i < 200; ++i) {
            server.broadcast(padding + "\n\n");
            const qsizetype expected = (i + 1) * padding.size();
            QVERIFY(QTest::qWaitFor([&] { return tabs.front().received().size() > expected; }));
        }
        deaf.socket.setReadBufferSize(0);
        QTRY_VERIFY(deaf.isClosed());
        QVERIFY(deaf.received().size() < 15'000'000 && !tabs.front().isClosed());
    }
};

QTEST_MAIN(ServerTest)
#include "ServerTest.moc"
