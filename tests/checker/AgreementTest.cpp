// Every verdict that the official checker gave on the corpus, against ours.
#include "checker/Checker.h"
#include "model/io/ScenarioReader.h"
#include "model/io/SolutionReader.h"
#include "tests/support/Assertions.h"
#include "tests/support/Corpus.h"

#include <nlohmann/json.hpp>

#include <fstream>

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// Whether a different status is one that docs/checks.md lists. A PASS of ours must say so itself.
bool isListedDifference(const Check& ours, const Scenario& scenario)
{
    if (ours.status == Status::Pass)
        return ours.note.find("the official checker fails this") != std::string::npos;
    const auto isMisread = [](const Evidence& mismatch) {
        return mismatch.text.starts_with("yawRate") || mismatch.text.starts_with("slipAngle");
    };
    return ours.name == "starts_at_correct_state" && std::ranges::all_of(ours.evidence, isMisread) &&
           !scenario.problems.at(0).initial.acceleration;
}

/// Feasibility may first fail later, where the official search missed an input.
bool haveSameFirstStep(const Check& ours, TimeStep official)
{
    return ours.steps() &&
           (ours.steps()->first == official || (ours.name == "solution_feasible" && ours.steps()->first > official));
}

} // namespace

class AgreementTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (corpusFolder().empty())
            QSKIP("EGOSCOPE_CORPUS is not set");
    }

    void everyDifferenceIsListed()
    {
        std::string unexplained;
        int pairs = 0;
        std::ifstream lines(corpusFolder() / "reference.jsonl");
        for (std::string line; std::getline(lines, line); ++pairs) {
            const auto row = nlohmann::json::parse(line);
            const Scenario scenario = readScenario(readFile(corpusFolder() / row["scenario"].get<std::string>()));
            const Solution solution = readSolution(readFile(corpusFolder() / row["solution"].get<std::string>()));
            const Verdict verdict = judge(scenario, solution);
            for (const auto& official : row["checks"]) {
                const Check& ours = *verdict.find(official["name"].get<std::string>());
                const std::string status = official["status"];
                bool isExplained =
                    status == "UNJUDGED" || (status == nameOf(ours.status)) != isListedDifference(ours, scenario);
                // The official step ranges cover only the first ego.
                if (ours.status == Status::Fail && official.contains("timeSteps") && solution.trajectories.size() == 1)
                    isExplained &= haveSameFirstStep(ours, official["timeSteps"][0]);
                if (!isExplained)
                    unexplained += row["solution"].get<std::string>() + ": " + ours.summary() + ours.note +
                                   ", official " + official.dump() + "\n";
            }
        }
        QVERIFY(pairs > 0);
        QVERIFY2(unexplained.empty(), unexplained.c_str());
    }
};

QTEST_APPLESS_MAIN(AgreementTest)
#include "AgreementTest.moc"
