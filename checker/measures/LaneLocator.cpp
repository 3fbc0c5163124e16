#include "checker/measures/LaneLocator.h"

namespace egoscope {
namespace {

bool isTwoWay(const Lanelet& lanelet)
{
    return std::ranges::any_of(lanelet.bidirectionalUsers, [](const std::string& user) {
        return user == "vehicle" || user == "car" || user == "truck";
    });
}

} // namespace

LaneLocator::LaneLocator(const LaneletGraph& graph, const Ego& ego)
{
    Bounds run;
    for (const VehicleState& state : ego.states)
        run.add(Bounds::around(state.position));
    for (const Lane* lane : graph.near(run.grown(reach)))
        if (lane->lanelet->isForVehicles())
            cut(*lane);

    std::vector<Bounds> bounds(m_pieces.size());
    std::ranges::transform(m_pieces, bounds.begin(), [](const Piece& piece) { return piece.polygon.bounds(); });
    m_index = BoundsIndex(bounds);
}

void LaneLocator::cut(const Lane& lane)
{
    constexpr std::size_t segmentsPerPiece = 16;
    const Polyline& left = lane.lanelet->left.points;
    const Polyline& right = lane.lanelet->right.points;
    if (left.size() != right.size()) { // Bounds whose points do not pair up offer no place to cut.
        m_pieces.push_back({&lane, lane.polygon, {0, lane.centre.length()}});
        return;
    }

    double station = 0;
    for (std::size_t first = 0; first + 1 < left.size(); first += segmentsPerPiece) {
        const std::size_t count = std::min(segmentsPerPiece + 1, left.size() - first);
        Polyline ring(2 * count);
        const double start = station;
        std::ranges::copy(std::span(right).subspan(first, count), ring.begin());
        std::ranges::copy(std::span(left).subspan(first, count), ring.rbegin());
        for (std::size_t i = first + 1; i < first + count; ++i)
            station += distance(left[i - 1] + right[i - 1], left[i] + right[i]) / 2;
        m_pieces.push_back({&lane, Polygon(std::move(ring)), {start, station}});
    }
}

std::vector<LanePosition> LaneLocator::around(Pose pose) const
{
    std::vector<LanePosition> positions;
    for (const std::size_t index : m_index.meeting(Bounds::around(pose.position).grown(reach))) {
        const auto& [lane, polygon, stations] = m_pieces[index];
        const double gap = distance(polygon.nearestPoint(pose.position), pose.position);
        const bool isKnown = !positions.empty() && positions.back().lane == lane;
        if (gap > reach || (isKnown && gap >= positions.back().gap))
            continue;

        const FrenetPoint place = lane->centre.project(pose.position, stations.low, stations.high);
        double error = std::abs(wrapAngle(pose.heading - lane->centre.headingAt(place.station)));
        if (isTwoWay(*lane->lanelet))
            error = std::min(error, std::numbers::pi - error);
        (isKnown ? positions.back() : positions.emplace_back()) = {lane, gap, place.offset, error};
    }
    return positions;
}

} // namespace egoscope
