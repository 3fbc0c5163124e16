#include "app/import/OpenDriveReader.h"

#include "app/import/RoadObjects.h"
#include "model/io/Rounding.h"

#include <fmt/core.h>

#include <utility>

namespace egoscope::openx {
namespace {

constexpr double longestNetwork = 2e6; ///< Metres of road.
constexpr double longestLanes = 1e7;
constexpr double widestLane = 1000;
constexpr int mostLanesASide = 50;

std::array<double, 4> termsOf(const Element& element, const std::string& suffix = {})
{
    const auto term = [&](const char* name) { return element.number((name + suffix).c_str()); };
    return {term("a"), term("b"), term("c"), term("d")};
}

/// It holds from `span.low`, where the records count from, to `span.high`.
Profile profileOf(const std::vector<Element>& records, const char* attribute, Interval span)
{
    Profile profile;
    for (const Element& record : records)
        profile[span.low + record.number(attribute)] = termsOf(record);
    for (const Element& record : records) {
        const double start = span.low + record.number(attribute);
        const auto next = profile.upper_bound(start);
        const double length = std::min(span.high, next == profile.end() ? span.high : next->first) - start;
        for (const double share : {0.0, 0.25, 0.75, 1.0})
            if (length > 0 && std::abs(cubicAt(profile.at(start), share * length)) > widestLane)
                record.fail(fmt::format("<{}> grows past {:g} m", record.name(), widestLane), "check its terms");
    }
    return profile;
}

Knots cubicCurve(Pose start, std::array<double, 4> u, std::array<double, 4> v, double end, double length)
{
    return measured([&, frame = LocalFrame(start)](double p) { return frame.toWorld({cubicAt(u, p), cubicAt(v, p)}); },
                    end, length);
}

/// Up to the `u` where the curve has that length.
Knots poly3Curve(Pose start, std::array<double, 4> v, double length)
{
    double end = length;
    for (int round = 0;; ++round) {
        Knots knots = cubicCurve(start, {0, 1}, v, end, length);
        if (round == 8 || std::abs(knots.back().s - length) < 1e-4)
            return knots;
        const auto after = std::ranges::lower_bound(knots.begin() + 1, knots.end() - 1, length, {}, &Knot::s);
        const double surplus = (after->s - length) / (after->s - std::prev(after)->s);
        end *= (double(after - knots.begin()) - surplus) / double(knots.size() - 1);
    }
}

Knots knotsOf(const Element& geometry, double length)
{
    const Pose start{{geometry.number("x"), geometry.number("y")}, geometry.number("hdg")};
    if (geometry.find("line") || (length < 1e-6 && geometry.ignore()))
        return clothoid(start, 0, 0, length);
    const auto bend = [&](double first, double last) {
        constexpr double mostTurn = 200; // Radians.
        if (std::max(std::abs(first), std::abs(last)) * length > mostTurn)
            geometry.fail("the curve winds round too often for a road", "check its curvature and its length");
        return clothoid(start, first, last, length);
    };
    if (const Element arc = geometry.find("arc"))
        return bend(arc.number("curvature"), arc.number("curvature"));
    if (const Element spiral = geometry.find("spiral"))
        return bend(spiral.number("curvStart"), spiral.number("curvEnd"));

    Knots knots;
    if (const Element poly = geometry.find("poly3")) {
        knots = poly3Curve(start, termsOf(poly), length);
    } else if (const Element curve = geometry.find("paramPoly3")) {
        const double end = curve.choice("pRange", {"normalized", "arcLength"}) == 0 ? 1 : length;
        knots = cubicCurve(start, termsOf(curve, "U"), termsOf(curve, "V"), end, length);
    } else {
        geometry.fail("<geometry> has no shape", "give it a line, arc, spiral, poly3 or paramPoly3");
    }
    const double drawn = knots.back().s;
    if (!Interval{length / 2 - 1, 2 * length + 1}.contains(drawn))
        geometry.fail(fmt::format("the curve is {:g} m long, and its length says {:g} m", drawn, length),
                      "check its pRange and its terms");
    for (Knot& knot : knots)
        knot.s *= drawn > 0 ? length / drawn : 0;
    return knots;
}

/// Zero for none.
double speedOf(const Element& element, const char* attribute, const std::string& usualUnit)
{
    if (const std::string value = element.text(attribute, "undefined"); value == "no limit" || value == "undefined")
        return 0;
    const std::string unit = element.text("unit", "").empty() ? usualUnit : element.text("unit");
    if (unit != "km/h" && unit != "mph" && unit != "m/s")
        element.fail("the unit of a speed is " + inQuotes(unit), "write m/s, km/h or mph");
    return element.number(attribute) * (unit == "km/h" ? 1 / 3.6 : unit == "mph" ? 0.44704 : 1);
}

/// A double line is named from the inside out, and on the centre line from left to right.
LineMarking markingOf(const Element& mark)
{
    using enum LineMarking;
    static const std::map<std::string, LineMarking> markings{{"none", None},         {"solid", Solid},
                                                             {"broken", Dashed},     {"solid solid", SolidSolid},
                                                             {"botts dots", Dashed}, {"solid broken", SolidDashed},
                                                             {"curb", Curb},         {"broken solid", DashedSolid},
                                                             {"grass", None},        {"broken broken", DashedDashed},
                                                             {"edge", None}};
    mark.ignore();
    const auto found = markings.find(mark.text("type", ""));
    const LineMarking marking = found == markings.end() ? Unknown : found->second;
    if (mark.text("weight", "") != "bold")
        return marking;
    return marking == Solid ? BroadSolid : marking == Dashed ? BroadDashed : marking;
}

void readLane(const Element& element, const Road& road, Section& section, bool keepsLeft)
{
    const int id = element.integer("id");
    if (std::abs(id) > mostLanesASide || section.lanes.contains(id))
        element.fail(fmt::format("lane {} is there twice, or beyond the limit of {} a side", id, mostLanesASide),
                     "number the lanes 1, 2, ... and -1, -2, ...");
    RoadLane& lane = section.lanes[id];
    lane = {id, element.text("type", "none"), profileOf(element.all("width"), "sOffset", {section.start, section.end}),
            profileOf(element.all("border"), "sOffset", {section.start, section.end})};
    lane.road = &road;
    lane.section = &section;
    lane.runsForward = ((id < 0) != keepsLeft) != (element.choice("direction", {"standard", "reversed", "both"}) == 1);
    for (const Element& mark : element.all("roadMark"))
        lane.markings[section.start + mark.number("sOffset", 0)] = markingOf(mark);
    for (const Element& speed : element.all("speed"))
        lane.speedLimits[section.start + speed.number("sOffset", 0)] = speedOf(speed, "max", "m/s");
}

/// One end of a road.
struct RoadEnd {
    Road* road = nullptr;
    bool isEnd = false;

    [[nodiscard]] Section& section() const { return isEnd ? road->sections.back() : road->sections.front(); }
    [[nodiscard]] Point point() const { return road->line.at(isEnd ? road->length : 0).position; }
};

class Reader {
public:
    explicit Reader(std::vector<std::string>& notices) : m_notices(notices) {}

    Network read(const Element& root) &&
    {
        const Element header = root.find("header");
        header.ignore();
        if (const Element offset = header.find("offset");
            offset.number("x", 0) != 0 || offset.number("y", 0) != 0 || offset.number("hdg", 0) != 0)
            m_notices.push_back(offset.locate("coordinates are the file's own, without this offset").text());
        const std::vector<Element> roads = root.all("road");
        for (const Element& road : roads)
            readRoad(road);
        if (m_laneLength == 0)
            root.fail("there is no road with a lane", "add one");
        for (const Element& road : roads)
            linkRoad(road);
        for (const Element& junction : root.all("junction"))
            linkJunction(junction);
        if (m_signsPassed + m_objectsPassed > 0)
            m_notices.push_back(fmt::format("not carried over from the road: other signs ({}), objects beside or flush "
                                            "with the driving lanes ({})",
                                            m_signsPassed, m_objectsPassed));
        if (m_isBanked)
            m_notices.emplace_back("banked roads are laid flat, with their lanes at full width");
        return std::move(m_network);
    }

private:
    Curve lineOf(const Element& road)
    {
        Knots knots;
        for (const Element& geometry : road.child("planView").all("geometry")) {
            const double start = geometry.number("s");
            const double length = geometry.number("length");
            m_lineLength += length;
            if (length < 0 || m_lineLength > longestNetwork)
                geometry.fail(fmt::format("a length of {:g} m is negative, or takes the roads past {:g} km", length,
                                          longestNetwork / 1000),
                              "check its unit, or cut the map");
            if (!knots.empty() && std::abs(start - knots.back().s) > 1)
                geometry.fail(fmt::format("its s is {:g}, but the geometry before ends at {:g}", start, knots.back().s),
                              "list them in order, without gaps");
            for (const Knot& knot : knotsOf(geometry, length))
                knots.push_back({std::max(start + knot.s, knots.empty() ? start : knots.back().s), knot.pose});
        }
        if (knots.empty() || std::abs(knots.front().s) > 1 || std::abs(knots.back().s - road.number("length")) > 1)
            road.fail("the road's geometries do not add up to its length", "correct its length or its <planView>");
        return Curve(std::move(knots));
    }

    void readRoad(const Element& element)
    {
        const std::string id = element.text("id");
        const std::string junction = element.text("junction", "-1");
        const auto [entry, isNew] = m_network.roads.try_emplace(
            id, Road{id, junction == "-1" ? "" : junction, std::max(0.0, element.number("length")), lineOf(element)});
        if (!isNew)
            element.fail("a second road has the id " + inQuotes(id), "give each its own");
        Road& road = entry->second;
        road.element = element;
        m_network.inOrder.push_back(&road);
        for (const Knot& knot : road.line.knots())
            road.bounds.add(Bounds::around(knot.pose.position));
        for (const Element& type : element.all("type")) {
            road.types[type.number("s")] = type.text("type", "");
            road.speedLimits[type.number("s")] = speedOf(type.find("speed"), "max", "m/s");
        }
        element.find("lateralProfile").ignore();
        for (const Element& roll : element.find("lateralProfile").all("superelevation"))
            m_isBanked = m_isBanked || std::abs(roll.number("a")) > 0.1;
        readLanes(element.child("lanes"), road, element.choice("rule", {"RHT", "LHT"}) == 1);

        element.find("signals").ignore();
        for (const Element& signal : element.find("signals").all("signal"))
            readSignal(signal, road);
        m_signsPassed += int(element.find("signals").all("signalReference").size());
        element.find("objects").ignore();
        for (const Element& object : element.find("objects").all("object")) {
            if (std::optional<Obstacle> obstacle = readRoadObject(object, road))
                m_network.objects.push_back(std::move(*obstacle));
            else
                ++m_objectsPassed;
        }
    }

    void readLanes(const Element& lanes, Road& road, bool keepsLeft)
    {
        road.laneOffset = profileOf(lanes.all("laneOffset"), "s", {0, road.length});
        const std::vector<Element> sections = lanes.all("laneSection");
        for (std::size_t i = 0; i < sections.size(); ++i) {
            const Element& element = sections[i];
            const double start = std::min(element.number("s"), road.length);
            if (road.sections.empty() ? std::abs(start) > 1 : start < road.sections.back().start)
                element.fail("the lane sections do not ascend from s = 0", "list them in order");
            if (element.flag("singleSide"))
                element.leaveOut("a lane section for a single side is not modelled");
            const double end = i + 1 < sections.size() ? sections[i + 1].number("s") : road.length;
            Section& section = road.sections.emplace_back(Section{start, std::min(end, road.length)});
            for (const char* side : {"left", "center", "right"})
                for (const Element& lane : element.find(side).all("lane"))
                    readLane(lane, road, section, keepsLeft);
            for (const auto& [id, lane] : section.lanes)
                if (std::abs(id) > 1 && !section.find(id > 0 ? id - 1 : id + 1))
                    element.fail(fmt::format("the lane inside lane {} is missing", id), "number them without gaps");
        }
        if (road.sections.empty())
            lanes.fail("<lanes> has no <laneSection>", "add one");
        for (const Section& section : road.sections)
            m_laneLength += (section.end - section.start) * double(section.lanes.size() - section.lanes.count(0));
        if (m_laneLength > longestLanes)
            lanes.fail(fmt::format("there are over {:g} km of lanes", longestLanes / 1000), "cut the map");
    }

    void readSignal(const Element& element, Road& road)
    {
        Signal signal{.id = element.text("id", ""), .code = element.text("type", ""), .s = element.number("s")};
        signal.position = rounded(road.pointAt(signal.s, element.number("t")));
        if (const std::string orientation = element.text("orientation", ""); orientation == "+" || orientation == "-")
            signal.forward = orientation == "+";
        for (const Element& validity : element.all("validity"))
            signal.lanes.emplace_back(std::minmax({validity.integer("fromLane"), validity.integer("toLane")}));

        const bool isSwedishLimit = signal.code == "c" && element.text("subtype", "") == "31";
        const bool isForOthers = signal.code == "1000002" || signal.code == "1000007" || signal.code == "1000013";
        if (element.text("dynamic", "no") == "yes" && !isForOthers && signal.code != "274") {
            signal.kind = Signal::Kind::Light;
        } else if ((signal.code == "274" || signal.code == "R2-1" || isSwedishLimit) &&
                   element.number("value", 0) > 0) {
            signal.kind = Signal::Kind::SpeedLimit;
            signal.speedLimit = speedOf(element, "value", signal.code == "R2-1" ? "mph" : "km/h");
            signal.speedLimit *= isSwedishLimit && element.number("value") <= 12 ? 10 : 1; // Numbered in tens.
        } else if (signal.code != "205" && signal.code != "206" && signal.code != "306") {
            ++m_signsPassed;
            return;
        }
        road.signs.push_back(std::move(signal));
    }

    /// Null, with a notice, when there is none: cut-out maps are full of such links.
    Road* linked(const Element& element, const char* attribute)
    {
        const auto found = m_network.roads.find(element.text(attribute));
        if (found != m_network.roads.end())
            return &found->second;
        if (!std::exchange(m_hasLooseLinks, true))
            m_notices.push_back(element.locate("this link names no road", "such links are dropped").text());
        return nullptr;
    }

    static void join(Section& first, bool atEnd, int from, Section& second, bool atItsEnd, int to)
    {
        if (!first.find(from) || !second.find(to))
            return;
        const auto add = [](std::vector<Course>& ways, Course way) {
            if (std::ranges::count(ways, way) == 0)
                ways.push_back(way);
        };
        add(first.lanes[from].onward.at(atEnd), {second.find(to), !atItsEnd});
        add(second.lanes[to].onward.at(atItsEnd), {first.find(from), !atEnd});
    }

    /// `other` is null where nothing follows.
    static void linkSection(const Element& element, Section& section, bool atEnd, Section* other, bool atItsEnd)
    {
        for (const char* side : {"left", "center", "right"})
            for (const Element& lane : element.find(side).all("lane"))
                for (const Element& link : lane.find("link").all(atEnd ? "successor" : "predecessor"))
                    if (other)
                        join(section, atEnd, lane.integer("id"), *other, atItsEnd, link.integer("id"));
    }

    /// The end that `link` names, or else the nearer.
    static RoadEnd contactOf(const Element& link, Road& road, Point near)
    {
        if (link.has("contactPoint"))
            return {&road, link.choice("contactPoint", {"start", "end"}) == 1};
        return {&road, distance(RoadEnd{&road, true}.point(), near) < distance(RoadEnd{&road, false}.point(), near)};
    }

    void linkRoad(const Element& element)
    {
        Road& road = m_network.roads.at(element.text("id"));
        const std::vector<Element> sections = element.child("lanes").all("laneSection");
        for (std::size_t i = 1; i < sections.size(); ++i) {
            linkSection(sections[i - 1], road.sections[i - 1], true, &road.sections[i], false);
            linkSection(sections[i], road.sections[i], false, &road.sections[i - 1], true);
        }
        for (const RoadEnd end : {RoadEnd{&road, false}, RoadEnd{&road, true}}) {
            const Element link = element.find("link").find(end.isEnd ? "successor" : "predecessor");
            if (link.has("elementS"))
                link.leaveOut("a link into the middle of a road is not modelled");
            Road* other = link && link.text("elementType", "road") == "road" ? linked(link, "elementId") : nullptr;
            const RoadEnd contact = other ? contactOf(link, *other, end.point()) : RoadEnd();
            linkSection(end.isEnd ? sections.back() : sections.front(), end.section(), end.isEnd,
                        other ? &contact.section() : nullptr, contact.isEnd);
        }
    }

    void linkJunction(const Element& junction)
    {
        junction.ignore();
        junction.choice("type", {"default", "direct", "crossing"});
        for (const Element& connection : junction.all("connection")) {
            Road* incoming = connection.has("incomingRoad") ? linked(connection, "incomingRoad") : nullptr;
            Road* next = linked(connection, connection.has("linkedRoad") ? "linkedRoad" : "connectingRoad");
            if (!incoming || !next)
                continue;
            const RoadEnd to = contactOf(connection, *next, incoming->bounds.centre());
            const RoadEnd from = contactOf({}, *incoming, to.point());
            for (const Element& link : connection.all("laneLink"))
                join(from.section(), from.isEnd, link.integer("from"), to.section(), to.isEnd, link.integer("to"));
        }
    }

    std::vector<std::string>& m_notices;
    Network m_network;
    double m_lineLength = 0;
    double m_laneLength = 0;
    int m_signsPassed = 0;
    int m_objectsPassed = 0;
    bool m_isBanked = false;
    bool m_hasLooseLinks = false;
};

} // namespace

Network readOpenDrive(Sources& sources, FileContent file, std::vector<std::string>& notices)
{
    return Reader(notices).read(sources.open(std::move(file), "OpenDRIVE", "an OpenDRIVE road"));
}

} // namespace egoscope::openx
