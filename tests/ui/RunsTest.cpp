#include "app/PlanScenario.h"
#include "app/drawing/Look.h"
#include "app/folder/Sidecars.h"
#include "model/io/VerdictWriter.h"
#include "tests/app/Client.h"
#include "tests/support/Assertions.h"
#include "tests/support/Fixtures.h"
#include "tests/ui/DemoFolder.h"
#include "tests/ui/User.h"
#include "ui/Theme.h"
#include "ui/plots/Plot.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

class RunsTest : public QObject {
    Q_OBJECT

    QUrl m_browsed;

public slots:
    void browse(const QUrl& url) { m_browsed = url; }

private slots:
    void listsOverlaysAndJumpsToWhereTwoPart()
    {
        const DemoFolder demo;
        const std::string idm = demo.solutionOf("idm");
        demo.writeInPlace(demo.path / "idm.xml", idm);
        demo.writeInPlace(demo.path / "torn.xml", idm.substr(0, idm.size() / 2));
        User user(demo.solution);
        QTRY_COMPARE(user.runs(), (QStringList{"[ ] idm.xml PASS 7/7", "[x] planner_solution.xml FAIL 1/7",
                                               "[ ] torn.xml unreadable"}));
        const QColor pink = theme::colourOf(look::otherPath.colour);
        auto* speed = user.window.findChild<Plot*>("speed_plot");
        QCOMPARE(User::pixelsOf(*speed, pink), 0);

        user.tickRun("idm.xml");
        QTRY_VERIFY(user.bench.stage().other);
        QCOMPARE(user.reads("badge"), "FAIL 1/7");
        QTest::mouseClick(user.window.findChild<QPushButton*>("parting"), Qt::LeftButton);
        const auto gapAt = [&stage = user.bench.stage()](TimeStep step) {
            return distance(stage.replay().egoPose(step)->position, stage.other->replay.egoPose(step)->position);
        };
        const TimeStep parting = user.step();
        QVERIFY(gapAt(parting) > 0.1 && gapAt(parting - 1) <= 0.1);
        user.press(Qt::Key_N);
        QVERIFY(User::pixelsOf(user.map, pink) > 20 && User::pixelsOf(*speed, pink) > 20);
        QVERIFY(!speed->otherReadout().isEmpty() && speed->otherReadout() != speed->readout());

        // Showing the other one swaps them, and unticking the shown one leaves the other.
        user.clickRun("idm.xml");
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
        QCOMPARE(user.bench.stage().otherName, "planner_solution.xml");
        user.press(Qt::Key_J);
        QCOMPARE(user.step(), parting);
        user.tickRun("idm.xml");
        QTRY_COMPARE(user.runs().first(2), (QStringList{"[ ] idm.xml PASS 7/7", "[x] planner_solution.xml FAIL 1/7"}));
        QVERIFY(!user.bench.stage().other);

        user.tickRun("torn.xml");
        QTRY_COMPARE(user.runs().back(), "[ ] torn.xml unreadable");
        fs::remove(demo.path / "torn.xml");
        QTRY_COMPARE(user.runs().size(), 2);
        demo.writeInPlace(demo.path / "torn.xml", idm.substr(0, idm.size() / 2));
        QTRY_COMPARE(user.runs().back(), "[ ] torn.xml unreadable");
        QCOMPARE(user.reads("badge"), "FAIL 1/7");
    }

    void keepsThePreviousRunAsAGhost()
    {
        const DemoFolder demo;
        const std::string naive = demo.read(demo.solution);
        User user(demo.path);
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.runs(), (QStringList{"[x] planner_solution.xml PASS 7/7", "[x] previous run FAIL 1/7"}));
        QVERIFY(user.bench.stage().parting());

        demo.writeInPlace(demo.solution, naive);
        QTRY_COMPARE(user.runs(), (QStringList{"[x] planner_solution.xml FAIL 1/7", "[x] previous run PASS 7/7"}));
        user.clickRun("previous run");
        QCOMPARE(user.reads("badge"), "PASS 7/7");
        QCOMPARE(user.bench.stage().otherName, "planner_solution.xml");
        user.clickRun("planner_solution.xml");
        QCOMPARE(user.reads("badge"), "FAIL 1/7");
        user.tickRun("previous run");
        QVERIFY(!user.bench.stage().other);
    }

    void keepsAChosenBaselineOverReruns()
    {
        const DemoFolder demo;
        demo.writeInPlace(demo.path / "base.xml", demo.solutionOf("idm"));
        User user(demo.solution);
        user.tickRun("base.xml");
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.runs(), (QStringList{"[x] base.xml PASS 7/7", "[x] planner_solution.xml PASS 7/7",
                                               "[ ] previous run FAIL 1/7"}));
        QTRY_VERIFY(user.bench.stage().other);
        fs::remove(demo.path / "base.xml");
        QTRY_VERIFY(!user.bench.stage().other);
    }

    void keepsABaselineThatARerunReplaces()
    {
        const DemoFolder demo;
        demo.writeInPlace(demo.path / "mine.xml", demo.solutionOf("idm"));
        User user(demo.path / "mine.xml");
        user.tickRun("planner_solution.xml");
        QTRY_VERIFY(user.bench.stage().other);
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.runs(), (QStringList{"[ ] mine.xml PASS 7/7", "[x] planner_solution.xml PASS 7/7",
                                               "[x] previous run FAIL 1/7"}));
    }

    void switchesBetweenScenarios()
    {
        const DemoFolder demo;
        const DemoFolder junction("junction");
        fs::copy(junction.scenario, demo.path / "junction.xml");
        std::ignore = planScenario({demo.path / "junction.xml", demo.path, {"idm"}, "turn"});
        fs::copy(tracePathOf(junction.solution), demo.path / "alone.planning-trace.json");
        User user(demo.scenario);
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.runs(), (QStringList{"[x] planner_solution.xml PASS 7/7", "[x] previous run FAIL 1/7"}));

        user.choose("scenario", "junction");
        QTRY_COMPARE(user.runs(), (QStringList{"[x] turn.xml PASS 7/7", "[ ] alone.planning-trace.json trace"}));
        QVERIFY(!user.bench.stage().other);
        user.clickRun("alone.planning-trace.json");
        QTRY_VERIFY(!user.bench.session.run()->solution);
        QCOMPARE(user.window.findChild<Plot*>("speed_plot")->readout().endsWith("m/s"), true);
    }

    void showsAnOfficialVerdictBesideOurs()
    {
        const DemoFolder demo;
        User user(demo.path);
        Verdict official = *user.bench.session.run()->verdict;
        official.tool = {"drawtonomy-cr", "0.3.0"};
        demo.writeInPlace(verdictPathOf(demo.solution), writeVerdict(official));
        QTRY_VERIFY(user.reads("official").endsWith("by drawtonomy-cr: FAIL 1/7. It agrees."));
        QCOMPARE(user.reads("disagreement"), "");

        official.checks[1] = {"goal_reached", Status::Fail, "never <b>there"};
        official.checks[2] = {"starts_at_correct_state", Status::Skip, "not run"};
        demo.writeInPlace(verdictPathOf(demo.solution), writeVerdict(official));
        QTRY_VERIFY(user.reads("official").endsWith("FAIL 2/6. It disagrees on 1 check."));
        QCOMPARE(user.reads("disagreement"), "≠ drawtonomy-cr says FAIL: never <b>there");

        official.checks = {{"traffic_rules", Status::Fail, "too fast"}};
        demo.writeInPlace(verdictPathOf(demo.solution), writeVerdict(official));
        QTRY_VERIFY(user.reads("official").endsWith("FAIL 1/1. It disagrees on 1 check."));
        QCOMPARE(user.window.findChild<QLabel*>("disagreement")->text(), "≠ drawtonomy-cr says FAIL: too fast");
        official.checks = {{"goal_reached", Status::Pass}};
        demo.writeInPlace(verdictPathOf(demo.solution), writeVerdict(official));
        QTRY_VERIFY(user.reads("official").endsWith("PASS 1/1. It does not judge what fails here."));

        demo.writeInPlace(demo.solution, demo.solutionOf("idm"));
        QTRY_COMPARE(user.reads("official"), "Official verdict: stale, and so not shown");
        QCOMPARE(user.reads("disagreement"), "");
    }

    void servesTheRunOnScreen()
    {
        const DemoFolder demo;
        const DemoFolder junction("junction");
        demo.writeInPlace(demo.path / "idm.xml", demo.solutionOf("idm"));
        User user(demo.solution);
        const auto* url = user.window.findChild<QLineEdit*>("url");
        QVERIFY(!url->isVisible());
        user.clickButtonOf(user.window.commands().serve);
        QTRY_VERIFY(url->text().contains("&solution=planner_solution.xml"));
        QTest::mouseClick(user.window.findChild<QPushButton*>("copy_url"), Qt::LeftButton);
        QCOMPARE(QGuiApplication::clipboard()->text(), url->text());
        QDesktopServices::setUrlHandler("https", this, "browse");
        QTest::mouseClick(user.window.findChild<QPushButton*>("open_url"), Qt::LeftButton);
        QDesktopServices::unsetUrlHandler("https");
        QCOMPARE(m_browsed.toEncoded(), url->text());

        const quint16 port = Client::portOf(url->text());
        Client tab(port, Client::requestFor("/events"));
        QTRY_VERIFY(tab.received().contains(": connected"));
        user.clickRun("idm.xml");
        QTRY_VERIFY(tab.received().contains(R"("solution":"idm.xml")") && url->text().contains("&solution=idm.xml"));

        user.dropOnMap(junction.path);
        QTRY_VERIFY(tab.isClosed() && Client::portOf(url->text()) != port);
        QVERIFY(user.reads("serving").startsWith("The scenario has changed"));
        Client other(Client::portOf(url->text()), Client::requestFor("/events"));
        QTRY_VERIFY(other.received().contains(": connected"));
        user.press(Qt::Key_B, Qt::ControlModifier);
        QTRY_VERIFY(other.isClosed() && !url->isVisible());
    }

    void namesABrokenSidecarAndPlaysOn()
    {
        const DemoFolder demo;
        const fs::path trace = tracePathOf(demo.solution);
        demo.writeInPlace(trace, replaced(demo.read(trace), "\"center\"", "\"middle\""));
        demo.writeInPlace(verdictPathOf(demo.solution), "{\"schema\": \"drawtonomy-verdict/1\",\n\"checks\": [");
        User user(demo.path);
        VERIFY_CONTAINS(user.reads("notices").toStdString(),
                        "planner_solution.planning-trace.json: the top level needs a \"frame\"");
        VERIFY_CONTAINS(user.reads("notices").toStdString(), "planner_solution.verdict.json:2: the file ends before");
        QCOMPARE(user.reads("badge"), "FAIL 1/7");
        user.press(Qt::Key_Space);
        QTRY_VERIFY(user.step() > 0);
    }
};

QTEST_MAIN(RunsTest)
#include "RunsTest.moc"
