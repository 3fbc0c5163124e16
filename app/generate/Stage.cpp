#include "app/generate/Stage.h"

#include "app/generate/Borders.h"

#include <deque>

namespace egoscope::generate {
namespace {

constexpr double reach = 100;

class Staging {
public:
    Staging(const Network& network, const Trip& trip)
        : m_line(trip.line()), m_window(Bounds::of(m_line.points()).grown(reach))
    {
        const auto partOf = [&trip](const Edge* edge) {
            return Interval{edge == trip.edges.front() ? trip.start : 0,
                            edge == trip.edges.back() ? trip.end : edge->length};
        };
        for (const Edge* edge : trip.edges)
            occupy(*edge, partOf(edge));
        for (const Edge* edge : trip.edges)
            take(*edge, partOf(edge));
        spread();
        for (const Edge& edge : network.edges)
            if (const std::optional<double> position = positionAgainst(edge, *trip.edges.back()))
                take(edge, {*position, *position});
        spread();
    }

    Stage stage;

private:
    /// A lane that is taken, along an edge or else across a junction.
    struct Occupied {
        Polyline line;
        const Edge* edge = nullptr;
        std::string_view junction;
    };

    [[nodiscard]] bool isWithinReach(Point point) const
    {
        return m_window.distanceTo(point) == 0 &&
               distance(point, m_line.pointAt(std::clamp(m_line.project(point).station, 0.0, m_line.length()))) < reach;
    }

    /// Whether a line on or from an edge passes over or under another road.
    [[nodiscard]] bool crosses(const Polyline& line, const Edge& edge) const
    {
        return std::ranges::any_of(m_occupied, [&](const Occupied& other) {
            const bool adjoins =
                other.edge ? other.edge == &edge : other.junction == edge.from || other.junction == edge.to;
            return !adjoins && intersect(line, other.line);
        });
    }

    /// How far an edge goes from a position toward another while it is within reach and clear of other roads.
    [[nodiscard]] double extent(const Edge& edge, double from, double to) const
    {
        constexpr double stride = 10;
        const double strides = std::ceil(std::abs(to - from) / stride);
        const auto positionAt = [&](int i) { return i > 0 ? std::lerp(from, to, i / strides) : from; };
        for (int i = 1; i <= strides; ++i) {
            const Point next = edge.poseAt(positionAt(i)).position;
            if (crosses({edge.poseAt(positionAt(i - 1)).position, next}, edge))
                return positionAt(i - 3); // Clear of that road's other lanes too.
            if (!isWithinReach(next))
                return positionAt(i - 1);
        }
        return to;
    }

    /// Where an edge is the other carriageway of the ego's road, beside the middle of the trip.
    [[nodiscard]] std::optional<double> positionAgainst(const Edge& edge, const Edge& own) const
    {
        constexpr double widestMedian = 45;
        if (edge.twin || edge.way->isLink || edge.way->roadClass != own.way->roadClass)
            return std::nullopt;
        const Pose middle{m_line.pointAt(m_line.length() / 2), m_line.headingAt(m_line.length() / 2)};
        const double position =
            edge.length * std::clamp(edge.inner().project(middle.position).station / edge.inner().length(), 0.0, 1.0);
        const Pose there = edge.poseAt(position);
        return distance(there.position, middle.position) < widestMedian &&
                       std::cos(there.heading - middle.heading) < -0.9
                   ? std::optional(position)
                   : std::nullopt;
    }

    void occupy(const Edge& edge, Interval span)
    {
        m_occupied.push_back({Trip{{&edge}, span.low, span.high}.line(), &edge});
        for (const Link& link : edge.links)
            if (span.high == edge.length && !link.shape.empty())
                m_occupied.push_back({link.shape, nullptr, edge.to});
    }

    /// A part of an edge, and as much on either side of it as fits.
    void take(const Edge& edge, Interval part)
    {
        if (stage.contains(&edge) || !isWithinReach(edge.poseAt(part.low).position))
            return;
        const Interval span{extent(edge, part.low, 0), extent(edge, part.high, edge.length)};
        if (span.width() == 0)
            return;
        occupy(edge, stage[&edge] = span);
        m_unspread.push_back(&edge);
        if (const Edge* twin = edge.twin) {
            occupy(*twin, stage[twin] = {twin->length * (1 - span.high / edge.length),
                                         twin->length * (1 - span.low / edge.length)});
            m_unspread.push_back(twin);
        }
    }

    void spread()
    {
        for (; !m_unspread.empty(); m_unspread.pop_front()) {
            const Edge& edge = *m_unspread.front();
            if (hasEndOf(stage, edge))
                for (const Edge* next : edge.targets())
                    take(*next, {0, 0});
            if (hasStartOf(stage, edge))
                for (const Edge* previous : edge.sources)
                    take(*previous, {previous->length, previous->length});
        }
    }

    Path m_line;
    Bounds m_window;
    std::vector<Occupied> m_occupied;
    std::deque<const Edge*> m_unspread;
};

} // namespace

bool hasStartOf(const Stage& stage, const Edge& edge)
{
    return stage.contains(&edge) && stage.at(&edge).low == 0;
}

bool hasEndOf(const Stage& stage, const Edge& edge)
{
    return stage.contains(&edge) && stage.at(&edge).high == edge.length;
}

Stage stageAround(const Network& network, const Trip& trip)
{
    return Staging(network, trip).stage;
}

} // namespace egoscope::generate
