#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/session/BatchView.h"
#include "tests/support/Assertions.h"
#include "tests/ui/DemoFolder.h"
#include "tests/ui/User.h"
#include "ui/dashboard/ChartView.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

namespace {

QTableView& tableOf(const User& user)
{
    return *user.window.findChild<QTableView*>("rows");
}

int columnOf(const User& user, const QString& title)
{
    const QAbstractItemModel& model = *tableOf(user).model();
    for (int column = 0; column < model.columnCount(); ++column)
        if (model.headerData(column, Qt::Horizontal) == title)
            return column;
    return -1;
}

/// A column from top to bottom, joined by `, `.
QString cells(const User& user, const QString& title)
{
    const QAbstractItemModel& model = *tableOf(user).model();
    QStringList texts;
    for (int row = 0; row < model.rowCount(); ++row)
        texts << model.index(row, columnOf(user, title)).data().toString();
    return texts.join(", ");
}

void filterBy(const User& user, const QString& text)
{
    user.press(Qt::Key_F, Qt::ControlModifier);
    user.type(text);
    user.press(Qt::Key_Return);
}

void fillInBatch(const User& user, const fs::path& scenarios, const fs::path& folder, const QString& planner)
{
    user.window.findChild<QPlainTextEdit*>("batch_scenarios")->setPlainText(toQString(scenarios));
    user.window.findChild<QLineEdit*>("batch_folder")->setText(toQString(folder));
    auto* planners = user.window.findChild<QComboBox*>("batch_planner");
    QTest::keyClicks(planners, planner);
    QVERIFY(planners->currentText().startsWith(planner));
}

void click(const User& user, const QString& button)
{
    QTest::mouseClick(user.window.findChild<QPushButton*>(button), Qt::LeftButton);
}

void awaitDialogsEnd(User& user)
{
    QTRY_VERIFY(!user.window.findChild<QDialog*>());
    user.window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&user.window));
}

} // namespace

class DashboardTest : public QObject {
    Q_OBJECT

    /// `naive` collides in both scenarios, and `lattice` in neither. A third file is broken.
    ScratchFolder m_root;
    fs::path m_scenarios = m_root / "scenarios";

    fs::path batchOfPlanners(const std::string& name, const std::vector<PlannerChoice>& planners)
    {
        std::ignore = runBatch({.paths = {m_scenarios}, .folder = m_root / name, .planners = planners});
        return m_root / name;
    }

private slots:
    void initTestCase()
    {
        qputenv("XDG_DATA_HOME", (m_root / "data").c_str());
        fs::create_directory(m_scenarios);
        for (const std::string name : {"cut-in", "junction"})
            fs::copy(DemoFolder(name).scenario, m_scenarios / (name + ".xml"));
        m_root.write("scenarios/<b>broken.xml", "<commonRoad");
        batchOfPlanners("old", {{"lattice"}});
        batchOfPlanners("new", {{"naive"}});
        batchOfPlanners("both", {{"lattice"}, {"naive"}});
    }

    void opensFromItsTableAndFromRecentFolders()
    {
        const ScratchFolder preferences;
        {
            User user(m_root / "both" / batchTableName, &preferences);
            QCOMPARE(user.window.windowTitle(), "both — egoscope");
            QCOMPARE(user.reads("side0"), "2 of 3 passed, 1 with bad input");
            QCOMPARE(user.reads("side1_title"), "naive");
            QCOMPARE(cells(user, "Result"), "✕ ERROR, ✕ ERROR, ✕ FAIL, ✕ FAIL, ✓ PASS, ✓ PASS");
            QCOMPARE(user.window.findChild<QTableWidget*>("heat map")->horizontalHeaderItem(1)->text(), "lattice");
            filterBy(user, "cut-in");
            user.press(Qt::Key_Return);
            QTRY_VERIFY(user.map.isVisible());
        }
        User user({}, &preferences);
        QCOMPARE(user.window.commands().recentMenu->actions().size(), 1);
        user.window.commands().recentMenu->actions().front()->trigger();
        QTRY_COMPARE(user.reads("batch"), "both");
    }

    void sortsAndFilters()
    {
        User user(m_root / "both");
        const QAbstractItemModelTester tester(tableOf(user).model());
        for (int i = 0; i < columnOf(user, "Scenario"); ++i)
            user.press(Qt::Key_Right);
        user.press(Qt::Key_S);
        user.press(Qt::Key_S);
        QCOMPARE(cells(user, "Scenario"), "junction, junction, cut-in, cut-in, <b>broken, <b>broken");

        // Figures sort as numbers, and a row without one is last either way.
        QHeaderView* header = tableOf(user).horizontalHeader();
        const QPoint cost(header->sectionViewportPosition(columnOf(user, "Cost")) + 20, 8);
        for (const int sign : {1, -1}) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, cost);
            const QStringList costs = cells(user, "Cost").split(", ");
            QVERIFY(!costs[3].isEmpty() && costs[4].isEmpty());
            QVERIFY(std::ranges::is_sorted(costs.first(4), {},
                                           [=](const QString& text) { return sign * text.toDouble(); }));
        }

        filterBy(user, "NAIVE junc");
        QCOMPARE(cells(user, "Scenario") + ' ' + cells(user, "Planner"), "junction naive");
        user.press(Qt::Key_Escape);
        user.choose("results", "passed");
        QCOMPARE(cells(user, "Planner"), "lattice, lattice");
        user.choose("planners", "naive");
        QCOMPARE(user.reads("shown"), "0 of 6 shown");
        user.press(Qt::Key_Escape);
        QCOMPARE(user.reads("shown"), "6 of 6 shown");
    }

    void filtersByEveryBar()
    {
        User user(m_root / "both");
        const std::vector<Chart>& charts = user.bench.batches.view()->charts;
        const QList<ChartView*> views = user.window.findChildren<ChartView*>();
        QCOMPARE(views.size(), 4);
        for (std::size_t i = 0; i < charts.size(); ++i)
            for (std::size_t bar = 0; bar < charts[i].labels.size(); ++bar) {
                ChartView* view = views[qsizetype(i)];
                const std::size_t runs = charts[i].series[0][bar].total() + charts[i].series[1][bar].total();
                for (const int expected : {int(runs), 6}) {
                    QTest::mouseClick(view, Qt::LeftButton, {}, view->barRect(bar).center().toPoint());
                    QCOMPARE(tableOf(user).model()->rowCount(), expected);
                }
            }
        views.front()->setFocus();
        user.press(Qt::Key_Down); // From the last bar round to the first.
        user.press(Qt::Key_Return);
        QCOMPARE(cells(user, "Cause"), "bad input, bad input");
    }

    void opensARowAtItsFailureAndComesBack()
    {
        User user(m_root / "new");
        filterBy(user, "collision");
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Return);
        QTRY_VERIFY(user.map.isVisible());
        QCOMPARE(user.window.windowTitle(), "junction.xml — egoscope");
        QCOMPARE(user.step(), user.collisionStep());
        const auto* verdict = user.window.findChild<QDockWidget*>("Verdict");
        QTRY_VERIFY(verdict->isVisible());
        const QSize mapSize = user.map.size();

        user.press(Qt::Key_B);
        QVERIFY(tableOf(user).hasFocus() && !user.map.isVisible() && !verdict->isVisible());
        QCOMPARE(cells(user, "Scenario"), "cut-in, junction");
        QCOMPARE(tableOf(user).currentIndex().row(), 1);
        user.press(Qt::Key_Home); // The table's, and not the playhead's.
        QCOMPARE(user.step(), user.collisionStep());

        const QPoint first = tableOf(user).visualRect(tableOf(user).model()->index(0, 1)).center();
        QTest::mouseClick(tableOf(user).viewport(), Qt::LeftButton, {}, first);
        QTest::mouseDClick(tableOf(user).viewport(), Qt::LeftButton, {}, first);
        QTRY_COMPARE(user.window.windowTitle(), "cut-in.xml — egoscope");
        QCOMPARE(user.step(), user.collisionStep());
        QTRY_COMPARE(user.map.width(), mapSize.width());
    }

    void showsErrorsAndKeepsTheBatch()
    {
        User user(m_root / "new");
        VERIFY_CONTAINS(user.reads("reason").toStdString(), "<b>broken.xml:1");
        user.press(Qt::Key_Return);
        QTRY_VERIFY(user.reads("error").contains("<b>broken.xml:1"));

        const ScratchFolder damaged;
        fs::copy(m_root / "new" / batchRecordName, damaged.path());
        damaged.write(std::string(batchRowsName), "nonsense\n");
        user.dropOnMap(damaged.path());
        QTRY_VERIFY(user.reads("error").contains("results.jsonl:1: this is not a row"));
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.answerFileDialog(m_scenarios);
        QTRY_VERIFY(user.reads("error").contains("is not a batch"));
        QCOMPARE(user.reads("batch"), "new");
    }

    void comparesTwoBatches()
    {
        User user(m_root / "new");
        user.press(Qt::Key_D, Qt::ControlModifier);
        user.answerFileDialog(m_root / "old");
        QTRY_COMPARE(user.reads("comparison_title"), "2 newly failing, 0 newly passing");
        VERIFY_CONTAINS(user.reads("comparison").toStdString(), "worse: 2 → 0 of 3 pass");
        QCOMPARE(user.reads("side0_title"), "Before: old · lattice");
        user.choose("results", "newly failing");
        QCOMPARE(cells(user, "Scenario"), "cut-in, junction");

        tableOf(user).setFocus();
        user.press(Qt::Key_Return);
        QTRY_VERIFY(user.bench.stage().other);
        QVERIFY(user.bench.stage().other->replay.run().verdict->hasPassed());
        QCOMPARE(user.bench.stage().otherName, "old · lattice");
        QCOMPARE(user.step(), user.collisionStep());

        user.press(Qt::Key_B);
        user.press(Qt::Key_T, Qt::ControlModifier);
        QTRY_COMPARE(user.reads("comparison_title"), "0 newly failing, 2 newly passing");
        user.press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_COMPARE(user.reads("side0_title"), "lattice");
    }

    void comparesTwoPlanners()
    {
        User user(batchOfPlanners("vehicles", {{"lattice"}, {"naive", {.vehicle = VehicleType(1)}}}));
        auto* menu = user.window.findChild<QMenu*>("comparisons");
        menu->popup({});
        const QList<QAction*> actions = menu->actions();
        const auto pair = std::ranges::find(actions, "lattice → naive", &QAction::text);
        QVERIFY(pair != actions.end());
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*pair).center());
        QTRY_COMPARE(user.reads("side1_title"), "After: naive");
        VERIFY_CONTAINS(user.reads("comparison_remark").toStdString(), "vehicle: BMW 320i → ");
    }

    void rerunsWithoutTouchingTheBatch()
    {
        const auto before = m_root.contents();
        User user(m_root / "new");
        filterBy(user, "cut-in");
        user.press(Qt::Key_Return);
        QTRY_VERIFY(user.map.isVisible());
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
        QCOMPARE(user.bench.session.run()->solutionPath, m_root / "new/cut-in/rerun.xml");
        VERIFY_CONTAINS(user.reads("notices").toStdString(), "its settings differ (planner: naive → lattice");
        QVERIFY(std::ranges::includes(m_root.contents(), before));
    }

    void rerunsWithoutWritingBesideADataSet()
    {
        const DemoFolder dataSet;
        std::ignore =
            runBatch({.paths = {dataSet.scenario}, .folder = m_root / "judged", .solutions = {dataSet.solution}});
        const auto before = dataSet.root.contents();
        User user(m_root / "judged");
        user.press(Qt::Key_Return);
        QTRY_COMPARE(user.reads("badge"), "FAIL 1/7");
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
        VERIFY_CONTAINS(user.reads("notices").toStdString(), (m_root / "data/egoscope/reruns").string());
        QVERIFY(dataSet.root.contents() == before);
    }

    void startsABatchAndShowsRefusals()
    {
        User user;
        user.press(Qt::Key_N, Qt::ControlModifier);
        fillInBatch(user, m_scenarios, m_root / "old", "naive");
        click(user, "start");
        QTRY_VERIFY(user.reads("refusal").contains("holds a batch with other settings"));
        user.window.findChild<QLineEdit*>("batch_folder")->setText(toQString(m_root / "lattice-1"));
        click(user, "start");
        awaitDialogsEnd(user);
        QTRY_VERIFY(!user.bench.launcher.isRunning() && user.reads("shown") == "3 of 3 shown");
        QTRY_COMPARE(user.reads("batch_state"), "");
        QCOMPARE(user.reads("side0_title"), "naive");

        user.press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(user.window.findChild<QLineEdit*>("batch_folder")->text().endsWith("/lattice-2"));
    }

    /// The folder's planner waits at the second scenario for as long as a file exists.
    void cancelsAndResumesAnApprovedPlanner()
    {
        const DemoFolder demo;
        const ScratchFolder work;
        fs::create_directory(work / "in");
        fs::copy(demo.scenario, work / "in/a.xml");
        fs::copy(demo.scenario, work / "in/b.xml");
        work.write("hold", "");
        work.write("plan.sh", "cd \"$(dirname \"$0\")\"\nbasename \"$1\" >> calls\n"
                              "case $1 in */b.xml) while [ -e hold ]; do sleep 0.02; done;; esac\n"
                              "cp '" +
                                  demo.solution.string() + "' \"$2/solution.xml\"\n");
        demo.writeInPlace(demo.path / "planners.yaml", "planners:\n  slow:\n    command: [sh, '" +
                                                           (work / "plan.sh").string() + "', '{scenario}', '{out}']\n");
        const ScratchFolder preferences;
        const auto awaitFirstRow = [](const User& user) {
            QTRY_VERIFY(user.reads("batch_state").contains("1 of 2") && user.reads("shown") == "1 of 1 shown");
        };
        {
            User user(demo.path, &preferences);
            user.press(Qt::Key_N, Qt::ControlModifier);
            fillInBatch(user, work / "in", work / "out", "slow");
            click(user, "start");
            const auto* entry = user.window.findChild<QPlainTextEdit*>("registration");
            QVERIFY(entry && !user.bench.launcher.isRunning());
            static_cast<QDialog*>(entry->window())->accept();
            awaitDialogsEnd(user);
            awaitFirstRow(user);
            click(user, "cancel_batch");
            QTRY_COMPARE(user.reads("batch_state"), "This batch is unfinished. Rows so far: 1.");

            click(user, "resume_batch");
            click(user, "start");
            awaitDialogsEnd(user);
            awaitFirstRow(user);
        } // Closing the window ends the planner that waits.

        fs::remove(work / "hold");
        User user(demo.path, &preferences);
        user.dropOnMap(work / "out");
        QTRY_COMPARE(user.reads("batch_state"), "This batch is unfinished. Rows so far: 1.");
        click(user, "resume_batch");
        click(user, "start");
        QTRY_COMPARE(user.reads("shown"), "2 of 2 shown");
        QTRY_VERIFY(user.reads("batch_state").startsWith("1 of the 2 results"));
        QCOMPARE(textOf(work.read("calls")).count("a.xml"), 1);
    }
};

QTEST_MAIN(DashboardTest)
#include "DashboardTest.moc"
