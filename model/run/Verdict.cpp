#include "model/run/Verdict.h"

#include "model/io/Diagnostic.h"

#include <fmt/core.h>

#include <array>

namespace egoscope {

std::string_view nameOf(Status status)
{
    constexpr std::array<std::string_view, 3> names{"PASS", "FAIL", "SKIP"};
    return names.at(std::size_t(status));
}

std::optional<StepRange> Check::steps() const
{
    return spans.empty() ? std::nullopt : std::optional(spans.front().joined(spans.back()));
}

std::string Check::summary() const
{
    std::string line = fmt::format("[{}] {}", nameOf(status), name);
    if (const auto range = steps())
        line += fmt::format(" t={}..{}", range->first, range->last);
    else if (!message.empty())
        line += " " + message;
    if (obstacleId)
        line += fmt::format(" obstacle={}", *obstacleId);
    return line;
}

int Verdict::count(Status status) const
{
    return int(std::ranges::count(checks, status, &Check::status));
}

std::vector<std::string> Verdict::namesOf(Status status) const
{
    std::vector<std::string> names;
    for (const Check& check : checks)
        if (check.status == status)
            names.push_back(check.name);
    return names;
}

const Check* Verdict::find(std::string_view name) const
{
    const auto found = std::ranges::find(checks, name, &Check::name);
    return found == checks.end() ? nullptr : &*found;
}

std::string Verdict::badge() const
{
    const Status word = hasFailure() ? Status::Fail : Status::Pass;
    return fmt::format("{} {}/{}", nameOf(word), count(word), count(Status::Pass) + count(Status::Fail));
}

std::string disagreement(const Check& ours, const Check& theirs)
{
    if (ours.status == Status::Skip || theirs.status == Status::Skip)
        return {};
    if (ours.status != theirs.status)
        return oneLine(
            fmt::format("says {}{}{}", nameOf(theirs.status), theirs.message.empty() ? "" : ": ", theirs.message));
    if (ours.obstacleId && theirs.obstacleId && ours.obstacleId != theirs.obstacleId)
        return fmt::format("names obstacle {}", *theirs.obstacleId);
    if (ours.steps() && theirs.steps() && ours.steps()->first != theirs.steps()->first)
        return fmt::format("fails it at {}", describe(*theirs.steps()));
    return {};
}

std::string describe(StepRange steps)
{
    return steps.first == steps.last ? fmt::format("step {}", steps.first)
                                     : fmt::format("steps {}..{}", steps.first, steps.last);
}

std::vector<StepRange> merged(std::vector<StepRange> ranges)
{
    std::ranges::sort(ranges, {}, &StepRange::first);
    std::vector<StepRange> result;
    for (const StepRange range : ranges) {
        if (!result.empty() && range.first <= result.back().last + 1)
            result.back() = result.back().joined(range);
        else
            result.push_back(range);
    }
    return result;
}

} // namespace egoscope
