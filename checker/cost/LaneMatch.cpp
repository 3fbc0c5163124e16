#include "checker/cost/LaneMatch.h"

#include "checker/cost/LaneFrame.h"
#include "checker/cost/ReferenceLine.h"

#include <unordered_set>

namespace egoscope::cost {
namespace {

using Lanes = std::vector<const Lane*>;

constexpr std::size_t maxGuesses = 64; // Lanes drawn over each other would double them at every fork.

bool includes(const Lanes& lanes, const Lane* lane)
{
    return std::ranges::find(lanes, lane) != lanes.end();
}

/// One reading of the latest states.
struct Guess {
    Lanes lanes;
    bool startsMatched = false; ///< Whether the first lane is the last one of the match so far.

    [[nodiscard]] Guess followedBy(const Lanes& more) const
    {
        Guess longer = *this;
        longer.lanes.insert(longer.lanes.end(), more.begin(), more.end());
        return longer;
    }
};

/// The chains of successors from a lane to each of `targets`, over lanes that together are shorter than `reach`.
std::vector<Lanes> chainsTo(const Lanes& targets, const Lane& from, double reach)
{
    struct Chain {
        Lanes lanes;
        double length;
    };
    std::vector<Lanes> found;
    std::vector<Chain> open{{{}, 0}};
    std::unordered_set<const Lane*> seen{&from};
    for (std::size_t i = 0; i < open.size(); ++i) {
        for (const Lane* next : (i == 0 ? &from : open[i].lanes.back())->successors) {
            if (!seen.insert(next).second)
                continue;
            Chain chain{open[i].lanes, open[i].length + next->centre.length()};
            chain.lanes.push_back(next);
            if (includes(targets, next))
                found.push_back(std::move(chain.lanes));
            else if (chain.length < reach)
                open.push_back(std::move(chain));
        }
    }
    return found;
}

class Matcher {
public:
    Matcher(const LaneletGraph& graph, const Ego& ego, double dt) : m_ego(ego)
    {
        const double radius = radiusOf(ego);
        for (const VehicleState& state : ego.states) {
            Lanes lanes = graph.near(Bounds::around(state.position).grown(radius));
            std::erase_if(lanes, [&](const Lane* lane) {
                return distance(lane->polygon.nearestPoint(state.position), state.position) > radius;
            });
            for (const Lane* lane : lanes)
                m_posesOn[lane].push_back(state.pose());
            m_touched.push_back(std::move(lanes));
            m_longestStep = std::max(m_longestStep, state.speed * dt);
        }
    }

    Lanes match()
    {
        std::vector<Guess> guesses;
        for (std::size_t i = 0; i < m_touched.size(); ++i) {
            if (guesses.empty() && !m_matched.empty())
                guesses = {{{m_matched.back()}, true}};
            guesses = advanced(guesses, m_touched[i], m_ego.states[i].position);
            guesses.resize(std::min(guesses.size(), maxGuesses));
            if (guesses.size() == 1) {
                acceptBest(guesses);
                guesses.clear();
            }
        }
        acceptBest(guesses);
        return m_matched;
    }

private:
    /// The guesses that hold after one more state. One that touches no lane drops them all.
    std::vector<Guess> advanced(const std::vector<Guess>& guesses, const Lanes& touched, Point position)
    {
        std::vector<Guess> next;
        if (touched.empty())
            return next;
        for (const Guess& guess : guesses)
            appendContinuations(guess, touched, next);
        if (next.empty()) // No link leads here, as when overtaking in the oncoming lane.
            std::ranges::copy_if(guesses, std::back_inserter(next),
                                 [&](const Guess& guess) { return isAlongside(*guess.lanes.back(), position); });
        if (next.empty()) {
            acceptBest(guesses);
            for (const Lane* lane : touched)
                next.push_back({{lane}});
        }
        return next;
    }

    void appendContinuations(const Guess& guess, const Lanes& touched, std::vector<Guess>& next) const
    {
        const auto isTouched = [&touched](const Lane* lane) { return includes(touched, lane); };
        if (std::ranges::any_of(guess.lanes, isTouched)) {
            next.push_back(guess);
            return;
        }
        const std::vector<Lanes> chains = chainsTo(touched, *guess.lanes.back(), m_longestStep);
        for (const Lanes& chain : chains)
            next.push_back(guess.followedBy(chain));
        if (chains.empty())
            for (const Lane* neighbour : guess.lanes.back()->neighbours)
                if (isTouched(neighbour))
                    next.push_back(guess.followedBy({neighbour}));
    }

    /// Whether the frame of a lane, or of one of its successors, reaches a point.
    bool isAlongside(const Lane& lane, Point point)
    {
        const auto reaches = [&](const Lane* one) {
            if (!m_frames.contains(one))
                m_frames.emplace(one, measuringLine({&one, 1}));
            return m_frames.at(one).locate(point).has_value();
        };
        return reaches(&lane) || std::ranges::any_of(lane.successors, reaches);
    }

    /// The mean squared heading error of the states on a guess's lanes.
    double misalignment(const Guess& guess)
    {
        const LaneFrame frame(matchingLine(guess.lanes));
        double sum = 0;
        int count = 0;
        for (const Lane* lane : guess.lanes) {
            for (const Pose& pose : m_posesOn[lane]) {
                if (const std::optional<LanePlace> place = frame.locate(pose.position)) {
                    sum += std::pow(place->headingErrorOf(pose), 2);
                    ++count;
                }
            }
        }
        return count > 0 ? sum / count : std::numeric_limits<double>::infinity();
    }

    void acceptBest(const std::vector<Guess>& guesses)
    {
        if (guesses.empty())
            return;
        const Guess& best =
            *std::ranges::min_element(guesses, {}, [this](const Guess& one) { return misalignment(one); });
        m_matched.insert(m_matched.end(), best.lanes.begin() + (best.startsMatched ? 1 : 0), best.lanes.end());
    }

    const Ego& m_ego;
    std::vector<Lanes> m_touched; ///< By each state.
    std::unordered_map<const Lane*, std::vector<Pose>> m_posesOn;
    std::unordered_map<const Lane*, LaneFrame> m_frames;
    double m_longestStep = 0;
    Lanes m_matched;
};

} // namespace

std::vector<const Lane*> matchLanes(const LaneletGraph& graph, const Ego& ego, double dt)
{
    return Matcher(graph, ego, dt).match();
}

} // namespace egoscope::cost
