#include "app/batch/Batch.h"

#include "app/Csv.h"
#include "app/batch/RowFile.h"
#include "tests/app/BatchRig.h"

#include <QJsonArray>
#include <QRandomGenerator>
#include <QStringEncoder>
#include <QXmlStreamReader>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;

namespace {

/// The rows without what depends on the clock.
std::string timeless(std::vector<BatchRow> rows)
{
    std::string text;
    for (BatchRow& row : rows) {
        forEachColumn(row, [](std::string_view name, auto& value) {
            if (name.ends_with("_ms"))
                value = {};
        });
        text += lineOf(row);
    }
    return text;
}

/// Runs a batch of `idm` on `in/`, and cancels it once it has so many rows.
void cutShort(const BatchRig& rig, std::size_t rows, std::optional<Shard> shard = {})
{
    std::stop_source source;
    QVERIFY_THROWS_EXCEPTION(
        Cancelled, std::ignore = runBatch(
                       {.paths = {rig / "in"}, .folder = rig / "out", .planners = {{"idm"}}, .jobs = 1, .shard = shard},
                       source.get_token(), [&](const BatchStatus& status) {
                           if (status.done == rows)
                               source.request_stop();
                       }));
}

} // namespace

class BatchTest : public QObject {
    Q_OBJECT

private slots:
    void givesEachScenarioAFolderAndARow()
    {
        const BatchRig rig;
        for (const char* name : {"in/a/scenario.xml", "in/b/scenario.xml", "in/c/Scenario.XML", "in/scenario_2.xml",
                                 "in/shards.xml", "in/.hidden.xml", "in/notes.txt"})
            rig.addScenario(name);
        rig.write("in/broken.xml", "<commonRoad");
        fs::create_directory_symlink("..", rig / "in/c/up");
        QCOMPARE(rig.run("plan in/a/scenario.xml -o in/a --planner naive").code, 0);

        for (const std::string output : {"in/out", "in/out", "in/next"}) {
            const Outcome outcome = rig.run(shown("batch in in/b/scenario.xml -o " + output));
            QCOMPARE(outcome.code, 0);
            VERIFY_CONTAINS(outcome.err, "in/broken.xml:1: ");
            QVERIFY(
                outcome.out.starts_with("5 of 6 passed (83.3%); 1 with bad input\nwrote " + output + "/results.csv\n"));
            COMPARE_TEXT(rig.column(output, &BatchRow::folder),
                         "scenario scenario_2 broken Scenario_3 scenario_2_2 shards_2");
        }
        const std::string table = rig.read("in/out/results.csv");
        QCOMPARE(std::ranges::count(table, '\n'), 7);
        VERIFY_CONTAINS(table, "\nin/a/scenario.xml,scenario,lattice,truth,true,,judged,");
        VERIFY_CONTAINS(table, "\nin/broken.xml,broken,lattice,truth,false,,error,bad input,");
    }

    void aRowSaysWhatExplainSays()
    {
        const BatchRig rig;
        rig.addScenario("a.xml");
        const Outcome outcome = rig.run("batch a.xml -o out --planner naive --planner lattice --set jerk=2");
        VERIFY_CONTAINS(outcome.out,
                        "[FAIL] naive on a.xml: collision: the ego's front touches parkedVehicle 2 at steps 56..64");
        VERIFY_CONTAINS(outcome.out, "\nnaive: 0 of 1 passed (0.0%)\nlattice: 1 of 1 passed (100.0%)\n");
        const StoredBatch batch = readBatch(rig / "out");
        QCOMPARE(batch.record.planners[1].weights[1], (std::pair<std::string, double>("jerk", 2)));

        const BatchRow& row = batch.rows[0];
        const QJsonValue ego = rig.run("explain a.xml out/naive/a/planner_solution.xml --json").json()["egos"][0];
        COMPARE_NEAR(*row.cost, ego["cost"]["total"].toDouble(), 1e-4);
        for (std::size_t i = 0; i < measureKinds.size(); ++i)
            COMPARE_NEAR(row.worst[i].value_or(0),
                         std::abs(ego["measures"][shown(measureKinds[i].name)]["worst"]["value"].toDouble()), 1e-4);
        QCOMPARE(row.failureStep, 56);
        QVERIFY(batch.rows[1].cycles > 10 && batch.rows[1].medianCandidates > 20);
        QVERIFY(openRun(batch.requestFor(row)).verdict->hasFailure());
    }

    void readsListsAsPeopleWriteThem_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("lines") << "l.txt" << QByteArray("\xef\xbb\xbf# mine\r\n\r\n in/a, b.xml \r\n\"in\\c.xml\"");
        QTest::newRow("beside, no suffix") << "in/l.txt" << QByteArray("a, b\nc\n");
        QTest::newRow("table") << "l.csv" << QByteArray("My list;\n;\nNo.;Scenario\n1;in/a, b.xml\n2;in/c.xml\n;\n");
        QTest::newRow("no heading") << "l.csv" << QByteArray("\"in/a, b.xml\",x\nin/c.xml,y\n");
        QTest::newRow("UTF-16") << "l.txt"
                                << QByteArray(QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(
                                       u"in/a, b.xml\r\nin/c.xml\r\n"));
        QTest::newRow("search") << "-"
                                << QByteArray(
                                       R"({"results": [{"path": "in/a, b.xml", "score": 1}, {"path": "in/c.xml"}]})");
        QTest::newRow("find -print0") << "-" << QByteArray("in\0in/a, b.xml\0in/notes.md\0in/c.xml\0", 36);
        QTest::newRow("a cell like a heading") << "l.csv" << QByteArray("in/a, b.xml;x\nin/c.xml;file\n");
    }

    void readsListsAsPeopleWriteThem()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        const BatchRig rig;
        for (const char* file : {"in/a, b.xml", "in/c.xml"})
            rig.addScenario(file);
        rig.write("in/notes.md", "notes");
        rig.write(name.toStdString(), bytes.toStdString());
        QCOMPARE(rig.run("batch " + name + " -o out --planner idm --strict", bytes.toStdString()).code, 0);
        COMPARE_TEXT(rig.column("out", &BatchRow::scenario), "in/a, b.xml in/c.xml");
    }

    void aListsBadEntryIsARow()
    {
        const BatchRig rig;
        for (const char* file : {"a.xml", "in/a.xml", "b.xml"})
            rig.addScenario(file);
        rig.write("in/list.txt", "a.xml\ngone.xml\nb.xml\n");
        QCOMPARE(rig.run("batch in/list.txt -o out --planner idm --json").json()["passed"], 1);
        COMPARE_TEXT(rig.column("out", &BatchRow::reason),
                     "in/list.txt:1: 'a.xml' is both in the working folder and beside the list; write its whole path "
                     "in/list.txt:2: there is no file 'gone.xml'; check the path ");
    }

    void aListStandsForWhatItNamesAndNoMore()
    {
        const BatchRig rig;
        rig.addScenarios(2);
        QCOMPARE(rig.run("batch in -o old --planner idm").code, 0);
        const Outcome outcome =
            rig.run("batch - -o out --planner idm",
                    "path,note\n.\n./in\n./in/s101.xml\n./old/junit.xml\n./old/s100/s100.xml\n,lost\n");
        VERIFY_CONTAINS(outcome.err,
                        "-: 2 of its entries, such as './old/junit.xml', are no scenarios or belong to a batch");
        VERIFY_CONTAINS(outcome.err, "-:7: a path is missing");
        COMPARE_TEXT(rig.column("out", &BatchRow::outcome), "judged error");
        QCOMPARE(rig.run("batch --solutions old -o again in/s100.xml --strict").code, 0);
    }

    void outdatedShardsAreNeverMerged()
    {
        const BatchRig rig;
        rig.addScenarios(2);
        const QString batch = "batch in --planner idm -o ";
        for (const QString part : {"out --shard 1/2", "out --shard 2/2", "twice --shard 2/2"})
            QCOMPARE(rig.run(batch + part).code, 0);
        VERIFY_CONTAINS(rig.run("merge out twice -o new").err, "twice: has shard 2/2, as out does");
        QCOMPARE(rig.run("merge out").code, 0);

        rig.addScenario("in/s100.xml", "in/S100.xml"); // Of the same size.
        VERIFY_CONTAINS(rig.run("merge out").err, "s100.xml: has changed since shard 1/2 ran");
        QCOMPARE(rig.run(batch + "out --shard 1/2").code, 0);
        VERIFY_CONTAINS(rig.run("compare out out --strict").err, "out: is not finished");
        QCOMPARE(rig.run(batch + "out").code, 0);
        VERIFY_CONTAINS(rig.run("merge out").err, "has no shards to merge");
    }

    void judgesSolutionsByIdAndNeverGuesses()
    {
        const BatchRig rig;
        const std::string text = fixture("small-2018b.xml").bytes;
        rig.write("in/one.xml", text);
        rig.write("in/copy/one.xml", text);
        rig.write("in/twin1.xml", replaced(text, "my_cut-in", "ZAM_Twin-1"));
        rig.write("in/twin2.xml", replaced(text, "my_cut-in", "ZAM_Twin-1") + "<!-- -->");
        for (const QString run :
             {"one.xml --name a --planner idm", "one.xml --name b --planner naive", "twin1.xml --name c"})
            QCOMPARE(rig.run("plan -o runs in/" + run).code, 0);
        rig.write("runs/d.xml", replaced(rig.read("runs/a.xml"), "ZAM_mycutin-1", "ZAM_Gone-1"));
        rig.write("runs/e.xml", "<CommonRoadSolution");
        const auto inputs = [&rig] {
            std::map<std::string, std::string> files = rig.contents();
            std::erase_if(files, [](const auto& file) { return file.first.starts_with("out"); });
            return files;
        };
        const auto before = inputs();

        QCOMPARE(rig.run("batch in --solutions runs -o out").code, 0);
        const StoredBatch batch = readBatch(rig / "out");
        COMPARE_TEXT(rig.column("out", &BatchRow::outcome), "judged judged error error error");
        QVERIFY(batch.rows[0].hasPassed && openRun(batch.requestFor(batch.rows[1])).verdict->hasFailure());
        VERIFY_CONTAINS(batch.rows[2].reason,
                        "is ambiguous: 2 different scenarios have it, such as in/twin1.xml and in/twin2.xml");
        VERIFY_CONTAINS(batch.rows[3].reason, "no scenario has the id 'ZAM_Gone-1'");
        QVERIFY(inputs() == before);

        for (const std::string pairs :
             {"Solution;Scenario\r\nruns/c.xml;in/twin2.xml\r\nruns/b.xml;\r\n",
              "in/twin2.xml\truns/c.xml\n\tgone.xml\n", "in/twin2.xml runs/c.xml\ngone.xml runs/b.xml",
              "{\"scenario\": \"in/twin2.xml\", \"solution\": \"runs/c.xml\"}\n{\"scenario\": \"in/one.xml\"}\n"}) {
            rig.write("pairs", pairs);
            const QJsonDocument totals = rig.run("batch --pairs pairs -o out2 --json").json();
            QVERIFY2(totals["scenarios"] == 2 && totals["passed"] == 1 && totals["errors"] == 1, pairs.c_str());
        }
    }

    void namesStayText()
    {
        const BatchRig rig;
        const std::string name = "=1+2,'x'<script>&amp;\x01.xml";
        rig.write(name, replaced(fixture("small-2018b.xml").bytes, "my_cut-in", "=cmd|&lt;b&gt;"));
        QCOMPARE(rig.run(shown("batch " + name + " -o out --planner naive")).code, 0);
        const std::vector<CsvRow> table = csvRows(shown(rig.read("out/results.csv")), ',');
        QCOMPARE(table.at(1).cells.size(), table[0].cells.size());
        QCOMPARE(table[1].cells[0], shown("./" + name));
        QCOMPARE(table[1].cells.filter(QRegularExpression("^[=+@-]")), QStringList());

        QXmlStreamReader xml(shown(rig.read("out/junit.xml")));
        QStringList found;
        while (xml.readNextStartElement())
            found << xml.name().toString() + ' ' + xml.attributes().value("name").toString() +
                         xml.attributes().value("failures").toString() + xml.attributes().value("type").toString();
        QCOMPARE(found, (QStringList{"testsuites egoscope1", "testsuite naive1", "testcase " + shown(oneLine(name)),
                                     "failure collision"}));
        QVERIFY(!shown(rig.read("out/report.html")).contains("<script"));
    }

    void resumesAfterKillsAndEndsAsIfThereHadBeenNone()
    {
        const BatchRig rig;
        rig.addScenarios(60);
        QCOMPARE(rig.run("batch in -o whole --planner idm --planner naive -j 1").code, 0);
        QRandomGenerator random(3);
        for (int round = 0; round < 6; ++round) {
            Program program(rig, "batch in -o out --planner idm --planner naive -j 3");
            const fs::path reached = rig / ("out/idm/s" + std::to_string(100 + 8 * round + random.bounded(8)));
            while (!fs::exists(reached) && !program.waitForFinished(1))
                continue;
            program.kill();
            program.finish();
        }
        const Outcome outcome = rig.run("batch in -o out --planner idm --planner naive -j 3");
        VERIFY_CONTAINS(outcome.err, "of the 120 results were in out already");
        COMPARE_TEXT(timeless(rig.rowsOf("out")), timeless(rig.rowsOf("whole")));
        std::array<QStringList, 2> names;
        for (const auto& [name, bytes] : rig.contents())
            if (!name.starts_with("in/"))
                names[name.starts_with("out/")] << shown(name).section('/', 1);
        QCOMPARE(names[1], names[0]);
    }

    void keepsFinishedRowsAndRedoesTheRest()
    {
        const BatchRig rig;
        rig.addScenarios(6);
        cutShort(rig, 4);
        QVERIFY(!readBatch(rig / "out").isFinished && !fs::exists(rig / "out/results.csv"));
        const std::vector<BatchRow> first = rig.rowsOf("out");
        QCOMPARE(first.size(), 4);

        // The last row is half written, and the solution of another is gone.
        const fs::path journal = rig / "out/shards/1-of-1.journal";
        fs::resize_file(journal, fs::file_size(journal) - 9);
        fs::remove(rig / "out/s101/planner_solution.xml");
        VERIFY_CONTAINS(rig.run("batch in -o out --planner idm").err, "2 of the 6 results were in out already");
        COMPARE_TEXT(rig.column("out", &BatchRow::folder), "s100 s101 s102 s103 s104 s105");
        QCOMPARE(rig.rowsOf("out")[2].totalMilliseconds, first[2].totalMilliseconds);
        QVERIFY(fs::exists(rig / "out/s101/planner_solution.xml") && !fs::exists(rig / "out/earlier"));
    }

    void aFullDiskStopsItAndBlamesNoScenario_data()
    {
        QTest::addColumn<int>("blocks");
        for (const int blocks : {0, 3, 20, 330, 400})
            QTest::addRow("%d", blocks) << blocks;
    }

    void aFullDiskStopsItAndBlamesNoScenario()
    {
        QFETCH(int, blocks);
        const BatchRig rig;
        rig.addScenarios(250);
        QProcess limited;
        limited.setWorkingDirectory(shown(rig.path().string()));
        limited.start("sh", {"-c", R"(trap "" XFSZ; ulimit -f $1; exec "$0" batch in -o out --planner naive)",
                             EGOSCOPE_PROGRAM, QString::number(blocks)});
        QVERIFY(limited.waitForFinished(-1));
        QCOMPARE(limited.exitCode(), 2);
        VERIFY_CONTAINS(limited.readAllStandardError().toStdString(), "cannot be written");
        QVERIFY(!fs::exists(rig / "out/results.csv"));
        const QJsonDocument totals = rig.run("batch in -o out --planner naive --json").json();
        QVERIFY(totals["scenarios"] == 250 && totals["errors"] == 0);
    }

    void anEditedScenarioIsRunAgainAndTheEarlierBatchKept()
    {
        const BatchRig rig;
        rig.addScenarios(3);
        QCOMPARE(rig.run("batch in -o out --planner idm").code, 0);
        const std::string table = rig.read("out/results.csv");
        const std::string scenario = rig.read("in/s101.xml");
        rig.addScenario("in/s101.xml", "edited");
        fs::remove(rig / "in/s102.xml");
        VERIFY_CONTAINS(
            rig.run("batch in -o out --planner idm").err,
            "the inputs of 2 earlier results changed or are not listed; that batch is kept as out/earlier/1");
        const StoredBatch now = readBatch(rig / "out");
        const StoredBatch earlier = readBatch(rig / "out/earlier/1");
        QCOMPARE(now.rows.size(), 2);
        COMPARE_TEXT(readFile(openRun(now.requestFor(now.rows[1])).scenarioPath).bytes, rig.read("in/s101.xml"));
        COMPARE_TEXT(readFile(openRun(earlier.requestFor(earlier.rows[1])).scenarioPath).bytes, scenario);
        COMPARE_TEXT(rig.read("out/earlier/1/results.csv"), table);
    }

    void anUnfinishedBatchIsKeptWhenAnotherListTakesItsFolder()
    {
        const BatchRig rig;
        rig.addScenarios(4);
        rig.addScenario("other.xml");
        cutShort(rig, 2);
        VERIFY_CONTAINS(rig.run("batch other.xml -o out --planner idm").err, "that batch is kept as out/earlier/1");
        COMPARE_TEXT(rig.column("out/earlier/1", &BatchRow::folder), "s100 s101");
        VERIFY_CONTAINS(rig.run("batch in -o out --planner idm").err, "2 of the 4 results were in out already");
    }

    void aChangeToAnOutsidePlannerIsAnotherSetting()
    {
        const BatchRig rig;
        rig.addScenarios(1);
        rig.write(
            "config/egoscope/planners.yaml",
            "planners: {mine: {folder: ../.., command: 'sh code/plan.py {scenario}', environment: {TOKEN: secret}}}");
        rig.write("code/plan.py", "true");
        rig.write("code/assets/a.txt", "a");
        rig.write("code/lib/parts/cost.py", "a = 1");
        for (int round = 0; round < 2; ++round)
            QCOMPARE(rig.run("batch in -o out --planner mine").code, 0);
        const StoredBatch batch = readBatch(rig / "out");
        COMPARE_TEXT(openRun(batch.requestFor(batch.rows[0])).report->outcome(), "no solution");
        QVERIFY(!shown(rig.read("out/batch.json") + rig.read("out/report.html")).contains("secret"));
        rig.write("code/lib/parts/cost.py", "a = 2");
        VERIFY_CONTAINS(rig.run("batch in -o out --planner mine").err,
                        "holds a batch with other settings (code: sha256:");
    }

    void aTimeOutIsARow()
    {
        const BatchRig rig;
        rig.write("a.xml",
                  shown(fixture("small-2018b.xml").bytes)
                      .replace(QRegularExpression(
                                   R"(<intervalStart>\d+</intervalStart>\s*<intervalEnd>\d+</intervalEnd>\s*</time>)"),
                               "<intervalStart>9000</intervalStart><intervalEnd>9100</intervalEnd></time>")
                      .toStdString());
        rig.write("config/egoscope/planners.yaml", "planners: {mine: {command: [sh, -c, 'sleep 600', '{scenario}']}}");
        QCOMPARE(rig.run("batch a.xml -o out --planner lattice --planner mine --time-limit 0.001").code, 0);
        COMPARE_TEXT(rig.column("out", &BatchRow::cause), "timed out timed out");
    }

    void aBadRequestIsRefusedAndChangesNothing()
    {
        const BatchRig rig;
        rig.addScenario("a.xml");
        rig.write("mine/results.csv", "my,own\n");
        QCOMPARE(rig.run("batch a.xml -o out").code, 0);
        const auto contents = rig.contents();
        const std::map<QString, std::string> errors{
            {"a.xml -o mine", "results.csv: is not part of an egoscope batch"},
            {"a.xml -o out --set jerk=1", "out: holds a batch with other settings (weight jerk: 0 → 1)"},
            {"a.xml -o out --planner idm", "planner: lattice → idm"},
            {"a.xml -o out --baseline out", "is both the baseline and the batch's folder"},
            {"a.xml b.xml -o new", "b.xml: no such file or folder"},
            {"mine -o new", "mine: holds no CommonRoad scenario"},
            {". -o .", "is both an input and the batch's folder"},
            {"a.xml -o new --planner best", "there is no planner 'best'"},
            {"a.xml -o new --planner idm --planner idm", "is named twice"},
            {"a.xml -o new --planner idm --planner naive --set jerk=1", "has no cost weights"},
            {"a.xml -o new --solutions out --planner idm", "are only judged"},
            {"a.xml -o new --min-pass-rate 0,9", "--min-pass-rate cannot be '0,9'"},
            {"a.xml -o new --baseline mine", "mine: is not a batch"},
            {"a.xml -o new --shard 0/2", "--shard cannot be '0/2'"},
            {"a.xml -o new --shard 1/2 --strict", "give it to merge"}};
        for (const auto& [arguments, error] : errors) {
            const Outcome outcome = rig.run("batch " + arguments);
            QCOMPARE(outcome.code, 2);
            VERIFY_CONTAINS(outcome.err, error);
        }
        QVERIFY(rig.contents() == contents);
    }

    void aSecondProcessIsTurnedAway()
    {
        const BatchRig rig;
        rig.addScenarios(1);
        std::string error;
        std::ignore = runBatch({{rig / "in"}, rig / "out", {{"idm"}}}, {}, [&](const BatchStatus& status) {
            if (status.done == 0)
                error = rig.run("batch in -o out --planner idm").err;
        });
        VERIFY_CONTAINS(error, "another egoscope is running this batch");
    }

    void gatesExitWithOne()
    {
        const BatchRig rig;
        rig.addScenarios(4);
        QCOMPARE(rig.run("batch in -o old --planner idm").code, 0);
        const Outcome worse = rig.run("batch in -o naive --planner naive --baseline old");
        QCOMPARE(worse.code, 1);
        VERIFY_CONTAINS(worse.err, "in/s103.xml passed in the baseline, but not now: collision");
        QCOMPARE(rig.run("batch in -o old --planner idm --baseline naive").code, 0);

        rig.write("in/s100.xml", "broken");
        const std::map<QString, int> codes{{"--min-pass-rate 0.75", 0},
                                           {"--min-pass-rate 75%", 0},
                                           {"--min-pass-rate 76", 1},
                                           {"--min-pass-rate 1", 1},
                                           {"--strict", 1},
                                           {"--baseline old", 1}};
        for (const auto& [gate, code] : codes)
            QCOMPARE(rig.run("batch in -o new --planner idm " + gate).code, code);
        for (const char* gate : {"--baseline", "--min-pass-rate"})
            QCOMPARE(QProcess::execute(EGOSCOPE_PROGRAM, {"batch", shown((rig / "in").string()), "-o",
                                                          shown((rig / "other").string()), gate, ""}),
                     2);
    }

    void shardsGiveTheUnshardedResult()
    {
        const BatchRig rig;
        rig.addScenarios(7);
        rig.write("in/s103.xml", "broken");
        const QString batch = "batch in --planner idm --planner naive -o ";
        QCOMPARE(rig.run(batch + "whole").code, 0);
        for (const int count : {1, 3, 9}) {
            const QString shared = QString("shared%1").arg(count);
            QString apart;
            for (int index = count; index > 0; --index)
                for (const QString& folder : {shared, shared + '.' + QString::number(index)}) {
                    QCOMPARE(rig.run(batch + folder + QString(" --shard %1/%2").arg(index).arg(count)).code, 0);
                    apart += folder == shared ? "" : ' ' + folder;
                }
            QCOMPARE(rig.run("merge --min-pass-rate 50% " + shared).code, 1);
            QCOMPARE(rig.run("merge -o joined" + shared + apart).code, 0);
            for (const std::string& folder : {shared.toStdString(), "joined" + shared.toStdString()}) {
                COMPARE_TEXT(timeless(rig.rowsOf(folder)), timeless(rig.rowsOf("whole")));
                COMPARE_TEXT(rig.read(folder + "/naive/s106/failure.svg"), rig.read("whole/naive/s106/failure.svg"));
            }
        }
    }

    void aLostShardIsNamedAndRunAlone()
    {
        const BatchRig rig;
        rig.addScenarios(8);
        for (const QString shard : {"1/4", "3/4"})
            QCOMPARE(rig.run("batch in -o out --shard " + shard + " --planner idm").code, 0);
        cutShort(rig, 1, Shard{4, 4});
        const Outcome lost = rig.run("merge out");
        QCOMPARE(lost.code, 2);
        VERIFY_CONTAINS(lost.err, "shard 2/4, 4/4 is missing");
        VERIFY_CONTAINS(lost.err, "run egoscope batch in -o out --planner idm --shard 2/4");
        QVERIFY(!fs::exists(rig / "out/results.csv"));

        QCOMPARE(rig.run("batch in -o out --planner idm --shard 2/4").code, 0);
        QCOMPARE(rig.run("batch in/s100.xml -o out --planner idm --shard 4/4").code, 0);
        QCOMPARE(rig.run("merge out").code, 2);
        QCOMPARE(rig.run("batch in -o out --planner idm --shard 4/4").code, 0);
        QCOMPARE(rig.run("merge out --json").json()["passed"], 8);
    }
};

QTEST_GUILESS_MAIN(BatchTest)
#include "BatchTest.moc"
