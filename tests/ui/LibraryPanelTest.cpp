#include "app/QtPaths.h"
#include "app/drawing/Look.h"
#include "app/session/BatchView.h"
#include "tests/support/HubStandIn.h"
#include "tests/ui/DemoFolder.h"
#include "tests/ui/User.h"
#include "ui/Theme.h"

#include <QAbstractItemModelTester>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QTextDocumentFragment>
#include <QToolButton>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

namespace {

/// A demo's scenario, with its name or another as its id.
std::string scenarioText(std::string_view demo, const QString& id = {})
{
    const DemoFolder folder(demo);
    static const QRegularExpression attribute(R"(benchmarkID="[^"]*")");
    return textOf(folder.read(folder.scenario))
        .replace(attribute, "benchmarkID=\"" + (id.isEmpty() ? textOf(demo) : id) + '"')
        .toStdString();
}

/// Three scenarios in `in`, and a place for the cache and the user's data.
struct Shelf : ScratchFolder {
    Shelf()
    {
        qputenv("XDG_CACHE_HOME", (*this / "cache").c_str());
        qputenv("XDG_DATA_HOME", (*this / "data").c_str());
        write("in/a.xml", scenarioText("car-following"));
        write("in/b.xml", scenarioText("junction"));
        write("in/deep/c.xml", scenarioText("cut-in"));
    }
};

struct Reader : User {
    using User::User;

    void openLibrary()
    {
        press(Qt::Key_L, Qt::ControlModifier);
        list = window.findChild<QListView*>("matches");
        QVERIFY(list);
        new QAbstractItemModelTester(list->model(), list);
    }

    void openLibraryOf(const Shelf& shelf)
    {
        bench.library.addFolder(shelf / "in");
        openLibrary();
        QTRY_COMPARE(found(), "car-following junction cut-in");
    }

    [[nodiscard]] QString found() const
    {
        QStringList names;
        for (int row = 0; row < list->model()->rowCount(); ++row)
            names << list->model()->index(row, 0).data().toString();
        return names.join(' ');
    }

    void ask(const QString& query) const
    {
        press(Qt::Key_L, Qt::ControlModifier);
        type(query);
    }

    [[nodiscard]] QAbstractButton* button(const QString& name) const
    {
        return window.findChild<QAbstractButton*>(name);
    }

    void click(const QString& name) const
    {
        QVERIFY(button(name) && button(name)->isVisible() && button(name)->isEnabled());
        QTest::mouseClick(button(name), Qt::LeftButton);
    }

    void clickRow(int row) const
    {
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(row, 0)).center());
    }

    void chooseFromFolderMenu(const QString& part) const
    {
        QMenu* menu = window.findChild<QToolButton*>("library_folders")->menu();
        menu->popup({});
        for (QAction* action : menu->actions())
            if (action->text().contains(part))
                return QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
        QFAIL("no such entry");
    }

    QListView* list = nullptr;
};

} // namespace

class LibraryPanelTest : public QObject {
    Q_OBJECT

private slots:
    void foldersAreAddedRememberedAndRemoved()
    {
        const Shelf shelf;
        const ScratchFolder kept;
        {
            Reader user({}, &kept);
            const QList<QPushButton*> buttons = user.window.findChildren<QPushButton*>();
            QTest::mouseClick(*std::ranges::find(buttons, "Library", &QPushButton::text), Qt::LeftButton);
            user.click("add_folder");
            user.answerFileDialog(shelf / "in");
            QTRY_COMPARE(user.reads("query_outcome"), "3 of 3 scenarios match");
            user.bench.open(shelf / "in/a.xml");
            QTRY_VERIFY(user.map.isVisible());
            user.window.close();
        }
        fs::remove_all(shelf / "cache");
        Reader user(shelf / "in/a.xml", &kept);
        QTest::qWait(200);
        QVERIFY(!user.window.findChild<QDockWidget*>("Library")->isVisible());
        QVERIFY(!fs::exists(shelf / "cache/egoscope"));
        user.openLibrary();
        QTRY_COMPARE(user.found(), "car-following junction cut-in");
        user.chooseFromFolderMenu("Remove");
        QVERIFY(user.button("add_folder")->isVisible());
        QVERIFY(user.bench.preferences.value("library/folders").toStringList().isEmpty());
        QVERIFY(fs::exists(shelf / "in/a.xml"));
    }

    void saysHowItReadsAQuery()
    {
        const Shelf shelf;
        Reader user;
        user.openLibraryOf(shelf);
        const QSignalSpy searches(&user.bench.library, &LibrarySession::searched);
        for (const char* superseded : {"junction", "trucks", "has:snow"})
            user.bench.library.find({superseded});
        user.bench.library.find({"cut-in"});
        QTRY_COMPARE(user.found(), "cut-in");
        QCOMPARE(searches.size(), 1);

        user.ask("sunny junction");
        QTRY_COMPARE(user.found(), "junction");
        QTRY_COMPARE(user.reads("query_reading"), "read as: has:junction or tag:intersection");
        QCOMPARE(user.reads("query_warning"), "not understood, and left out: sunny");
        user.type(", 90 cars");
        QTRY_COMPARE(user.reads("query_outcome"), "none of 3 scenarios matches; relaxed: cars=90");
        user.ask("wheels>2");
        QTRY_VERIFY(user.reads("query_warning").startsWith("there is no filter 'wheels'"));
        QVERIFY(!user.list->isEnabled() && !user.button("run_all")->isEnabled());
    }

    void opensAMatchAndWritesNothingBesideIt()
    {
        const Shelf shelf;
        Reader user;
        user.openLibraryOf(shelf);
        user.ask("cut-in");
        QTRY_COMPARE(user.found(), "cut-in");
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Return);
        QTRY_VERIFY(user.map.isVisible());
        QCOMPARE(user.bench.session.run()->scenarioPath, shelf / "in/deep/c.xml");
        QTRY_COMPARE(user.reads("query_outcome"), "1 of 3 scenarios match");
        user.press(Qt::Key_F5);
        QTRY_VERIFY(user.bench.session.run()->solution);
        QCOMPARE(std::distance(fs::directory_iterator(shelf / "in/deep"), {}), 1);
    }

    void drawsThumbnailsInTheTheme()
    {
        const Shelf shelf;
        Reader user;
        user.openLibraryOf(shelf);
        QTRY_VERIFY(User::pixelsOf(*user.list, theme::colourOf(look::road.fill)) > 1000);
        const QColor darkRoad = theme::colourOf(look::road.fill);
        user.window.commands().lightTheme->trigger();
        QTRY_VERIFY(User::pixelsOf(*user.list, theme::colourOf(look::road.fill)) > 1000);
        QVERIFY(User::pixelsOf(*user.list, darkRoad) < 200);
    }

    void comesAndGoesWithTheOtherPanels()
    {
        const Shelf shelf;
        Reader user(shelf / "in/a.xml");
        user.openLibraryOf(shelf);
        user.window.commands().resetLayout->trigger();
        QTRY_COMPARE(user.reads("query_outcome"), "3 of 3 scenarios match");
        user.press(Qt::Key_2, Qt::AltModifier);
        QTRY_COMPARE(user.reads("query_outcome"), "");
        shelf.write("in/d.xml", scenarioText("cut-in"));
        QTest::qWait(1500);
        QCOMPARE(user.list->model()->rowCount(), 3); // Behind another tab, it leaves the disk alone.
        user.press(Qt::Key_8, Qt::AltModifier);
        QTRY_COMPARE(user.reads("query_outcome"), "4 of 4 scenarios match");
    }

    void findsMoreLikeOne()
    {
        const Shelf shelf;
        Reader user;
        user.openLibraryOf(shelf);
        QVERIFY(!user.button("more_like_this")->isEnabled());
        user.clickRow(0);
        user.click("more_like_this");
        QTRY_COMPARE(user.found(), "cut-in junction");
        QTRY_COMPARE(user.reads("example"), "Most like car-following");
        user.click("example_close");
        QTRY_COMPARE(user.found(), "car-following junction cut-in");
    }

    void runsAllThatAreListed()
    {
        const Shelf shelf;
        Reader user;
        user.openLibraryOf(shelf);
        user.ask("no junction");
        QTRY_COMPARE(user.found(), "car-following cut-in");
        user.click("run_all");
        QTRY_VERIFY(user.button("start"));
        user.window.findChild<QLineEdit*>("batch_folder")->setText(toQString(shelf / "out"));
        user.click("start");
        QTRY_VERIFY(user.bench.showsDashboard() && user.bench.batches.view()->batch->isFinished);
        QStringList ran;
        for (const BatchRow& row : user.bench.batches.view()->batch->rows)
            ran << toQString(fs::path(row.scenario).filename());
        QCOMPARE(ran, QStringList({"a.xml", "c.xml"}));
        QVERIFY(!user.list->isVisible());

        user.window.commands().library->trigger();
        user.clickRow(0);
        QTest::keyClick(user.list, Qt::Key_Return);
        QTRY_VERIFY(user.map.isVisible());
        QTRY_COMPARE(user.reads("query_outcome"), "2 of 3 scenarios match");
    }

    void followsTheDisk()
    {
        const Shelf shelf;
        Reader user;
        user.bench.library.addFolder(shelf / "in/deep/..//");
        user.openLibraryOf(shelf);
        user.clickRow(1);
        shelf.write("in/a.xml", scenarioText("car-following").substr(0, 900));
        shelf.write("in/new/d.xml", scenarioText("cut-in", "&lt;b>bold"));
        QTRY_COMPARE(user.found(), "junction cut-in <b>bold");
        QCOMPARE(user.list->currentIndex().data(), "junction");
        QTRY_VERIFY(user.reads("library_faults").startsWith("a.xml:"));
        fs::remove_all(shelf / "in");
        QTRY_VERIFY(user.reads("library_faults").contains("no such folder"));
        QCOMPARE(user.found(), "");
    }

    void aTooltipShowsTextAsItIs()
    {
        const Shelf shelf;
        fs::rename(shelf / "in/a.xml", shelf / "in/<b>a.xml");
        Reader user;
        user.openLibraryOf(shelf);
        const QString tip = user.list->model()->index(0, 0).data(Qt::ToolTipRole).toString();
        QVERIFY(QTextDocumentFragment::fromHtml(tip).toPlainText().contains("/<b>a.xml"));
    }

    void downloadsCancelsAndResumes()
    {
        const Shelf shelf;
        HubStandIn hub;
        hub.files = {{"scenarios/a.xml", shelf.read("in/a.xml").c_str()},
                     {"scenarios/b.xml", shelf.read("in/b.xml").c_str()}};
        hub.faults["scenarios/b.xml"] = "";
        Reader user;
        user.openLibrary();
        user.click("download_collection");
        QTest::qWait(100);
        QVERIFY(hub.asked.isEmpty());
        QCOMPARE(user.window.findChild<QLabel*>("download_source")->text(), textOf(hub.endpoint()));
        user.click("start_download");
        QTRY_COMPARE(user.reads("download"), "Downloading: 50%");
        user.click("download_close");
        QTRY_VERIFY(user.reads("download").contains("cancelled"));
        QTRY_COMPARE(user.found(), "car-following");

        hub.faults["scenarios/b.xml"] = httpAnswer(429);
        user.chooseFromFolderMenu("Download");
        user.click("start_download");
        QTRY_VERIFY(user.reads("download").contains("too many requests"));

        hub.faults.clear();
        user.chooseFromFolderMenu("Download");
        user.click("start_download");
        QTRY_COMPARE(user.reads("download"), "downloaded 1 of 2 files; already there: 1");
        QTRY_COMPARE(user.found(), "car-following junction");
        QVERIFY(fs::exists(shelf / "data/egoscope/PlannerForge-Scenarios/scenarios/b.xml"));
    }

    void closesDuringADownload()
    {
        const Shelf shelf;
        HubStandIn hub;
        hub.faults["tree"] = "";
        QElapsedTimer closing;
        {
            Reader user;
            user.bench.downloader.start({hub.endpoint(), shelf / "out"});
            QTRY_VERIFY(!hub.asked.isEmpty());
            closing.start();
        }
        QVERIFY(closing.elapsed() < 10'000); // The server's silence would end it after 30 s.
    }
};

QTEST_MAIN(LibraryPanelTest)
#include "LibraryPanelTest.moc"
