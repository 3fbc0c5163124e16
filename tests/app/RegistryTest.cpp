#include "app/runner/Registry.h"

#include "app/Csv.h"
#include "app/WeightsFile.h"
#include "app/runner/CommandText.h"
#include "tests/support/Assertions.h"
#include "tests/support/ScratchFolder.h"

#include <QDir>
#include <QRandomGenerator>

using namespace egoscope;
using namespace egoscope::test;

namespace {

using Words = std::vector<std::string>;

OutsidePlanner only(const std::string& entry)
{
    return readRegistry({"/a/planners.yaml", "planners:\n  mine:\n" + entry}).at(0);
}

std::string randomWord(QRandomGenerator& random)
{
    static const Words pieces{"a", " ", "\"", "'", "\\", "$x", "&&", ">", ";", "#", ": ", "\t", "é", "-", "\n", "null"};
    std::string word;
    for (int count = random.bounded(5); count > 0; --count)
        word += pieces[random.bounded(int(pieces.size()))];
    return word;
}

} // namespace

class RegistryTest : public QObject {
    Q_OBJECT

private slots:
    void readsAnEntry()
    {
        const OutsidePlanner planner = only("    Command: [./run, {scenario}, \"--to={out}\", {weights}, ~/x]\n"
                                            "    folder: ../b/\n    weights: w.yaml\n    time_limit: 2.5\n"
                                            "    environment: {Seed: 007, EMPTY: }\n");
        QCOMPARE(planner.command,
                 (Words{"./run", "{scenario}", "--to={out}", "{weights}", QDir::homePath().toStdString() + "/x"}));
        QCOMPARE(planner.folder, "/b");
        QCOMPARE(planner.weightsFile, "/a/w.yaml");
        QCOMPARE(planner.timeLimit, 2.5);
        QVERIFY((planner.environment == std::map<std::string, std::string>{{"Seed", "007"}, {"EMPTY", ""}}));
        QCOMPARE(only("    command: python -c \"print('a b')\" --in='{scenario}'\n").command,
                 (Words{"python", "-c", "print('a b')", "--in={scenario}"}));
    }

    void readsPlannerForgesKeys()
    {
        const OutsidePlanner planner = only("    venv_path: /v/bin/activate\n    script_path: /p/main.py\n"
                                            "    log_dir: /p/logs\n    cost_support: y\n    weights_file: ''\n"
                                            "    env: {MODE: truth}\n");
        QCOMPARE(planner.contract, Contract::PlannerForge);
        QCOMPARE(planner.command, (Words{"/v/bin/python", "/p/main.py"}));
        QCOMPARE(planner.folder, "/p");
        QVERIFY((planner.environment == std::map<std::string, std::string>{{"MODE", "truth"}, {"VIRTUAL_ENV", "/v"}}));
    }

    void aFaultNamesItsLine_data()
    {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("error");
        QTest::newRow("none") << "folder: x" << ":2: the planner 'mine' has no command";
        QTest::newRow("key") << "comand: x" << ":3: there is no setting 'comand'";
        QTest::newRow("shell") << "command: make && ./x {scenario}" << ":3: '&&' needs a shell";
        QTest::newRow("quote") << "command: x \"{scenario}" << ":3: a quote in the command is not closed";
        QTest::newRow("name") << "command: x {scenario} {output}" << ":3: '{output}' stands for nothing";
        QTest::newRow("scenario") << "command: x {out}" << ":3: the command does not pass the scenario on";
        QTest::newRow("no file") << "command: x {scenario} {weights}" << ":3: the command has {weights}, but";
        QTest::newRow("unused") << "command: x {scenario}\n    weights: w"
                                << ":3: the command does not pass the weights";
        QTest::newRow("time") << "time_limit: 5 min" << ":3: the time limit cannot be '5 min'";
        QTest::newRow("comma") << "time_limit: 1,5" << ":3: the time limit cannot be '1,5'";
        QTest::newRow("logs") << "command: x\n    contract: PlannerForge"
                              << ":2: PlannerForge's contract needs a log_dir";
        QTest::newRow("bundled") << "command: x {scenario}\n  IDM: {}" << ":4: 'IDM' is a bundled planner";
        QTest::newRow("twice") << "command: x {scenario}\n  Mine: {}" << ":4: 'Mine' is given twice";
    }

    void aFaultNamesItsLine()
    {
        QFETCH(QString, entry);
        QFETCH(QString, error);
        VERIFY_CONTAINS(errorOf([&] { only("    " + entry.toStdString()); }), "/a/planners.yaml" + error.toStdString());
    }

    void anyWordsSurviveTheLineAndTheFile()
    {
        QRandomGenerator random(7);
        for (int round = 0; round < 300; ++round) {
            OutsidePlanner planner{
                .name = "mine", .source = "/a/planners.yaml", .command = {"x", "{scenario}"}, .folder = "/a"};
            for (int count = 0; count < 3; ++count)
                planner.command.push_back(randomWord(random));
            planner.environment["NAME"] = randomWord(random);
            QCOMPARE(splitCommand(joinCommand(planner.command)), planner.command);
            QVERIFY2(asRegistered(planner, planner.source) == planner, registrationOf(planner).c_str());
        }
    }

    void whatIsFilledInIsNotSearchedAgain()
    {
        QCOMPARE(filledCommand({"{{a}}{b}{", "{c}"}, {{"a", "{b}"}, {"b", "{a}"}}), (Words{"{{b}}{a}{", "{c}"}));
    }

    void storingKeepsTheRestOfTheFile()
    {
        const ScratchFolder folder;
        const std::string first = "# Mine\r\nplanners:\r\n    a:\r\n        command: x {scenario} # why\r\n\r\n";
        const std::string second = "    # The second\r\n    b:\r\n        command: y {scenario}\r\n";
        const std::filesystem::path path = folder.write("planners.yaml", first + second);
        OutsidePlanner planner{.name = "c", .command = {"z", "{scenario}"}};
        storePlanner(path, {}, planner);
        QVERIFY(folder.read("planners.yaml").starts_with(first + second + "    c:\r\n"));
        planner.name = "d";
        storePlanner(path, "b", planner);
        QVERIFY(folder.read("planners.yaml").starts_with(first + "    # The second\r\n    d:\r\n"));
        VERIFY_CONTAINS(errorOf([&] { storePlanner(path, "c", planner); }), "there is a planner 'd' already");
        planner.name = "a";
        storePlanner(path, "a", planner);
        VERIFY_CONTAINS(folder.read("planners.yaml"), "    a:\r\n      # why\r\n      command: [z, ");
        for (const char* name : {"a", "c", "d"})
            storePlanner(path, name, std::nullopt);
        storePlanner(path, {}, planner);
        QCOMPARE(registeredPlanners(path).size(), 1);

        const std::string flow = "planners: {e: {command: 'x {scenario}'}}\n";
        folder.write("planners.yaml", flow);
        VERIFY_CONTAINS(errorOf([&] { storePlanner(path, {}, planner); }), "change it in an editor");
        COMPARE_TEXT(folder.read("planners.yaml"), flow);
        storePlanner(folder / "new/planners.yaml", {}, planner);
        QCOMPARE(registeredPlanners(folder / "new/planners.yaml").at(0).command, planner.command);
    }

    void weightsAreRewrittenInPlace()
    {
        const FileContent file{
            "w.yaml", "\xef\xbb\xbf# größer\r\nseed: 1\r\ncost_weights:  # ours\r\n  jerk:   1.0  # 1.0 is soft\r\n"
                      "  mode: fast\r\n  lane: \"2\"\r\nexternal_cost_weights: {occ_pm: 0, occ_um: 0}\r\n"};
        QVERIFY((weightsIn(file) == NamedValues{{"jerk", 1}, {"lane", 2}, {"occ_pm", 0}, {"occ_um", 0}}));
        COMPARE_TEXT(withWeights(file, {{"jerk", 30}, {"lane", 1e-7}, {"occ_um", 2}}),
                     "# größer\r\nseed: 1\r\ncost_weights:  # ours\r\n  jerk:   30.0  # 1.0 is soft\r\n"
                     "  mode: fast\r\n  lane: \"0.0000001\"\r\nexternal_cost_weights: {occ_pm: 0, occ_um: 2}\r\n");
        QVERIFY(withWeights(file, {{"jerk", 1}}) == file.bytes);
        for (const char* name : {"a", "b"})
            VERIFY_CONTAINS(errorOf([&] { std::ignore = withWeights({"w.yaml", "a: &x 1\nb: *x\n"}, {{name, 2}}); }),
                            "cannot be changed by itself");
    }

    void aTableIsReadAsSpreadsheetsWriteIt()
    {
        const std::vector<CsvRow> rows = csvRows("a; \"b;\"\"c\"\"\nd\" ;\r\n;;\r\re ;5\" f", ';');
        QCOMPARE(rows.size(), 2);
        QCOMPARE(rows[0].cells, (QStringList{"a", "b;\"c\"\nd", ""}));
        QCOMPARE(rows[1].cells, (QStringList{"e", "5\" f"}));
        QCOMPARE(rows[1].line, 5);
    }
};

QTEST_GUILESS_MAIN(RegistryTest)
#include "RegistryTest.moc"
