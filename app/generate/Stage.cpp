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
        for (const Edge* edge : trip.edges)
            take(*edge);
        spread();
        for (const Edge& edge : network.edges)
            if (runsAgainst(edge, *trip.edges.back()))
                consider(edge);
        spread();
    }

    Stage stage;

private:
    [[nodiscard]] double distanceTo(Point point) const
    {
        return m_window.distanceTo(point) > 0
                   ? 2 * reach
                   : distance(point, m_line.pointAt(std::clamp(m_line.project(point).station, 0.0, m_line.length())));
    }

    /// From its first to its last position within reach.
    [[nodiscard]] std::optional<Interval> spanOf(const Edge& edge) const
    {
        const double pieces = std::ceil(edge.length / 15);
        std::optional<Interval> span;
        for (int i = 0; i <= pieces; ++i)
            if (const double position = std::lerp(0.0, edge.length, i / pieces);
                distanceTo(edge.poseAt(position).position) < reach)
                span = {span ? span->low : position, position};
        return span && span->width() > 0 ? span : std::nullopt;
    }

    [[nodiscard]] bool runsAgainst(const Edge& edge, const Edge& own) const
    {
        constexpr double widestMedian = 45;
        if (edge.twin || edge.way->isLink || edge.way->roadClass != own.way->roadClass)
            return false;
        const Pose middle{m_line.pointAt(m_line.length() / 2), m_line.headingAt(m_line.length() / 2)};
        const double station = std::clamp(edge.inner().project(middle.position).station, 0.0, edge.inner().length());
        return distance(edge.inner().pointAt(station), middle.position) < widestMedian &&
               std::cos(edge.inner().headingAt(station) - middle.heading) < -0.9;
    }

    void take(const Edge& edge)
    {
        const std::optional<Interval> span = spanOf(edge);
        if (!span || !stage.emplace(&edge, *span).second)
            return;
        m_lines.push_back(Trip{{&edge}, span->low, span->high}.line());
        m_unspread.push_back(&edge);
        if (const Edge* twin = edge.twin) {
            stage[twin] = {twin->length * (1 - span->high / edge.length), twin->length * (1 - span->low / edge.length)};
            m_unspread.push_back(twin);
        }
    }

    void consider(const Edge& edge)
    {
        const std::optional<Interval> span = stage.contains(&edge) ? std::nullopt : spanOf(edge);
        const Polyline line = span ? Trip{{&edge}, span->low, span->high}.line() : Polyline();
        if (span && std::ranges::none_of(m_lines, [&line](const Polyline& taken) { return intersect(line, taken); }))
            take(edge);
    }

    void spread()
    {
        for (; !m_unspread.empty(); m_unspread.pop_front()) {
            const Edge& edge = *m_unspread.front();
            std::vector<const Edge*> linked = hasEndOf(stage, edge) ? edge.targets() : std::vector<const Edge*>();
            if (hasStartOf(stage, edge))
                linked.insert(linked.end(), edge.sources.begin(), edge.sources.end());
            for (const Edge* other : linked)
                consider(*other);
        }
    }

    Path m_line;
    Bounds m_window;
    std::vector<Polyline> m_lines;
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
