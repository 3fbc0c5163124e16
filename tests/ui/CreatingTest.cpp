#include "app/ErrorOf.h"
#include "app/QtPaths.h"
#include "app/generate/Generate.h"
#include "checker/lint/Lint.h"
#include "tests/support/MapStandIn.h"
#include "tests/ui/Maker.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QSignalSpy>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

#define VERIFY_SAYS(user, part)                                                                                        \
    QTRY_VERIFY2_WITH_TIMEOUT((user).reads("progress").contains(part), qPrintable((user).reads("progress")), 30'000)

namespace {

/// Three lanes of 300 m to the east, with their centres at y = -2, -6 and -10.
std::string roadText()
{
    QString lanes;
    for (const int id : {-1, -2, -3})
        lanes += QString(R"(<lane id="%1" type="driving"><width sOffset="0" a="4" b="0" c="0" d="0"/></lane>)").arg(id);
    return QString(R"(<OpenDRIVE><header revMajor="1" revMinor="5"/><road id="1" length="300" junction="-1">
<planView><geometry s="0" x="0" y="0" hdg="0" length="300"><line/></geometry></planView>
<lanes><laneSection s="0"><center><lane id="0" type="none"/></center><right>%1</right></laneSection></lanes>
</road></OpenDRIVE>)")
        .arg(lanes)
        .toStdString();
}

/// `Ego` at 20 m in the first lane and `Other` at 60 m in the second, for 10 s. `extra` is an action of the other.
std::string storyText(const QString& extra = {})
{
    const QString entity = R"(<ScenarioObject name="%1"><Vehicle name="car" vehicleCategory="car"><BoundingBox>
<Center x="0" y="0" z="0"/><Dimensions width="1.8" length="4.5" height="1.5"/></BoundingBox></Vehicle></ScenarioObject>)";
    const QString start = R"(<Private entityRef="%1"><PrivateAction><TeleportAction><Position>
<LanePosition roadId="1" laneId="%2" s="%3" offset="0"/></Position></TeleportAction></PrivateAction>
<PrivateAction><LongitudinalAction><SpeedAction>
<SpeedActionDynamics dynamicsShape="step" value="0" dynamicsDimension="time"/>
<SpeedActionTarget><AbsoluteTargetSpeed value="10"/></SpeedActionTarget></SpeedAction></LongitudinalAction></PrivateAction>
%4</Private>)";
    return QString(R"(<OpenSCENARIO><FileHeader revMajor="1" revMinor="1"/>
<RoadNetwork><LogicFile filepath="road.xodr"/></RoadNetwork><Entities>%1</Entities>
<Storyboard><Init><Actions>%2</Actions></Init><StopTrigger><ConditionGroup>
<Condition name="end" delay="0" conditionEdge="none"><ByValueCondition>
<SimulationTimeCondition value="10" rule="greaterThan"/></ByValueCondition></Condition>
</ConditionGroup></StopTrigger></Storyboard></OpenSCENARIO>)")
        .arg(entity.arg("Ego") + entity.arg("Other"),
             start.arg("Ego", "-1", "20", "") + start.arg("Other", "-2", "60", extra))
        .toStdString();
}

struct Creator : Maker {
    [[nodiscard]] QString chosen(const QString& name) const { return control<QComboBox>(name)->currentText(); }

    void select(const QString& name, const QString& text) const
    {
        auto* box = control<QComboBox>(name);
        QTest::keyClick(box, Qt::Key_Home);
        for (int i = 0; i < box->count() && !box->currentText().startsWith(text); ++i)
            QTest::keyClick(box, Qt::Key_Down);
    }

    [[nodiscard]] QPoint previewed(Point point) const { return control<Preview>()->projection()(point).toPoint(); }

    void clickInPreview(Point point) const
    {
        QTest::mouseClick(control<Preview>(), Qt::LeftButton, {}, previewed(point));
        QVERIFY(QSignalSpy(control<Preview>(), &Preview::clicked).wait());
        QTRY_VERIFY(canCreate());
    }

    void drop(const fs::path& file)
    {
        dropOnMap(file);
        QTRY_VERIFY(dialog());
    }

    void askToGenerate() const
    {
        press(Qt::Key_G, Qt::ControlModifier);
        QTRY_VERIFY(dialog());
    }
};

bool hasSumo()
{
    return errorOf(requireSumo).empty();
}

} // namespace

class CreatingTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        m_home.emplace();
        m_web.emplace();
        m_home->write("road.xodr", roadText());
    }

    void importsWithTheEgoAndTheGoalThatWereClicked()
    {
        Creator user;
        user.drop(m_home->write("two.xosc", storyText()));
        QTRY_VERIFY2(user.canCreate(), qPrintable(user.reads("progress")));
        QCOMPARE(user.chosen("ego"), "Ego");
        user.clickInPreview({60, -6});
        QCOMPARE(user.chosen("ego"), "Other");
        user.clickInPreview({70, 30});
        QVERIFY(!user.reads("progress").isEmpty());
        QCOMPARE(user.chosen("goal"), "Where the file takes the ego");
        user.clickInPreview({140, -10});
        QCOMPARE(user.reads("progress"), "");
        user.createAndOpen();

        QCOMPARE(user.bench.session.run()->scenarioPath, *m_home / "egoscope-scenarios/two_1.xml");
        const PlanningProblem& problem = user.scenario().problems.at(0);
        QVERIFY(distance(problem.initial.pose.position, {60, -6}) < 0.1);
        QVERIFY(contains(problem.goals.at(0).region, {140, -10}));
        user.run();
    }

    void goesOnWithoutWhatIsNotModelledOnlyWhenTold()
    {
        Creator user;
        user.drop(m_home->write("odd.xosc", storyText(R"(<PrivateAction><WarpAction/></PrivateAction>)")));
        QTRY_VERIFY2(!user.reads("unmodelled").isEmpty(), qPrintable(user.reads("progress")));
        const QString listed = user.control<QPlainTextEdit>("left_out")->toPlainText();
        QVERIFY2(listed.startsWith("odd.xosc:") && listed.contains("WarpAction"), qPrintable(listed));
        QVERIFY(!user.canCreate());
        user.click("go_on");

        user.write("output", toQString(m_home->write("mine.xml", "<mine/>")));
        user.click("create");
        VERIFY_SAYS(user, "exists");
        QVERIFY(m_home->read("mine.xml") == "<mine/>");
        user.write("output", "~/other");
        user.createAndOpen();
        QCOMPARE(user.bench.session.run()->scenarioPath, *m_home / "other.xml");
    }

    void importsARoadAloneAndExplainsABrokenFile()
    {
        Creator user;
        user.press(Qt::Key_I, Qt::ControlModifier);
        auto* name = user.window.findChild<QLineEdit*>("fileNameEdit");
        name->setText(toQString(m_home->write("broken.xosc", storyText().substr(0, 400))));
        QTest::keyClick(name, Qt::Key_Return);
        VERIFY_SAYS(user, "broken.xosc:");
        QVERIFY(!user.canCreate());
        QTest::keyClick(user.dialog(), Qt::Key_Escape);
        QTRY_VERIFY(!user.window.findChild<Preview*>());

        user.drop(*m_home / "road.xodr");
        user.createAndOpen();
        QVERIFY(user.scenario().obstacles.empty() && lint(user.scenario()).empty());
    }

    void generatesInTheBoxThatWasDragged()
    {
        if (!hasSumo())
            QSKIP("SUMO is not installed");
        Creator user;
        const fs::path file = m_home->write("town.osm", townOsm());
        user.drop(file);
        QTRY_COMPARE(user.control<QPushButton>("create")->text(), "&Generate");
        QVERIFY(user.control<Preview>()->accessibleDescription().contains("OpenStreetMap contributors"));
        const Point crossing = readOsm(readFile(file)).projection.toPlane({48, 11});
        User::drag(user.control<Preview>(), user.previewed(crossing - Point{220, 220}),
                   user.previewed(crossing + Point{220, 220}));
        QVERIFY(user.control<QLineEdit>("area")->text().startsWith("47.998"));

        user.select("kind", "motorway");
        user.click("create");
        VERIFY_SAYS(user, "junction");
        user.write("vehicles", "car=1,tank=2");
        user.click("create");
        VERIFY_SAYS(user, "tank");
        user.write("vehicles", "truck");
        user.select("kind", "junction");
        user.createAndOpen();

        QCOMPARE(user.bench.session.run()->scenarioPath, *m_home / "egoscope-scenarios/town_1.xml");
        QCOMPARE(user.scenario().obstacles.at(0).type, "truck");
        QVERIFY(textOf(user.scenario().source).contains("--bbox 47.998"));
        QVERIFY(m_web->requests.isEmpty());
    }

    void asksTheWebOnlyWhenToldAndPutsSeveralInTheLibrary()
    {
        Creator user;
        user.askToGenerate();
        user.select("origin", "A place");
        QVERIFY(user.reads("services").contains("127.0.0.1"));
        user.write("source", "Atlantis");
        QTest::qWait(200);
        QVERIFY(m_web->requests.isEmpty());
        user.click("create");
        VERIFY_SAYS(user, "knows no place");
        user.write("source", "Testville", Qt::Key_Return);
        QTRY_COMPARE(user.control<QPushButton>("create")->text(), "&Generate");
        QCOMPARE(m_web->requests.size(), 3);
        if (!hasSumo())
            QSKIP("SUMO is not installed");

        VERIFY_SAYS(user, "Found Testville, Nowhere");
        user.write("count", "2");
        user.createAndOpen();
        const fs::path folder = *m_home / "egoscope-scenarios/Testville_1";
        QCOMPARE(user.bench.session.run()->scenarioPath, folder / "Testville_1_1.xml");
        QVERIFY(fs::exists(folder / "Testville_1_2.xml") && user.bench.library.folders() == std::vector{folder});
        QCOMPARE(m_web->requests.size(), 3);
    }

    void cancelsAFetchThatIsNotAnswered()
    {
        m_web->faults = {"", ""};
        Creator user;
        user.askToGenerate();
        user.select("origin", "A box");
        user.write("source", "48,11", Qt::Key_Return);
        VERIFY_SAYS(user, "is not four numbers");
        user.write("source", "47.99,10.99,48.01,11.02", Qt::Key_Return);
        QTRY_COMPARE(m_web->requests.size(), 1);
        QVERIFY(!user.canCreate());
        user.click("progress_close");
        QVERIFY(user.canCreate());

        user.click("create");
        QTRY_COMPARE(m_web->requests.size(), 2);
        QTest::keyClick(user.dialog(), Qt::Key_Escape);
        QTRY_VERIFY(!user.window.findChild<Preview*>());
        QVERIFY(!fs::exists(*m_home / "egoscope-scenarios"));
    }

private:
    std::optional<Home> m_home;
    std::optional<MapStandIn> m_web;
};

QTEST_MAIN(CreatingTest)
#include "CreatingTest.moc"
