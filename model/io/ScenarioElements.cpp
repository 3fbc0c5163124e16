#include "model/io/ScenarioElements.h"

#include <fmt/core.h>

namespace egoscope {
namespace {

constexpr Interval allowedDt{1e-4, 100};

bool isUsable(std::optional<double> value)
{
    return value && std::abs(*value) <= largestNumber;
}

} // namespace

ScenarioElements::ScenarioElements(const FileContent& file) : XmlFile(file, FileKind::Scenario)
{
    const char* dtText = root().attribute("timeStepSize").value();
    const std::optional<double> dt = parseNumber(dtText);
    if (!dt || !allowedDt.contains(*dt))
        fail(root(), fmt::format("timeStepSize is {}", *dtText ? inQuotes(dtText) : "missing"),
             fmt::format("give the seconds of one step, from {} to {}", allowedDt.low, allowedDt.high));
    m_dt = *dt;
    m_timeIsInSeconds = countsTimeInSeconds(root().attribute("commonRoadVersion").value());
}

Point ScenarioElements::point(pugi::xml_node element) const
{
    return {number(element, "x"), number(element, "y")};
}

Polyline ScenarioElements::points(pugi::xml_node parent, std::size_t atLeast) const
{
    Polyline line;
    for (const pugi::xml_node element : parent.children("point"))
        line.push_back(point(element));
    if (line.size() < atLeast)
        fail(parent, fmt::format("<{}> has too few points ({})", parent.name(), line.size()),
             fmt::format("give it {} or more", atLeast));
    return line;
}

double ScenarioElements::size(pugi::xml_node parent, const char* name) const
{
    const double value = number(parent, name);
    if (value < 0)
        fail(parent.child(name), fmt::format("<{}> is negative", name), "give a size in metres");
    return value;
}

std::optional<Shape> ScenarioElements::shape(pugi::xml_node element) const
{
    const std::string_view name = element.name();
    if (name == "polygon")
        return Polygon{points(element, 3)};
    if (name != "rectangle" && name != "circle")
        return std::nullopt;

    const pugi::xml_node centreElement = element.child("center");
    const Point centre = centreElement ? point(centreElement) : Point{};
    if (name == "circle")
        return Circle{size(element, "radius"), centre};
    const pugi::xml_node heading = element.child("orientation");
    return Rectangle{size(element, "length"), size(element, "width"), centre, heading ? number(heading) : 0};
}

std::vector<pugi::xml_node> ScenarioElements::ungrouped(pugi::xml_node parent) const
{
    std::vector<pugi::xml_node> members;
    std::vector<pugi::xml_node> groups{parent};
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (const pugi::xml_node element : groups[i].children()) {
            const std::string_view name = element.name();
            if (element.type() == pugi::node_element)
                (name == "shapeGroup" || name == "absoluteShapeGroup" || name == "shape" ? groups : members)
                    .push_back(element);
        }
    }
    if (members.empty())
        fail(parent, fmt::format("<{}> is empty", parent.name()), "give it a rectangle, a circle or a polygon");
    return members;
}

Region ScenarioElements::region(pugi::xml_node parent) const
{
    Region shapes;
    for (const pugi::xml_node element : ungrouped(parent)) {
        std::optional<Shape> found = shape(element);
        if (!found)
            fail(element, fmt::format("<{}> is not a shape", element.name()), "use a rectangle, a circle or a polygon");
        shapes.push_back(std::move(*found));
    }
    return shapes;
}

Interval ScenarioElements::ends(pugi::xml_node element, bool mayBeInfinite) const
{
    if (const pugi::xml_node exact = element.child("exact")) {
        const double value = number(exact);
        return {value, value};
    }
    if (!element.child("intervalStart"))
        fail(element, fmt::format("<{}> has no value", element.name()),
             "give it <exact>, or <intervalStart> and <intervalEnd>");

    const auto end = [&](const char* name) {
        const pugi::xml_node found = child(element, name);
        const std::optional<double> value = parseNumber(found.text().get());
        return mayBeInfinite && value && !std::isnan(*value) ? std::clamp(*value, -largestNumber, largestNumber)
                                                             : number(found);
    };
    const Interval result{end("intervalStart"), end("intervalEnd")};
    if (result.low > result.high)
        fail(element, fmt::format("the interval of <{}> ends before it starts", element.name()),
             "put the lower value first");
    return result;
}

Interval ScenarioElements::interval(pugi::xml_node element) const
{
    return ends(element, false);
}

Interval ScenarioElements::condition(pugi::xml_node element) const
{
    return ends(element, true);
}

StepRange ScenarioElements::steps(pugi::xml_node time) const
{
    const Interval written = condition(time);
    const auto toStep = [&](double value) {
        if (!m_timeIsInSeconds && value != std::round(value))
            fail(time, fmt::format("<time> has {}, which is not a whole step", value),
                 "count time in steps, not in seconds");
        return TimeStep(
            Interval{-lastPossibleStep, lastPossibleStep}.clamp(std::round(m_timeIsInSeconds ? value / m_dt : value)));
    };
    return {toStep(written.low), toStep(written.high)};
}

std::vector<Id> ScenarioElements::references(pugi::xml_node parent, const char* name) const
{
    std::vector<Id> ids;
    for (const pugi::xml_node element : parent.children(name))
        ids.push_back(id(element, "ref"));
    return ids;
}

std::vector<std::string> ScenarioElements::texts(pugi::xml_node parent, const char* name)
{
    std::vector<std::string> found;
    for (const pugi::xml_node element : parent.children(name))
        found.emplace_back(textOf(element));
    return found;
}

std::optional<double> ScenarioElements::inessential(pugi::xml_node element)
{
    if (!element)
        return std::nullopt;
    std::optional<double> value;
    if (const pugi::xml_node start = element.child("intervalStart")) {
        const std::optional<double> low = parseNumber(start.text().get());
        const std::optional<double> high = parseNumber(element.child("intervalEnd").text().get());
        if (low && high)
            value = Interval{*low, *high}.middle();
    } else {
        const pugi::xml_node exact = element.child("exact");
        value = parseNumber((exact ? exact : element).text().get());
    }
    if (isUsable(value))
        return value;
    warn(element, fmt::format("<{}> is not a finite number", element.name()), "no check needs it, so it is ignored");
    return std::nullopt;
}

std::optional<Point> ScenarioElements::inessentialPoint(pugi::xml_node position)
{
    const std::optional<double> x = inessential(position.child("point").child("x"));
    const std::optional<double> y = inessential(position.child("point").child("y"));
    return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

void ScenarioElements::warn(pugi::xml_node where, std::string problem, std::string remedy)
{
    constexpr std::size_t maxWarnings = 20; // Finding each one's line reads the file again.
    if (m_warnings.size() < maxWarnings)
        m_warnings.push_back(locate(where, std::move(problem), std::move(remedy)));
}

} // namespace egoscope
