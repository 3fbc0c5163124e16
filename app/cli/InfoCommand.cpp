#include "app/Lineage.h"
#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/ResultJson.h"
#include "app/edit/Differences.h"
#include "checker/checks/Outcome.h"
#include "model/io/ScenarioReader.h"

#include <fmt/format.h>

#include <map>

namespace egoscope::cli {
namespace {

/// For each role that occurs, the count of each type.
std::map<std::string, std::map<std::string, int>> countObstacles(const Scenario& scenario)
{
    constexpr std::array roles{"static", "dynamic", "environment", "phantom"};
    std::map<std::string, std::map<std::string, int>> counts;
    for (const Obstacle& obstacle : scenario.obstacles)
        ++counts[roles.at(std::size_t(obstacle.role))][obstacle.type.empty() ? "unknown" : obstacle.type];
    return counts;
}

Json toJson(const GoalState& goal)
{
    Json entry{{"timeSteps", {goal.steps.first, goal.steps.last}}};
    if (!goal.lanelets.empty())
        entry["lanelets"] = goal.lanelets;
    if (const Bounds bounds = boundsOf(goal.region); !bounds.isEmpty())
        entry["bounds"] = {bounds.low.x, bounds.low.y, bounds.high.x, bounds.high.y};
    if (goal.heading)
        entry["orientation"] = {goal.heading->low, goal.heading->high};
    if (goal.speed)
        entry["velocity"] = {goal.speed->low, goal.speed->high};
    return entry;
}

Json toJson(const Scenario& scenario)
{
    Json problems = Json::array();
    for (const PlanningProblem& problem : scenario.problems) {
        const InitialState& start = problem.initial;
        Json goals = Json::array();
        for (const GoalState& goal : problem.goals)
            goals.push_back(toJson(goal));
        problems.push_back({{"id", problem.id},
                            {"initialState",
                             {{"timeStep", start.step},
                              {"x", start.pose.position.x},
                              {"y", start.pose.position.y},
                              {"orientation", start.pose.heading},
                              {"velocity", start.speed}}},
                            {"goals", goals}});
    }
    Json lineage = Json::array();
    for (const Lineage& step : lineageOf(scenario))
        lineage.push_back({{"parent", step.parent}, {"changes", step.changes}});
    return {{"id", scenario.id},
            {"version", scenario.version},
            {"author", scenario.author},
            {"source", scenario.source},
            {"variantOf", lineage},
            {"fingerprint", scenario.fingerprint},
            {"dt", scenario.dt},
            {"timeSteps", {scenario.steps().first, scenario.steps().last}},
            {"tags", scenario.tags},
            {"lanelets", scenario.lanelets.size()},
            {"trafficSigns", scenario.signs.size()},
            {"trafficLights", scenario.lights.size()},
            {"intersections", scenario.intersections.size()},
            {"obstacles", countObstacles(scenario)},
            {"planningProblems", problems}};
}

void printRow(std::string_view label, std::string_view text)
{
    if (!text.empty())
        printLine(fmt::format("{:<12} {}", label, text));
}

void printFacts(const Scenario& scenario)
{
    const StepRange steps = scenario.steps();
    printRow("scenario", fmt::format("{} (CommonRoad {})", scenario.id, scenario.version));
    printRow("author", scenario.author);
    printRow("source", scenario.source);
    printRow("tags", fmt::to_string(fmt::join(scenario.tags, ", ")));
    printRow("time", fmt::format("{}, {:g} s each, {:g} s in all", describe(steps), scenario.dt,
                                 (steps.last - steps.first) * scenario.dt));
    printRow("road", fmt::format("lanelets {}, intersections {}, signs {}, lights {}", scenario.lanelets.size(),
                                 scenario.intersections.size(), scenario.signs.size(), scenario.lights.size()));
    for (const auto& [role, types] : countObstacles(scenario)) {
        std::vector<std::string> counts;
        for (const auto& [type, count] : types)
            counts.push_back(fmt::format("{} {}", type, count));
        printRow(role, fmt::to_string(fmt::join(counts, ", ")));
    }
    for (const PlanningProblem& problem : scenario.problems) {
        const InitialState& start = problem.initial;
        printRow(fmt::format("problem {}", problem.id),
                 fmt::format("starts at {}, step {}, {:g} m/s, heading {:g} rad", describePlace(start.pose.position),
                             start.step, start.speed, start.pose.heading));
        for (const GoalState& goal : problem.goals)
            printRow("  goal", describe(goal));
    }
}

} // namespace

ExitCode runInfo(const InfoOptions& options)
{
    const Scenario scenario = readScenario(readFile(options.scenario));
    const std::vector<LintIssue> issues = lint(scenario);
    if (options.json) {
        Json facts = toJson(scenario);
        facts["lint"] = toJson(issues);
        fmt::print("{}\n", jsonText(facts));
    } else {
        printFacts(scenario);
        printFirstOf(issues.size(), options.inFull, [&](std::size_t i) {
            printRow(issues[i].severity == Severity::Error ? "error" : "warning", issues[i].text);
        });
        printRow("lint", issues.empty() ? "no faults" : "");
    }
    return options.strict && std::ranges::count(issues, Severity::Error, &LintIssue::severity) > 0 ? GateFailed : Done;
}

} // namespace egoscope::cli
