#include "checker/lint/Lint.h"
#include "model/io/ScenarioReader.h"
#include "tests/support/Assertions.h"
#include "tests/support/Corpus.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <fstream>
#include <set>

using namespace egoscope;
using namespace egoscope::test;

namespace {

std::set<std::string_view> errorsIn(const std::filesystem::path& file)
{
    std::set<std::string_view> rules;
    for (const LintIssue& issue : lint(readScenario(readFile(file))))
        if (issue.severity == Severity::Error)
            rules.insert(issue.rule);
    return rules;
}

} // namespace

class LintCorpusTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (corpusFolder().empty())
            QSKIP("EGOSCOPE_CORPUS is not set");
    }

    /// The official checker confirms 18 of these files. For the other four it raises, or misses an ego that is far from
    /// the map; Shapely confirms that their starts or goals lie outside the lanelets.
    void findsTheUnsolvableScenariosAndNoOthers()
    {
        QMap<QString, QStringList> files;
        for (const std::filesystem::path& file : corpusFiles("planning"))
            for (const std::string_view rule : errorsIn(file))
                files[shown(rule)].append(shown(file.stem().string()));

        QCOMPARE(files.take("starts_in_contact").size(), 13);
        QCOMPARE(files.take("no_goal"), QStringList{"ZAM_Zip-2_1_T-1"});
        QCOMPARE(
            files.take("starts_off_road"),
            (QStringList{"DEU_AachenBendplatz-1_80_T-19", "DEU_IV21-2_1_T-1", "DEU_TestIntersectionInteract-3_1_T-1",
                         "ESP_Inca-3_2_T-1", "ZAM_HW-1_1_S-1", "ZAM_Test-1_1_T-1", "ZAM_Urban-1_1_S-1"}));
        QCOMPARE(files.take("goal_off_road"),
                 (QStringList{"DEU_AachenBendplatz-1_151520_T-1539", "DEU_TestIntersectionInteract-3_1_T-1",
                              "ZAM_Test-1_1_T-1"}));
        QCOMPARE(files.keys(), QStringList{});
    }

    void aScenarioThatHasBeenSolvedHasNoError()
    {
        std::set<std::string> solved;
        std::ifstream verdicts(corpusFolder() / "reference.jsonl");
        for (std::string line; std::getline(verdicts, line);) {
            const QJsonDocument verdict = QJsonDocument::fromJson(QByteArray::fromStdString(line));
            const QJsonArray checks = verdict["checks"].toArray();
            if (std::ranges::all_of(checks, [](const QJsonValue& check) { return check["status"] == "PASS"; }))
                solved.insert(verdict["scenario"].toString().toStdString());
        }
        QVERIFY(!solved.empty());
        for (const std::string& scenario : solved)
            QVERIFY2(errorsIn(corpusFolder() / scenario).empty(), scenario.c_str());
    }

    void drawtonomysScenesAreClean()
    {
        std::vector<std::filesystem::path> files = corpusFiles("connector");
        std::erase_if(files, [](const auto& file) { return !file.string().ends_with("_commonroad.xml"); });
        QVERIFY(!files.empty());
        for (const std::filesystem::path& file : files)
            QVERIFY2(lint(readScenario(readFile(file))).empty(), file.c_str());
    }
};

QTEST_APPLESS_MAIN(LintCorpusTest)
#include "LintCorpusTest.moc"
