#include "app/cli/ResultJson.h"

namespace egoscope::cli {
namespace {

/// Adds the evidence's members to those that `entry` has.
Json toJson(const Evidence& evidence, Json entry = Json::object())
{
    entry["text"] = evidence.text;
    setIfPresent(entry, "planningProblemId", evidence.problemId);
    if (evidence.steps)
        entry["timeSteps"] = {evidence.steps->first, evidence.steps->last};
    setIfPresent(entry, "obstacleId", evidence.obstacleId);
    if (evidence.place)
        entry["position"] = {evidence.place->x, evidence.place->y};
    for (const Fact& fact : evidence.facts)
        entry[std::string(fact.name)] = std::visit([](const auto& value) { return Json(value); }, fact.value);
    return entry;
}

Json toJson(const Check& check)
{
    Json entry{{"name", check.name}, {"status", nameOf(check.status)}};
    setIfPresent(entry, "message", check.message);
    setIfPresent(entry, "note", check.note);
    entry["evidence"] = Json::array();
    for (const Evidence& evidence : check.evidence)
        entry["evidence"].push_back(toJson(evidence));
    return entry;
}

Json toJson(const Measure& measure)
{
    Json entry{{"unit", measure.unit}, {"worst", nullptr}, {"timeSteps", Json::array()}, {"values", Json::array()}};
    if (measure.worst) {
        entry["worst"] = {{"value", measure.worst->value}, {"timeStep", measure.worst->step}};
        setIfPresent(entry["worst"], "obstacleId", measure.worst->obstacleId);
    }
    for (const Reading& reading : measure.readings) {
        entry["timeSteps"].push_back(reading.step);
        entry["values"].push_back(reading.value);
    }
    return entry;
}

Json toJson(const EgoAnalysis& ego)
{
    Json measures = Json::object();
    for (const Measure& measure : ego.measures)
        measures[std::string(measure.name)] = toJson(measure);

    Json cost{{"id", ego.cost.id}, {"total", nullptr}, {"terms", Json::array()}};
    setIfPresent(cost, "total", ego.cost.total);
    setIfPresent(cost, "problem", ego.cost.problem);
    for (const CostTerm& term : ego.cost.terms)
        cost["terms"].push_back({{"name", term.name}, {"weight", term.weight}, {"value", term.value}});
    return {{"planningProblemId", ego.problemId}, {"cost", std::move(cost)}, {"measures", std::move(measures)}};
}

} // namespace

Json toJson(const Explanation& explanation)
{
    const Verdict& verdict = explanation.verdict;
    Json root{{"scenarioId", verdict.scenarioId},
              {"benchmarkId", verdict.benchmarkId},
              {"dt", verdict.dt},
              {"passed", verdict.hasPassed()},
              {"checks", Json::array()},
              {"scenarioErrors", toJson(explanation.analysis.scenarioErrors)},
              {"findings", Json::array()},
              {"egos", Json::array()}};
    for (const Check& check : verdict.checks)
        root["checks"].push_back(toJson(check));
    for (const Finding& finding : explanation.analysis.findings)
        root["findings"].push_back(toJson(finding.evidence, {{"kind", finding.kind}}));
    for (const EgoAnalysis& ego : explanation.analysis.egos)
        root["egos"].push_back(toJson(ego));
    return root;
}

Json toJson(std::span<const LintIssue> issues)
{
    Json list = Json::array();
    for (const LintIssue& issue : issues) {
        list.push_back({{"severity", issue.severity == Severity::Error ? "error" : "warning"},
                        {"rule", issue.rule},
                        {"text", issue.text}});
        setIfPresent(list.back(), "id", issue.element);
    }
    return list;
}

} // namespace egoscope::cli
