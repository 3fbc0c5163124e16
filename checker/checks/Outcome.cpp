#include "checker/checks/Outcome.h"

#include <fmt/core.h>

namespace egoscope {

std::vector<Evidence> gather(std::span<const Ego> egos,
                             const std::function<std::vector<Evidence>(const Ego&)>& evidenceOf)
{
    std::vector<Evidence> all;
    for (const Ego& ego : egos) {
        for (Evidence& evidence : evidenceOf(ego)) {
            evidence.problemId = ego.problemId;
            if (egos.size() > 1)
                evidence.text = fmt::format("problem {}: {}", ego.problemId, evidence.text);
            all.push_back(std::move(evidence));
        }
    }
    return all;
}

Check outcomeOf(std::string name, std::vector<Evidence> evidence)
{
    Check check{.name = std::move(name), .evidence = std::move(evidence)};
    if (!check.evidence.empty()) {
        check.status = Status::Fail;
        check.message = check.evidence.front().text;
        if (check.evidence.size() > 1)
            check.message += fmt::format(" (and {} more)", check.evidence.size() - 1);
    }
    return check;
}

Check outcomeAtSteps(std::string name, std::vector<Evidence> evidence, std::span<const Ego> egos)
{
    std::ranges::stable_sort(
        evidence, {}, [](const Evidence& piece) { return piece.steps ? piece.steps->first : -lastPossibleStep; });
    Check check = outcomeOf(std::move(name), std::move(evidence));
    check.spans = spansOf(check.evidence);

    for (const Ego& ego : egos) {
        if (ego.states.empty())
            skipUnlessFailed(check, unknownProblem(ego).text + ", so its inputs have no state to start from");
        if (ego.isCutOff())
            skipUnlessFailed(check, describeCutOff(ego));
    }
    return check;
}

std::vector<StepRange> spansOf(std::span<const Evidence> evidence)
{
    std::vector<StepRange> spans;
    for (const Evidence& piece : evidence)
        if (piece.steps)
            spans.push_back(*piece.steps);
    return merged(std::move(spans));
}

void skipUnlessFailed(Check& check, std::string message)
{
    if (check.status == Status::Pass) {
        check.status = Status::Skip;
        check.message = std::move(message);
    }
}

Evidence unknownProblem(const Ego& ego)
{
    return {.text = fmt::format("the scenario has no planning problem {}", ego.problemId), .problemId = ego.problemId};
}

std::string describeCutOff(const Ego& ego)
{
    return fmt::format("the inputs cannot be simulated beyond step {}", ego.states.back().step);
}

std::string describeLength(double metres)
{
    if (metres >= 0.1)
        return fmt::format("{:.2f} m", metres);
    return metres >= 0.01 ? fmt::format("{:.1f} cm", metres * 100) : fmt::format("{:.2g} mm", metres * 1000);
}

std::string describePlace(Point place)
{
    return fmt::format("({:.2f}, {:.2f})", place.x, place.y);
}

std::string describe(const Obstacle& obstacle)
{
    const bool isWord =
        std::ranges::all_of(obstacle.type, [](unsigned char letter) { return letter < 0x80 && std::isalpha(letter); });
    return fmt::format("{} {}",
                       isWord && !obstacle.type.empty() && obstacle.type != "unknown" ? obstacle.type : "obstacle",
                       obstacle.id);
}

} // namespace egoscope
