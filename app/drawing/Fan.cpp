#include "app/drawing/Fan.h"

#include "app/drawing/Look.h"

#include <numeric>

namespace egoscope {
namespace {

Stroke strokeOf(const Replay& replay, const Candidate& candidate, double rank, const Layers& layers)
{
    if (layers.coloursByRank)
        return look::ranked(rank);
    if (candidate.feasible)
        return look::feasible;
    const std::vector<std::string>& reasons = replay.rejections();
    const std::string reason = outcomeOf(candidate);
    return look::rejected(reason, std::ranges::lower_bound(reasons, reason) - reasons.begin());
}

} // namespace

std::vector<FanLine> fanAt(const Replay& replay, TimeStep step, const Layers& layers)
{
    std::vector<FanLine> fan;
    for (const Actor& actor : replay.actors()) {
        const std::span<const Candidate> candidates = actor.candidatesAt(replay.timeOf(step));
        std::vector<std::size_t> order(candidates.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](std::size_t index) {
            return candidates[index].cost.value_or(std::numeric_limits<double>::infinity());
        });
        for (int rank = 0; const std::size_t index : order) {
            const Candidate& candidate = candidates[index];
            Polyline path;
            for (const TraceState& state : candidate.states)
                path.push_back(state.pose.position + actor.trackToCentre * direction(state.pose.heading));
            const Stroke stroke = strokeOf(replay, candidate, rank / std::max(1.0, double(order.size()) - 1), layers);
            fan.push_back({&candidate, std::size_t(&actor - replay.actors().data()), index, ++rank, std::move(path),
                           stroke, index == 0 && candidate.feasible && replay.run().trace->producer.isEgoscope()});
        }
    }
    return fan;
}

} // namespace egoscope
