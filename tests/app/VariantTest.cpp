#include "app/edit/Variant.h"

#include "app/edit/OperationText.h"
#include "app/folder/Run.h"
#include "model/io/ScenarioReader.h"
#include "tests/app/Program.h"
#include "tests/support/Fixtures.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QStringEncoder>

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// One lane with a parked car at x = 60, and car 4 that follows the ego at 15 m/s, to run into it after two seconds.
std::string chase()
{
    const auto stateAt = [](int step) {
        return QString(
                   "<position><point><x>%1</x><y>0</y></point></position><orientation><exact>0</exact></orientation>"
                   "<time><exact>%2</exact></time><velocity><exact>15</exact></velocity><mood>calm</mood>")
            .arg(-15 + 1.5 * step)
            .arg(step)
            .toStdString();
    };
    std::string car = "  <obstacle id=\"4\">\n    <role>dynamic</role><type>car</type><!-- a tailgater -->\n"
                      "    <shape><rectangle><length>4</length><width>2</width></rectangle></shape>\n"
                      "    <initialState>" +
                      stateAt(0) + "</initialState>\n    <trajectory>\n";
    for (int step = 1; step <= 40; ++step)
        car.append("      <state>").append(stateAt(step)).append("</state>\n");
    std::string text = replaced(fixture("small-2018b.xml").bytes, "  <planningProblem",
                                car + "    </trajectory>\n  </obstacle>\n  <planningProblem");
    text = replaced(replaced(text, "<x>-10</x>", "<x>-30</x>"), "<x>-10</x>", "<x>-30</x>");
    text = replaced(replaced(text, ">70<", ">40<"), ">80<", ">40<");
    return replaced(text, "  <lanelet", "  <weather kind=\"föhn &amp; rain\"><![CDATA[<a>]]></weather>\n  <lanelet");
}

std::string afterRoot(const std::string& text)
{
    return text.substr(text.find('>', text.find("<commonRoad")));
}

} // namespace

class VariantTest : public QObject {
    Q_OBJECT

    Outcome run(const QString& arguments) const { return Program(*m_scratch, arguments).finish(); }
    Scenario read(const std::string& name) const { return readScenario(readFile(*m_scratch / name)); }

    std::optional<ScratchFolder> m_scratch;

private slots:
    void init()
    {
        m_scratch.emplace();
        m_scratch->write("a.xml", chase());
    }

    void changesOnlyWhatWasEdited()
    {
        QCOMPARE(run("edit a.xml ego speed=12 -o b.xml").code, 0);
        COMPARE_TEXT(m_scratch->read("a.xml"), chase());
        COMPARE_TEXT(afterRoot(m_scratch->read("b.xml")),
                     afterRoot(replaced(chase(), "<velocity><exact>10<", "<velocity><exact>12<")));

        QCOMPARE(run("edit a.xml brake 4 at=1 rate=8 -o b.xml").code, 0);
        const QString text = shown(m_scratch->read("b.xml"));
        QCOMPARE(text.count("<mood>calm</mood>"), 41);
        QVERIFY(text.contains("<!-- a tailgater -->") && !text.contains("<acceleration>"));
        QCOMPARE(read("b.xml").obstacles.back().states.back().speed, 0);
    }

    void readsBackAsItWasEdited()
    {
        for (const auto& [name, operations] :
             {std::pair("small-2018b.xml",
                        "add truck ahead=100 add parked ahead=30 shift 2 ahead=5 goal ahead=20 max-speed=3"),
              std::pair("seconds-2017a.xml", "goal from=1 until=6.5 remove 2"),
              std::pair("everything-2020a.xml", "remove all goal until=30")}) {
            const std::filesystem::path output = *m_scratch / (std::string("new-") + name);
            const EditResult result =
                editScenario({m_scratch->write(name, fixture(name).bytes), readOperations(operations), output});
            const Scenario written = readScenario(readFile(output));
            QVERIFY2(written.obstacles == result.variant.scenario.obstacles, name);
            QVERIFY2(written.problems == result.variant.scenario.problems, name);
            QVERIFY(written.lanelets == result.parent.lanelets && written.version == result.parent.version);
        }
    }

    void keepsEncodingsAndLineEnds()
    {
        const QString edit = "edit %1.xml add bicycle ahead=20 -o %1-new.xml";
        QCOMPARE(run(edit.arg("a")).code, 0);
        const QString windows = shown(chase()).replace("\n", "\r\n");
        m_scratch->write("crlf.xml", "\xef\xbb\xbf" + windows.toStdString());
        m_scratch->write(
            "wide.xml",
            QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(windows)).toStdString());
        m_scratch->write("latin.xml",
                         "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n" + shown(chase()).toLatin1().toStdString());
        for (const std::string name : {"crlf", "wide", "latin"}) {
            QCOMPARE(run(edit.arg(shown(name))).code, 0);
            QVERIFY(read(name + "-new.xml").obstacles == read("a-new.xml").obstacles);
        }
        const QString crlf = shown(m_scratch->read("crlf-new.xml"));
        QCOMPARE(crlf.count("\r\n"), crlf.count('\n'));
        QVERIFY(m_scratch->read("wide-new.xml").starts_with("\xff\xfe<"));
        QVERIFY(m_scratch->read("latin-new.xml").find("f\xf6hn") != std::string::npos);
    }

    void hasItsOwnIdAndLineage()
    {
        const QJsonDocument first = run("edit a.xml add car ahead=30 --json -o b.xml").json();
        const std::string id = first["id"].toString().toStdString();
        QVERIFY(id.starts_with("ZAM_mycutin-1_1_T-") && canonicalScenarioId(id) == id);
        QCOMPARE(run("edit a.xml add car ahead=30 -o same.xml").code, 0);
        COMPARE_TEXT(m_scratch->read("same.xml"), m_scratch->read("b.xml"));

        QCOMPARE(run("edit b.xml remove 2 -o c.xml").code, 0);
        QVERIFY(read("c.xml").id != id);
        const QJsonArray lineage = run("info c.xml --json").json()["variantOf"].toArray();
        QCOMPARE(lineage, (QJsonArray{QJsonObject{{"parent", "my_cut-in"}, {"changes", "add car ahead=30 speed=10"}},
                                      QJsonObject{{"parent", shown(id)}, {"changes", "remove 2"}}}));
    }

    void replacesOnlyAnEarlierVariant()
    {
        m_scratch->write("notes.xml", "mine");
        std::filesystem::create_symlink("a.xml", *m_scratch / "link.xml");
        QCOMPARE(run("edit a.xml remove 2 -o b.xml").code, 0);
        QCOMPARE(run("plan a.xml -o . --planner naive --traffic reactive").code, 0);
        m_scratch->write("namesake.xml", m_scratch->read("a.xml") + "\n");
        const auto before = m_scratch->contents();
        for (const char* arguments :
             {"a.xml remove 2 -o a.xml", "a.xml remove 2 -o link.xml", "a.xml remove 2 -o notes.xml",
              "b.xml remove 4 -o b.xml", "b.xml remove 4 -o a.xml", "a.xml remove 2 remove 2 -o b.xml",
              "namesake.xml remove 4 -o b.xml", "a.xml remove 2 -o planner_solution.played.xml"})
            QVERIFY2(run(QString("edit ") + arguments).code == 2, arguments);
        QVERIFY(m_scratch->contents() == before);
        QCOMPARE(run("edit a.xml remove 4 -o b.xml").code, 0);
        QCOMPARE(read("b.xml").obstacles.front().id, 2);
    }

    void comparesTwoScenarios()
    {
        QCOMPARE(run("edit a.xml remove 2 brake 4 at=1 rate=5 add bus ahead=80 goal until=6 -o b.xml").code, 0);
        m_scratch->write("b.xml", replaced(m_scratch->read("b.xml"), "27.5", "20"));
        const Outcome outcome = run("compare a.xml b.xml --strict");
        QCOMPARE(outcome.code, 1);
        for (const char* line : {": remove 2; brake 4", "Differences (5)", "parkedVehicle 2 is removed",
                                 "bus 5 is added", "car 4 from step 11: 15.0 → 0.0 m/s at step 40",
                                 "step 40 → anywhere, steps 40..60", "lanelet 1 is changed"})
            VERIFY_CONTAINS(outcome.out, line);
        QCOMPARE(run("compare a.xml b.xml --json").json()["differences"].toArray().size(), 5);
        QCOMPARE(run("compare a.xml a.xml --strict").code, 0);
    }

    void reactiveTrafficMakesRoomAndIsSavedAsPlayed()
    {
        VERIFY_CONTAINS(run("plan a.xml -o recorded --planner naive").out, "[FAIL] obstacle_collision");
        const QJsonDocument result = run("plan a.xml -o out --planner naive --traffic reactive --json").json();
        QVERIFY(result["passed"].toBool());
        QCOMPARE(result["scenario"].toString(), "out/planner_solution.played.xml");
        const Outcome again = run("verdict out/planner_solution.played.xml out/planner_solution.xml --strict");
        QCOMPARE(again.code, 0);
        COMPARE_TEXT(again.err, "");
        const Scenario played = read("out/planner_solution.played.xml");
        QVERIFY(isVariantOf(played, read("a.xml")));
        COMPARE_NEAR(*played.obstacles.back().stateAt(39)->speed, 10, 1);
    }

    void aReactiveRunOpensAndIsReplacedAsAWhole()
    {
        QCOMPARE(run("plan a.xml -o . --planner naive --traffic reactive").code, 0);
        QCOMPARE(run("plan a.xml -o . --traffic reactive").code, 0);
        const Run opened = openRun({m_scratch->path()});
        QVERIFY(opened.scenarioPath.filename() == "planner_solution.played.xml" && opened.trace &&
                opened.notices.empty());
        COMPARE_TEXT(opened.trace->planner.prediction, "constant-velocity");

        // Planning on the played scenario keeps it, and a run in recorded traffic takes its place.
        VERIFY_CONTAINS(run("plan planner_solution.played.xml -o .").out, "planner_solution_2.xml");
        for (const char* suffix : {".xml", ".verdict.json", ".planning-trace.json"})
            std::filesystem::remove(*m_scratch / (std::string("planner_solution_2") + suffix));
        QCOMPARE(run("plan a.xml -o .").code, 0);
        QCOMPARE(m_scratch->contents().size(), 4);
        VERIFY_CONTAINS(run("plan a.xml -o . --traffic reactive --prediction truth").err, "no recorded future");
    }

    void aPlayedScenarioThatAnotherRunNeedsIsKept()
    {
        QCOMPARE(run("plan a.xml -o . --traffic reactive").code, 0);
        QCOMPARE(run("plan planner_solution.played.xml -o . --planner idm --name second").code, 0);
        const std::string played = m_scratch->read("planner_solution.played.xml");
        VERIFY_CONTAINS(run("plan a.xml -o .").out, "planner_solution_2.xml");
        COMPARE_TEXT(m_scratch->read("planner_solution.played.xml"), played);
    }
};

QTEST_GUILESS_MAIN(VariantTest)
#include "VariantTest.moc"
