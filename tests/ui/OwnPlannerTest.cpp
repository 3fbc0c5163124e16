#include "app/PlanScenario.h"
#include "app/QtPaths.h"
#include "app/runner/Registry.h"
#include "tests/support/Assertions.h"
#include "tests/ui/DemoFolder.h"
#include "tests/ui/User.h"
#include "ui/export/Export.h"
#include "ui/map/MapKey.h"
#include "ui/panels/WeightControl.h"

#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QMovie>
#include <QPlainTextEdit>
#include <QPushButton>

#include <csignal>

using namespace egoscope;
using namespace egoscope::test;

namespace {

QDialog* openDialog()
{
    return qobject_cast<QDialog*>(QApplication::activeModalWidget());
}

void answer(User& user, const QString& text)
{
    QVERIFY(openDialog());
    for (QPushButton* button : openDialog()->findChildren<QPushButton*>())
        if (button->text().remove('&') == text && button->window() == openDialog()) {
            QTest::mouseClick(button, Qt::LeftButton);
            break;
        }
    if (!openDialog()) {
        user.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window));
    }
}

void fillIn(const QString& name, const QString& text)
{
    auto* edit = openDialog()->findChild<QLineEdit*>(name);
    edit->clear();
    QTest::keyClicks(edit, text);
}

QString consoleOf(const User& user)
{
    const auto* console = user.window.findChild<QPlainTextEdit*>("console");
    return console->viewport()->visibleRegion().isEmpty() ? QString() : console->toPlainText();
}

/// A demo, and beside it a shell script that is registered as the planner `mine`.
struct Rig {
    explicit Rig(const std::string& script, const std::string& settings = "command: 'sh planner.sh {scenario} {out}'")
    {
        home.write("egoscope/planner.sh", script);
        home.write("egoscope/good.xml", demo.solutionOf("idm"));
        home.write("egoscope/planners.yaml", "planners:\n  mine: {" + settings + "}\n");
        user.emplace(demo.path, &home);
        user->choose("planner", "mine");
    }

    DemoFolder demo;
    ScratchFolder home;
    std::optional<User> user;
};

} // namespace

class OwnPlannerTest : public QObject {
    Q_OBJECT

private slots:
    void isRegisteredRunAndRemovedInTheWindow()
    {
        const DemoFolder demo;
        const ScratchFolder work;
        work.write("good.xml", demo.solutionOf("idm"));
        work.write("w.yaml", "gap: 2.0 # metres\nbias: -1\n");
        work.write("my planner.sh", R"(cat "$3"; printf '10%%\r20%%\r<b>done</b>\n'; cp good.xml "$2")");
        User user(demo.path);
        user.clickButtonOf(user.window.commands().addPlanner);
        fillIn("name", "R&D");
        fillIn("working folder", toQString(work.path()));
        fillIn("weights file", "w.yaml");
        fillIn("command", "sh 'my planner.sh' {scenario} {out}");
        answer(user, "Save");
        VERIFY_CONTAINS(openDialog()->findChild<QLabel*>("error")->text().toStdString(), "put {weights} in it");
        fillIn("command", "sh 'my planner.sh' {scenario} {out} {weights}");
        answer(user, "Save");
        QCOMPARE(user.window.commands().run->text(), "&Run R&&D");

        user.window.findChild<WeightControl*>("gap_weight")->findChild<QDoubleSpinBox*>()->setValue(7);
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
        QCOMPARE(consoleOf(user), "Running R&D\ngap: 7.0 # metres\nbias: -1\n<b>done</b>\n");
        QVERIFY(user.reads("report").startsWith("R&D ran for ") && user.bench.stage().other);

        user.clickButtonOf(user.window.commands().editPlanner);
        answer(user, "Remove");
        answer(user, "Yes");
        QCOMPARE(user.window.commands().run->text(), "&Run lattice");
        QVERIFY(registeredPlanners(userRegistryPath()).empty());
    }

    void streamsItsOutputAndIsCancelled()
    {
        Rig rig("sleep 600 & echo $!; wait");
        const std::map<std::string, std::string> files = rig.demo.root.contents();
        rig.user->press(Qt::Key_F5);
        QTRY_VERIFY(consoleOf(*rig.user).section('\n', 1, 1).toInt() > 0);
        const int child = consoleOf(*rig.user).section('\n', 1, 1).toInt();
        QCOMPARE(kill(child, 0), 0);
        rig.user->press(Qt::Key_Escape);
        QTRY_VERIFY(rig.user->window.commands().run->isEnabled());
        QCOMPARE(kill(child, 0), -1);
        QVERIFY(rig.demo.root.contents() == files);
    }

    void aCrashTakesThePlaceOfTheRunUntilTheNext()
    {
        Rig rig("if [ -e tried ]; then cp good.xml \"$2\"; else touch tried; echo 'KeyError: 5'; exit 1; fi");
        User& user = *rig.user;
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.reads("outcome"), "crashed");
        QCOMPARE(user.reads("lastLines"), "KeyError: 5");
        QCOMPARE(user.reads("badge") + user.reads("error"), "");
        QCOMPARE(user.runs(), (QStringList{"[x] planner_solution.run.json crashed", "[x] previous run FAIL 1/7"}));
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
        QCOMPARE(user.reads("outcome"), "");

        // The same from another process.
        std::filesystem::remove(rig.home / "egoscope/tried");
        const OutsidePlanner planner = registeredPlanners(userRegistryPath()).front();
        const PlannerChoice choice{.name = "mine", .outside = planner};
        const PlanRequest request{rig.demo.scenario, rig.demo.path, choice};
        std::ignore = planScenario(request);
        QTRY_COMPARE(user.reads("outcome"), "crashed");
        QVERIFY(!user.bench.session.isStale());
    }

    void aCrashAfterAGoodSolutionShowsNoPass()
    {
        Rig rig("cp good.xml \"$2\"; exit 1");
        rig.user->press(Qt::Key_F5);
        QTRY_COMPARE(rig.user->reads("outcome"), "crashed");
        QCOMPARE(rig.user->reads("badge"), "");
        QCOMPARE(badgeAt(rig.user->bench.stage().replay(), 0), "crashed");
    }

    void aClaimShowsAsSelfReported()
    {
        Rig rig(R"(name=$(basename "$2" .xml); mkdir -p logs/$name; cp a.gif logs/$name
echo "$name;1;40;success;goal reached" >> logs/score_overview.csv)",
                "command: sh planner.sh, log_dir: logs");
        User& user = *rig.user;
        exportShot({.stage = user.bench.stage(), .pixels = {160, 90}, .camera = user.map.camera(), .steps = {0, 3}},
                   rig.home / "egoscope/a.gif");
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.reads("outcome"), "self-reported");
        QCOMPARE(user.reads("badge"), "");
        QVERIFY(user.reads("claim").startsWith("It reports success: goal reached, at step 40. It left no trajectory"));
        QCOMPARE(user.runs().front(), "[x] planner_solution.run.json self-reported");
        QTest::mouseClick(user.window.findChild<QPushButton*>("animation"), Qt::LeftButton);
        QTRY_VERIFY(user.window.findChild<QMovie*>()->currentFrameNumber() > 0);
    }

    void aFoldersCommandWaitsForApproval()
    {
        const DemoFolder demo;
        const auto offer = [&demo](const std::string& mark) {
            demo.writeInPlace(demo.path / "planners.yaml",
                              "planners: {theirs: {command: [sh, -c, 'echo " + mark + " >> ran', '{scenario}']}}");
        };
        const auto ran = [&demo] {
            return std::filesystem::exists(demo.path / "ran") ? demo.read(demo.path / "ran") : "";
        };
        offer("a");
        User user(demo.path);
        user.choose("planner", "theirs");
        QCOMPARE(user.window.findChild<QComboBox*>("planner")->currentText(), "theirs (this folder)");
        user.press(Qt::Key_F5);
        QVERIFY(openDialog()->findChild<QPlainTextEdit*>("registration")->toPlainText().contains("echo a >> ran"));
        QTest::keyClick(openDialog(), Qt::Key_Return);
        QVERIFY(!openDialog() && !user.bench.session.isPlanning());

        user.window.commands().run->trigger();
        answer(user, "Approve and Run");
        QTRY_COMPARE(user.reads("outcome"), "no solution");
        user.press(Qt::Key_F5);
        QTRY_VERIFY(!user.bench.session.isPlanning());
        COMPARE_TEXT(ran(), "a\na\n");

        offer("b");
        user.press(Qt::Key_F5);
        QVERIFY(openDialog() && !user.bench.session.isPlanning());
    }

    void aBrokenRegistryIsNamedAndRunsNoOtherPlanner()
    {
        Rig rig("true");
        rig.home.write("egoscope/planners.yaml", "planners:\n  mine:\n    comand: x\n");
        rig.user->press(Qt::Key_F5);
        QVERIFY(!rig.user->bench.session.isPlanning());
        QTRY_VERIFY(rig.user->reads("plannerErrors").contains("planners.yaml:3: there is no setting 'comand'"));
    }
};

QTEST_MAIN(OwnPlannerTest)
#include "OwnPlannerTest.moc"
