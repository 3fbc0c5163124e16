#include "app/import/Lanelets.h"

#include <fmt/core.h>

#include <set>

namespace egoscope::openx {
namespace {

constexpr double tolerance = 0.01;    ///< Metres between a bound and the lane's true edge.
constexpr double longestSegment = 25; ///< So that closing a gap bends little of a bound.
constexpr double shortestLanelet = 1;
constexpr double widestGap = 0.5;
constexpr std::size_t mostPoints = 500'000;

const std::map<std::string, std::string>& vergeTypes()
{
    static const std::map<std::string, std::string> types{
        {"biking", "bicycleLane"},   {"border", "border"},     {"parking", "parking"}, {"restricted", "restricted"},
        {"roadWorks", "restricted"}, {"shoulder", "shoulder"}, {"stop", "shoulder"},   {"tram", "restricted"}};
    return types;
}

std::string typeOf(const RoadLane& lane, double s)
{
    static const std::map<std::string, std::string> byLane{
        {"bus", "busLane"},   {"entry", "accessRamp"}, {"mwyEntry", "accessRamp"}, {"onRamp", "accessRamp"},
        {"exit", "exitRamp"}, {"mwyExit", "exitRamp"}, {"offRamp", "exitRamp"}};
    if (!lane.isForDriving())
        return vergeTypes().at(lane.type);
    if (byLane.contains(lane.type))
        return byLane.at(lane.type);
    const std::string road = valueAt(lane.road->types, s, std::string());
    if (road.starts_with("town") || road == "lowSpeed")
        return "urban";
    return road == "motorway" ? "highway" : road == "rural" ? "country" : "unknown";
}

LineMarking mirrored(LineMarking marking)
{
    using enum LineMarking;
    return marking == SolidDashed ? DashedSolid : marking == DashedSolid ? SolidDashed : marking;
}

/// Of a lane's outer edge, from left to right with growing `s`.
LineMarking markingOf(const Section& section, int id, double s)
{
    const auto lane = section.lanes.find(id);
    const LineMarking marking =
        lane == section.lanes.end() ? LineMarking::None : valueAt(lane->second.markings, s, LineMarking::None);
    return id > 0 ? mirrored(marking) : marking;
}

/// The values of `s` where a lanelet ends, since something changes there that holds for all of one.
std::vector<double> cutsOf(const Road& road, const Section& section)
{
    std::set<double> wanted;
    const auto addChanges = [&wanted](const auto& steps) {
        for (auto step = steps.begin(); step != steps.end(); ++step)
            if (step == steps.begin() || step->second != std::prev(step)->second)
                wanted.insert(step->first);
    };
    addChanges(road.speedLimits);
    for (const auto& [id, lane] : section.lanes) {
        addChanges(lane.speedLimits);
        addChanges(lane.markings);
    }
    for (const Signal& signal : road.signs)
        wanted.insert(signal.s);
    std::vector<double> cuts{section.start};
    for (const double s : wanted)
        if (s >= cuts.back() + shortestLanelet && s <= section.end - shortestLanelet)
            cuts.push_back(s);
    cuts.push_back(section.end);
    return cuts;
}

/// Adds the values of `s` after `from` and up to `to` that keep the edges within the tolerance. It gives up past
/// the limit of points.
void addSamples(const std::vector<const RoadLane*>& lanes, double from, double to, std::vector<double>& samples)
{
    if (2 * lanes.size() * samples.size() > mostPoints)
        return;
    const auto strays = [&](const RoadLane* lane) {
        const auto at = [&](double fraction) {
            const double s = std::lerp(from, to, fraction);
            const LocalFrame frame(lane->road->line.at(s));
            const auto [inner, outer] = lane->edgesAt(s);
            return Segment{frame.toWorld({0, inner}), frame.toWorld({0, outer})};
        };
        const Segment inner{at(0).from, at(1).from};
        const Segment outer{at(0).to, at(1).to};
        return std::ranges::any_of(std::array{0.5, 0.25, 0.75}, [&](double fraction) {
            const auto [one, other] = at(fraction);
            return std::max(distance(one, inner.nearest(one)), distance(other, outer.nearest(other))) > tolerance;
        });
    };
    constexpr double shortestSegment = 0.1;
    if (to - from > longestSegment || (to - from > shortestSegment && std::ranges::any_of(lanes, strays))) {
        addSamples(lanes, from, (from + to) / 2, samples);
        addSamples(lanes, (from + to) / 2, to, samples);
    } else {
        samples.push_back(to);
    }
}

/// An edge that lies beyond the centre of a bend would run backwards, and waits instead.
Polyline boundOf(const RoadLane& lane, const std::vector<double>& samples, bool isOuter)
{
    Polyline points(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const LocalFrame frame(lane.road->line.at(samples[i]));
        const auto [inner, outer] = lane.edgesAt(samples[i]);
        points[i] = frame.toWorld({0, isOuter ? outer : inner});
        if (i > 0 && dot(points[i] - points[i - 1], frame.ahead()) < 0)
            points[i] = points[i - 1];
    }
    return points;
}

class Converter {
public:
    Converter(RoadBuilder& builder, bool reverses) : m_builder(builder), m_reverses(reverses) {}

    void addSection(const Road& road, const Section& section)
    {
        std::vector<const RoadLane*> lanes; // From right to left.
        for (const auto& [id, lane] : section.lanes)
            if (id != 0 && (lane.isForDriving() || vergeTypes().contains(lane.type)))
                lanes.push_back(&lane);
        const std::vector<double> cuts = cutsOf(road, section);
        for (std::size_t i = 1; i < cuts.size() && section.end - section.start > tolerance; ++i) {
            std::vector<double> samples{cuts[i - 1]};
            addSamples(lanes, cuts[i - 1], cuts[i], samples);
            m_pointCount += 2 * lanes.size() * samples.size();
            if (m_pointCount > mostPoints)
                road.element.fail("with this road, the lanes' bounds need over half a million points", "cut the map");
            addPieces(lanes, samples);
        }
    }

    void link(std::vector<std::string>& notices)
    {
        for (const Piece& piece : m_pieces)
            for (const Piece* next : piecesAfter(piece))
                link(piece, *next);
        if (m_gaps > 0)
            notices.push_back(
                fmt::format("links dropped between driving lanes that do not meet: {}, the first on road {}", m_gaps,
                            inQuotes(m_firstGap)));
    }

    void addSigns(const LightCycles& cycles, std::vector<std::string>& notices)
    {
        std::set<const Signal*> dark;
        std::map<std::string, std::vector<Id>> junctions;
        for (const Piece& piece : m_pieces) {
            if (!piece.lane->isForDriving())
                continue;
            if (const double limit = speedLimitOf(piece); limit >= 0.1)
                m_builder.limitSpeed(piece.id, limit);
            if (!piece.lane->road->junction.empty())
                junctions[piece.lane->road->junction].push_back(piece.id);
            for (const Signal& signal : piece.lane->road->signs)
                if (signal.kind != Signal::Kind::SpeedLimit && governs(signal, *piece.lane))
                    for (const Id id : endingAt(piece, signal.s))
                        if (!addSignal(id, signal, cycles))
                            dark.insert(&signal);
        }
        for (const auto& [name, inner] : junctions)
            m_builder.addIntersection(inner);
        if (!dark.empty())
            notices.push_back(fmt::format("traffic lights that nothing switches, and that are off: {}", dark.size()));
    }

    /// Verges are neighbours only until their corners are welded, so that no route leads along them.
    void finish()
    {
        m_builder.weld(widestGap);
        for (const Piece& piece : m_pieces)
            for (LaneletBound* bound : {&m_builder[piece.id].left, &m_builder[piece.id].right})
                if (bound->neighbour &&
                    !(piece.lane->isForDriving() && isForDriving(m_builder[bound->neighbour->lanelet])))
                    bound->neighbour.reset();
    }

private:
    struct Piece {
        Id id = 0;
        const RoadLane* lane = nullptr;
        Interval span;
    };

    [[nodiscard]] bool runsForward(const RoadLane& lane) const { return lane.runsForward != m_reverses; }

    [[nodiscard]] Lanelet laneletOf(const RoadLane& lane, const std::vector<double>& samples) const
    {
        const double middle = (samples.front() + samples.back()) / 2;
        const int inside = lane.id + (lane.id > 0 ? -1 : 1);
        Lanelet lanelet{.left = {boundOf(lane, samples, false), markingOf(*lane.section, inside, middle)},
                        .right = {boundOf(lane, samples, true), markingOf(*lane.section, lane.id, middle)},
                        .types = {typeOf(lane, middle)}};
        if ((lane.id > 0) == runsForward(lane))
            std::swap(lanelet.left, lanelet.right);
        for (LaneletBound* bound : {&lanelet.left, &lanelet.right}) {
            if (!runsForward(lane)) {
                std::ranges::reverse(bound->points);
                bound->marking = mirrored(bound->marking);
            }
        }
        if (lane.type == "bidirectional")
            lanelet.bidirectionalUsers = {"vehicle"};
        return lanelet;
    }

    void addPieces(const std::vector<const RoadLane*>& lanes, const std::vector<double>& samples)
    {
        const auto everywhere = [&samples](const auto& holds) {
            return std::ranges::all_of(samples, holds) && holds((samples.front() + samples.back()) / 2);
        };
        const Piece* right = nullptr;
        for (const RoadLane* lane : lanes) {
            if (everywhere([lane](double s) { return lane->widthAt(s) < tolerance; }))
                continue;
            const Piece& piece = m_pieces.emplace_back(
                Piece{m_builder.add(laneletOf(*lane, samples)), lane, {samples.front(), samples.back()}});
            m_byLane[lane].push_back(&piece);
            if (right && everywhere([&](double s) {
                    const double apart = lane->centreAt(s) - right->lane->centreAt(s);
                    return apart - (lane->widthAt(s) + right->lane->widthAt(s)) / 2 < tolerance;
                }))
                setNeighbours(piece, *right);
            right = &piece;
        }
    }

    void setNeighbours(const Piece& left, const Piece& right)
    {
        if (runsForward(*left.lane) != runsForward(*right.lane))
            m_builder.setOncoming(left.id, right.id, runsForward(*right.lane));
        else if (runsForward(*left.lane))
            m_builder.setSideBySide(left.id, right.id);
        else
            m_builder.setSideBySide(right.id, left.id);
    }

    /// Looks through sections that are too short for a lanelet.
    void addFirstPieces(const RoadLane& lane, int depth, std::vector<const Piece*>& found)
    {
        for (const Course way : lane.onward.at(runsForward(lane))) {
            const std::vector<const Piece*>& pieces = m_byLane[way.lane];
            if (way.forward == runsForward(*way.lane) && !pieces.empty())
                found.push_back(way.forward ? pieces.front() : pieces.back());
            else if (depth < 2 && way.lane->section->end - way.lane->section->start <= tolerance)
                addFirstPieces(*way.lane, depth + 1, found);
        }
    }

    std::vector<const Piece*> piecesAfter(const Piece& piece)
    {
        const std::vector<const Piece*>& pieces = m_byLane[piece.lane];
        const auto index = std::size_t(std::ranges::lower_bound(pieces, piece.id, {}, &Piece::id) - pieces.begin());
        if (const std::size_t next = runsForward(*piece.lane) ? index + 1 : index - 1; next < pieces.size())
            return {pieces[next]};
        std::vector<const Piece*> found;
        addFirstPieces(*piece.lane, 0, found);
        return found;
    }

    /// A lane that opens or closes is reached by a lane change, and is no successor.
    void link(const Piece& from, const Piece& to)
    {
        Segment narrow{m_builder[from.id].left.points.back(), m_builder[from.id].right.points.back()};
        Segment wide{m_builder[to.id].left.points.front(), m_builder[to.id].right.points.front()};
        const bool meets = std::max(distance(narrow.from, wide.from), distance(narrow.to, wide.to)) <= widestGap;
        if (distance(narrow.from, narrow.to) > distance(wide.from, wide.to))
            std::swap(narrow, wide);
        const bool tapers = distance(narrow.from, narrow.to) < widestGap;
        const Point middle = between(narrow.from, narrow.to, 0.5);
        if (from.lane->isForDriving() != to.lane->isForDriving())
            return;
        if (meets || (!tapers && from.lane->isForDriving() && distance(wide.nearest(middle), middle) < tolerance))
            m_builder.link(from.id, to.id);
        else if (!tapers && from.lane->isForDriving() && m_gaps++ == 0)
            m_firstGap = from.lane->road->id;
    }

    [[nodiscard]] bool governs(const Signal& signal, const RoadLane& lane) const
    {
        return signal.forward.value_or(runsForward(lane)) == runsForward(lane) &&
               (signal.lanes.empty() || std::ranges::any_of(signal.lanes, [&lane](std::pair<int, int> range) {
                    return range.first <= lane.id && lane.id <= range.second;
                }));
    }

    /// The last sign's on this road, or else the lane's, or else the road's.
    [[nodiscard]] double speedLimitOf(const Piece& piece) const
    {
        const RoadLane& lane = *piece.lane;
        const double s = piece.span.middle();
        double limit = valueAt(lane.speedLimits, s, valueAt(lane.road->speedLimits, s, 0.0));
        double nearest = std::numeric_limits<double>::infinity();
        for (const Signal& signal : lane.road->signs) {
            const double behind = runsForward(lane) ? s - signal.s : signal.s - s;
            if (signal.kind == Signal::Kind::SpeedLimit && governs(signal, lane) && behind >= 0 && behind < nearest) {
                nearest = behind;
                limit = signal.speedLimit;
            }
        }
        return limit;
    }

    /// The piece if it ends at `s`, or those before it if it begins its section there.
    std::vector<Id> endingAt(const Piece& piece, double s)
    {
        const bool forward = runsForward(*piece.lane);
        const double along = forward ? s - piece.span.low : piece.span.high - s;
        const double half = std::min(shortestLanelet, piece.span.width() / 2);
        if (along >= half && along < piece.span.width() + shortestLanelet)
            return {piece.id};
        const bool beginsRoad = forward ? piece.span.low == 0 : piece.span.high == piece.lane->road->length;
        return beginsRoad && std::abs(along) < half ? m_builder[piece.id].predecessors : std::vector<Id>();
    }

    /// False for a light that is never switched.
    bool addSignal(Id lanelet, const Signal& signal, const LightCycles& cycles)
    {
        const auto cycle = cycles.find(signal.id);
        const bool isLit = cycle != cycles.end();
        const std::string name = signal.kind == Signal::Kind::Light && isLit ? signal.id : signal.code;
        if (!m_signed.emplace(lanelet, name).second)
            return signal.kind == Signal::Kind::Sign || isLit;
        if (signal.kind == Signal::Kind::Sign) {
            m_builder.addSign(lanelet, signal.code);
            return true;
        }
        m_builder.addLight(lanelet,
                           {.cycle = isLit ? cycle->second : std::vector<LightPhase>{{LightColour::Inactive, 1}},
                            .position = signal.position,
                            .active = isLit});
        return isLit;
    }

    RoadBuilder& m_builder;
    bool m_reverses;
    std::deque<Piece> m_pieces;
    std::map<const RoadLane*, std::vector<const Piece*>> m_byLane; ///< By `s`.
    std::set<std::pair<Id, std::string>> m_signed;
    std::size_t m_pointCount = 0;
    int m_gaps = 0;
    std::string m_firstGap;
};

} // namespace

void addLanelets(RoadBuilder& builder, const Network& network, const LightCycles& cycles, bool reverses,
                 std::vector<std::string>& notices)
{
    Converter converter(builder, reverses);
    for (const Road* road : network.inOrder)
        for (const Section& section : road->sections)
            converter.addSection(*road, section);
    converter.link(notices);
    converter.finish();
    converter.addSigns(cycles, notices);
}

bool isForDriving(const Lanelet& lanelet)
{
    return std::ranges::none_of(vergeTypes(), [&](const auto& type) { return type.second == lanelet.types.front(); });
}

} // namespace egoscope::openx
