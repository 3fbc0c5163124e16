#include "app/library/Download.h"

#include "tests/support/Assertions.h"
#include "tests/support/HubStandIn.h"
#include "tests/support/ScratchFolder.h"

#include <QScopeGuard>
#include <QTest>
#include <QTimer>

#include <sys/resource.h>

#include <csignal>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

namespace {

struct Rig {
    Rig()
    {
        hub.files = {{"README.md", "words"}, {"a.xml", "<a/>"}, {"b.xml", "<b>bee</b>"}, {"c/large #1%.xml", "<c/>"}};
    }

    /// The outcome or the error.
    [[nodiscard]] std::string download(const Progress& progress = {}) const
    {
        try {
            return downloadCollection({hub.endpoint() + '/', root / "in"}, progress).text();
        } catch (const std::runtime_error& error) {
            return error.what();
        }
    }

    [[nodiscard]] std::string files() const
    {
        std::string all;
        for (const auto& [name, bytes] : root.contents())
            all.append(name).append("=").append(bytes).append(" ");
        return all;
    }

    HubStandIn hub;
    ScratchFolder root;
};

constexpr const char* everything = "in/a.xml=<a/> in/b.xml=<b>bee</b> in/c/large #1%.xml=<c/> ";

} // namespace

class DownloadTest : public QObject {
    Q_OBJECT

private slots:
    void fetchesEveryPageOnce()
    {
        Rig rig;
        COMPARE_TEXT(hubEndpoint(), rig.hub.endpoint());
        COMPARE_TEXT(rig.download(), "downloaded 3 of 3 files");
        COMPARE_TEXT(rig.files(), everything);
        rig.hub.asked.clear();
        COMPARE_TEXT(rig.download(), "downloaded 0 of 3 files; already there: 3");
        QCOMPARE(rig.hub.asked, QStringList({"tree", "tree"}));
    }

    void knowsAFileByItsIdInGit()
    {
        Rig rig;
        rig.hub.files["a.xml"] = "hello\n";
        rig.hub.faults["tree"] = httpAnswer( // As `git hash-object` gives it.
            200,
            R"([{"type": "file", "path": "a.xml", "size": 6, "oid": "ce013625030ba8dba906f756967f9e9ca394464a"}])");
        COMPARE_TEXT(rig.download(), "downloaded 1 of 1 files");
    }

    void keepsTheUsersFiles()
    {
        const Rig rig;
        rig.root.write("in/a.xml", "<x/>");
        const auto writeMeanwhile = [&rig](double fraction) {
            if (fraction > 0.3 && fraction < 0.4)
                QTimer::singleShot(0, [&rig] { rig.root.write("in/b.xml", "mine"); });
        };
        COMPARE_TEXT(rig.download({writeMeanwhile}),
                     "downloaded 1 of 3 files; yours differ and are kept: 2, such as 'a.xml'");
        COMPARE_TEXT(rig.files(), "in/a.xml=<x/> in/b.xml=mine in/c/large #1%.xml=<c/> ");
    }

    void aFaultKeepsWhatIsDone_data()
    {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<QString>("error");
        const auto row = [](const QByteArray& answer, const char* error) { QTest::newRow(error) << answer << error; };
        row(httpAnswer(404, "a page that is longer than the file"), "is not there, or is not public (HTTP 404)");
        row(httpAnswer(429, {}, "Retry-After: 90\r\n"), "the server has had too many requests (HTTP 429); wait 90 s");
        row(httpAnswer(503), "the server answered HTTP 503");
        row(httpAnswer(200, "<b>bee</b>").chopped(3), "the answer was cut off; check the connection");
        row("HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n<b>", "the answer was cut off");
        row(httpAnswer(200, "<b>wax</b>"), "does not have the listed checksum");
        row(httpAnswer(200, QByteArray(1 << 20, 'b')), "is longer than the 10 bytes expected");
        row(httpAnswer(302, {}, "Location: /store/b.xml\r\n"), "cannot be fetched (Too many redirects)");
    }

    void aFaultKeepsWhatIsDone()
    {
        QFETCH(QByteArray, answer);
        QFETCH(QString, error);
        Rig rig;
        rig.hub.faults["b.xml"] = answer;
        VERIFY_CONTAINS(rig.download(), "/resolve/main/b.xml: " + error.toStdString());
        COMPARE_TEXT(rig.files(), "in/a.xml=<a/> ");
        rig.hub.faults.clear();
        COMPARE_TEXT(rig.download(), "downloaded 2 of 3 files; already there: 1");
        COMPARE_TEXT(rig.files(), everything);
    }

    void aBadListingWritesNothing_data()
    {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<QString>("error");
        const auto row = [](const QByteArray& answer, const char* error) { QTest::newRow(error) << answer << error; };
        const QByteArray large = R"({"type": "file", "path": "a.xml", "size": 99000000},)";
        row(httpAnswer(401), "is not there, or is not public (HTTP 401)");
        row(httpAnswer(200, "<html>Sign in to this network</html>"), "is not a list of files");
        row(httpAnswer(200, "[1, null, {}]"), "lists no XML file");
        row(httpAnswer(200, R"([{"type": "file", "path": "a.xml", "size": 1e9}])"), "over the limit of 100 MB");
        row(httpAnswer(200, '[' + large.repeated(60) + "{}]"), "or 5 GB");
        row(httpAnswer(200, "[]", "Link: <?cursor=0>; rel=\"next\"\r\n"), "the limit of 100 pages");
    }

    void aBadListingWritesNothing()
    {
        QFETCH(QByteArray, answer);
        QFETCH(QString, error);
        Rig rig;
        rig.hub.faults["tree"] = answer;
        VERIFY_CONTAINS(rig.download(), error.toStdString());
        QVERIFY(fs::is_empty(rig.root.path()));
    }

    void noNameLeavesTheFolder()
    {
        for (const QString name : {"../x.xml", "c/../../x.xml", "%1/x.xml", "c\\x.xml", "c\n.xml", "link/x.xml"}) {
            Rig rig;
            fs::create_directories(rig.root / "in");
            fs::create_directories(rig.root / "inn");
            fs::create_directory_symlink("../inn", rig.root / "in/link");
            rig.hub.files[QString(name).replace("%1", rig.root.path().c_str())] = "<x/>";
            VERIFY_CONTAINS(rig.download(), "would not be in this folder");
            COMPARE_TEXT(rig.files(), "");
        }
    }

    void cancelsWhileTheServerIsSilent()
    {
        Rig rig;
        rig.hub.faults["b.xml"] = "";
        std::stop_source stop;
        QTimer watch;
        watch.callOnTimeout([&] { return rig.hub.asked.contains("b.xml") && stop.request_stop(); });
        watch.start(5);
        COMPARE_TEXT(rig.download({.stop = stop.get_token()}), "cancelled");
        COMPARE_TEXT(rig.files(), "in/a.xml=<a/> ");
    }

    /// A limit on the size of files stands in for the disk.
    void aFullDiskLeavesNoPartOfAFile()
    {
        Rig rig;
        rig.hub.files["b.xml"] = QByteArray(100'000, 'b');
        const auto downloadOntoSmallDisk = [&rig] {
            rlimit usual{};
            getrlimit(RLIMIT_FSIZE, &usual);
            const auto restore = qScopeGuard([usual] { setrlimit(RLIMIT_FSIZE, &usual); });
            const rlimit small{50'000, usual.rlim_max};
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &small);
            return rig.download();
        };
        VERIFY_CONTAINS(downloadOntoSmallDisk(), "in/b.xml: cannot be written (");
        COMPARE_TEXT(rig.files(), "in/a.xml=<a/> ");
    }

    void anEndpointMustBeAWebAddress()
    {
        const ScratchFolder folder;
        VERIFY_CONTAINS(errorOf([&] { std::ignore = downloadCollection({"not an address", folder.path()}); }),
                        "is not a web address");
    }
};

QTEST_GUILESS_MAIN(DownloadTest)
#include "DownloadTest.moc"
