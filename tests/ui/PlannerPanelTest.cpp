#include "app/drawing/Fan.h"
#include "tests/support/Assertions.h"
#include "tests/ui/DemoFolder.h"
#include "tests/ui/User.h"
#include "ui/panels/CandidateTable.h"
#include "ui/panels/WeightControl.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QProgressBar>
#include <QSignalSpy>
#include <QSlider>
#include <QSortFilterProxyModel>
#include <QTableView>

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// As the trace of the shown run records it; negative when it does not.
double plannedWeight(const User& user, std::string_view name)
{
    const std::optional<Trace>& trace = user.bench.session.run()->trace;
    for (const auto& [recorded, value] : trace ? trace->planner.weights : NamedValues())
        if (recorded == name)
            return value;
    return -1;
}

void tickRerun(const User& user)
{
    auto* box = user.window.findChild<QCheckBox*>("reruns");
    QTest::mouseClick(box, Qt::LeftButton, {}, {8, box->height() / 2});
}

void runLattice(const User& user)
{
    user.press(Qt::Key_F5);
    QTRY_COMPARE(user.reads("badge"), "PASS 7/7");
}

} // namespace

class PlannerPanelTest : public QObject {
    Q_OBJECT

private slots:
    void plansWithWhatThePanelSays()
    {
        const DemoFolder demo;
        User user(demo.path);
        user.choose("vehicle", "VW");
        user.choose("prediction", "constant");
        user.choose("preset", "comfort");
        auto* number = user.window.findChild<WeightControl*>("jerk_weight")->findChild<QDoubleSpinBox*>();
        QCOMPARE(number->text(), "0.2");
        QTest::mouseClick(number, Qt::LeftButton);
        user.press(Qt::Key_A, Qt::ControlModifier);
        user.type("0,75");
        QCOMPARE(user.bench.session.isPlanning(), false);

        const QSignalSpy progress(user.window.findChild<QProgressBar*>(), &QProgressBar::valueChanged);
        user.press(Qt::Key_F5);
        QTRY_COMPARE(plannedWeight(user, "jerk"), 0.75);
        QCOMPARE(plannedWeight(user, "lateral_jerk"), 0.8);
        QCOMPARE(user.bench.session.run()->trace->planner.prediction, "constant-velocity");
        QCOMPARE(user.bench.session.run()->egos.front().dynamics.type(), VehicleType::VwVanagon);
        QCOMPARE(user.window.findChild<QComboBox*>("preset")->currentIndex(), -1);
        QVERIFY(progress.size() > 10);
    }

    void movesTheTrajectoryWithAWeight()
    {
        const DemoFolder demo;
        User user(demo.path);
        runLattice(user);
        const std::shared_ptr<const Presentation> before = user.bench.stage().shown;
        tickRerun(user);

        auto* weight = user.window.findChild<WeightControl*>("acceleration_weight");
        auto* slider = weight->findChild<QSlider*>();
        const int y = slider->height() / 2;
        User::turnWheel(slider, {20, 5});
        QCOMPARE(weight->value(), 0);
        QTest::mousePress(slider, Qt::LeftButton, {}, {6, y});
        for (const int x : {slider->width() / 2, slider->width() * 3 / 4, slider->width()}) {
            QTest::mouseMove(slider, {x - 4, y});
            QTest::mouseMove(slider, {x, y});
            QVERIFY(weight->value() > 0);
            QTRY_COMPARE(plannedWeight(user, "acceleration"), weight->value());
        }
        QTest::mouseRelease(slider, Qt::LeftButton, {}, {slider->width(), y});
        QCOMPARE(weight->value(), 100);
        QTRY_COMPARE(fanAt(user.bench.stage().replay(), 0, {}).size(), 12);

        // The ghost is the run from before the drag.
        QCOMPARE(user.bench.stage().other->replay.run().solution->fingerprint,
                 before->replay.run().solution->fingerprint);
        QVERIFY(user.bench.stage().parting());
    }

    void cancelsAndWritesNothing()
    {
        const DemoFolder demo;
        // It stands until a goal that opens after 9,000 steps.
        demo.writeInPlace(
            demo.scenario,
            shown(demo.read(demo.scenario))
                .replace(QRegularExpression(
                             R"(<intervalStart>\d+</intervalStart>\s*<intervalEnd>\d+</intervalEnd>\s*</time>)"),
                         "<intervalStart>9000</intervalStart><intervalEnd>9100</intervalEnd></time>")
                .toStdString());
        User user(demo.path);
        const std::map<std::string, std::string> files = demo.root.contents();
        user.press(Qt::Key_F5);
        QVERIFY(user.bench.session.isPlanning());
        user.clickButtonOf(user.window.commands().cancel);
        QTRY_VERIFY(user.window.commands().run->isEnabled());
        QVERIFY(demo.root.contents() == files);
    }

    void linksTheCandidateTableToTheMap()
    {
        const DemoFolder demo;
        User user(demo.path);
        auto* table = user.window.findChild<QTableView*>("candidates");
        const QAbstractItemModel& rows = *table->model();
        const QAbstractItemModelTester tester(static_cast<QSortFilterProxyModel*>(table->model())->sourceModel());
        user.press(Qt::Key_5, Qt::AltModifier);
        QTRY_COMPARE(user.reads("cycle"), "The trace has none for this cycle.");
        runLattice(user);
        user.map.setFocus();
        user.press(Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(user.reads("cycle"), "12 in this cycle");
        QVERIFY(rows.columnCount() > CandidateTable::FirstTerm);

        const auto costs = [&rows] {
            QList<double> column;
            for (int row = 0; row < rows.rowCount(); ++row)
                column << rows.index(row, CandidateTable::Cost).data(CandidateTable::sortRole).toDouble();
            return column;
        };
        QVERIFY(std::ranges::is_sorted(costs()));
        QHeaderView* header = table->horizontalHeader();
        for (int click = 0; click < 2; ++click)
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                              {header->sectionPosition(CandidateTable::Cost) + 15, 8});
        QVERIFY(std::ranges::is_sorted(costs(), std::greater()) && costs().front() > costs().back());

        const QImage plain = user.map.grab().toImage();
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->visualRect(rows.index(0, 0)).center());
        const std::vector<FanLine> fan = fanAt(user.bench.stage().replay(), user.step(), {});
        QCOMPARE(user.bench.stage().selected, (Subject{Subject::Kind::Candidate, 0, fan.back().index}));
        QVERIFY(user.map.grab().toImage() != plain);
        user.press(Qt::Key_Right);
        QVERIFY(!user.bench.stage().selected && table->selectionModel()->selectedRows().isEmpty());

        user.press(Qt::Key_Left);
        user.clickAt(fan.front().path[3]);
        QCOMPARE(user.bench.stage().selected->kind, Subject::Kind::Candidate);
        const int rank = table->selectionModel()->selectedRows().value(0).data().toInt();
        QCOMPARE(fan.at(rank - 1).index, user.bench.stage().selected->part);
        user.press(Qt::Key_4, Qt::AltModifier);
        QVERIFY(user.inspects().startsWith(QString("candidate %1 of ego | outcome").arg(rank)));

        const QImage byReason = user.map.grab().toImage();
        user.press(Qt::Key_5, Qt::AltModifier);
        user.choose("colours", "by ra");
        QVERIFY(user.bench.stage().layers.coloursByRank && user.map.grab().toImage() != byReason);
    }
};

QTEST_MAIN(PlannerPanelTest)
#include "PlannerPanelTest.moc"
