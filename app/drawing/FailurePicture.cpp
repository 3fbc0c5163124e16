#include "app/drawing/FailurePicture.h"

#include "app/QtPaths.h"
#include "app/drawing/Look.h"
#include "app/drawing/SceneDrawing.h"
#include "app/drawing/StepDrawing.h"
#include "app/drawing/Thinning.h"

#include <fmt/compile.h>

#include <ranges>

namespace egoscope {
namespace {

/// Coordinates are whole numbers of these to a pixel.
constexpr int grain = 4;
constexpr Point pictureSize{grain * failurePictureWidth, grain* failurePictureHeight};

std::string paintOf(std::string_view property, Colour colour)
{
    return colour.isVisible() ? fmt::format(R"( {}="#{:02x}{:02x}{:02x}{:02x}")", property, colour.red, colour.green,
                                            colour.blue, colour.alpha)
                              : fmt::format(R"( {}="none")", property);
}

class Picture {
public:
    explicit Picture(const Bounds& subject)
        : m_centre(subject.centre()), m_scale(std::min(pictureSize.x / std::max(1.0, subject.size().x),
                                                       pictureSize.y / std::max(1.0, subject.size().y))),
          m_text(fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" stroke-linejoin="round">)"
                             R"(<rect width="{0}" height="{1}"{2}/><g>)",
                             pictureSize.x, pictureSize.y, paintOf("fill", look::ground)))
    {
    }

    [[nodiscard]] Bounds world() const
    {
        const Point half = 0.5 / m_scale * pictureSize;
        return Bounds{m_centre - half, m_centre + half}.grown(1);
    }

    void add(const Figure& figure)
    {
        std::string path;
        thin(figure.points, world(), 1 / m_scale, [&](Point point) {
            const auto [x, y] = placeOf(point);
            fmt::format_to(std::back_inserter(path), FMT_COMPILE("{}{} {}"), path.empty() ? 'M' : ' ', x, y);
        });
        if (path.empty())
            return;
        const auto& [fill, stroke] = figure.style;
        if (std::exchange(m_style, figure.style) != figure.style)
            m_text +=
                fmt::format(R"(</g><g{}{} stroke-width="{:.1f}">)", paintOf("fill", fill),
                            paintOf("stroke", stroke.colour), std::max(grain * stroke.pixels, stroke.metres * m_scale));
        m_text += fmt::format(R"(<path d="{}{}"/>)", path, fill.isVisible() ? "z" : "");
    }

    void addText(std::pair<long, long> place, std::string_view anchor, std::string_view text, Colour background)
    {
        m_text +=
            fmt::format(R"(<text x="{}" y="{}" text-anchor="{}" font-family="sans-serif" font-size="{}"{}{})"
                        R"( stroke-width="{}" paint-order="stroke">{}</text>)",
                        place.first, place.second, anchor, 12 * grain, paintOf("fill", look::labelText),
                        paintOf("stroke", background), 4 * grain, textOf(oneLine(text)).toHtmlEscaped().toStdString());
    }

    /// The ego's goes below its subject, so that it clears that of an obstacle which it touches. None covers an earlier
    /// one.
    void add(const Label& label)
    {
        const Bounds subject = Bounds::of(label.subject);
        if (!label.isEssential || !subject.meets(world()))
            return;
        const bool isBelow = label.background == look::egoLabel;
        auto place = placeOf({subject.centre().x, isBelow ? subject.low.y : subject.high.y});
        place.second += long(grain) * (isBelow ? 14 : -5);
        const auto covers = [&place](std::pair<long, long> other) {
            return std::abs(other.first - place.first) < 60L * grain &&
                   std::abs(other.second - place.second) < 15L * grain;
        };
        if (std::ranges::none_of(m_labelPlaces, covers))
            addText(m_labelPlaces.emplace_back(place), "middle", label.text, label.background);
    }

    [[nodiscard]] std::string finish() && { return m_text + "</g></svg>\n"; }

private:
    [[nodiscard]] std::pair<long, long> placeOf(Point world) const
    {
        const Point offset = m_scale * (world - m_centre);
        return {std::lround(pictureSize.x / 2 + offset.x), std::lround(pictureSize.y / 2 - offset.y)};
    }

    Point m_centre;
    double m_scale;
    std::string m_text;
    std::optional<Style> m_style;
    std::vector<std::pair<long, long>> m_labelPlaces;
};

/// Drawing a whole city's lanes would take longer than judging the run.
Scenario partOf(const Scenario& scenario, const Bounds& visible)
{
    Scenario part{.problems = scenario.problems};
    std::ranges::copy_if(scenario.lanelets, std::back_inserter(part.lanelets),
                         [&](const Lanelet& lanelet) { return lanelet.polygon().bounds().meets(visible); });
    std::ranges::copy_if(scenario.obstacles, std::back_inserter(part.obstacles), &Obstacle::isFixed);
    return part;
}

} // namespace

std::string failurePicture(const Replay& replay)
{
    const std::span<const Check> checks = replay.checks();
    const auto first = std::ranges::min_element(checks, {}, &Check::precedence);
    const TimeStep step = first->status == Status::Fail ? replay.stepShowing(*first) : replay.steps().last;
    const std::vector<Cause> causes = replay.causesAt(step);
    const std::vector<Ego>& egos = replay.run().egos;
    const auto ego = causes.empty() ? egos.end() : std::ranges::find(egos, causes.front().problemId, &Ego::problemId);

    constexpr double reach = 17;
    const std::optional<Pose> pose = replay.egoPose(step, ego == egos.end() ? 0 : ego - egos.begin());
    Bounds subject = pose ? Bounds::around(pose->position).grown(reach) : replay.scenario().bounds();
    if (pose && !causes.empty() && causes.front().place && distance(*causes.front().place, pose->position) < 5 * reach)
        subject.add(Bounds::around(*causes.front().place).grown(reach * 2 / 3));
    Picture picture(subject);

    Layers layers;
    layers.set(Layer::Trails, true);
    const std::array drawings{drawScene(partOf(replay.scenario(), picture.world())), drawStep(replay, step, layers)};
    for (const Drawing& drawing : drawings)
        for (const Figure& figure : drawing.figures)
            picture.add(figure);
    for (const Drawing& drawing : drawings | std::views::reverse)
        for (const Label& label : drawing.labels)
            picture.add(label);
    picture.addText({8 * grain, 18 * grain}, "start",
                    fmt::format("step {} · {}", step, describeTime(replay.timeOf(step), replay.scenario().dt)),
                    look::caption);
    return std::move(picture).finish();
}

} // namespace egoscope
