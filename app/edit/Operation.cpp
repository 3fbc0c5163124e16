#include "app/edit/Operation.h"

#include "planner/traffic/RoadUsers.h"

#include <fmt/format.h>

namespace egoscope {
namespace {

using Parameters = std::vector<Parameter>;

constexpr Interval anywhere{-largestNumber, largestNumber};
constexpr Interval anyTime{0, 1e6};
constexpr Interval anyId{-9e15, 9e15}; // Whole in a double.
constexpr Interval speeds{0, 100};

constexpr Parameter x{"x", &Operation::x, "m", anywhere};
constexpr Parameter y{"y", &Operation::y, "m", anywhere};
constexpr Parameter lanelet{"lanelet", &Operation::lanelet, "", anyId};
constexpr Parameter at{"at", &Operation::at, "s", anyTime};
constexpr Parameter until{"until", &Operation::until, "s", anyTime};
constexpr Parameter over{"over", &Operation::over, "s", {0.5, 30}};
constexpr Parameter to{"to", &Operation::to, "m/s", speeds};
constexpr Parameter speed{"speed", &Operation::speed, "m/s", speeds};
constexpr Parameter rate{"rate", &Operation::rate, "m/s²", {0.1, 20}};
constexpr Parameter problem{"problem", &Operation::problem, "", anyId};

Parameters placeAnd(const Parameters& more)
{
    Parameters all{x,
                   y,
                   lanelet,
                   {"percent", &Operation::percent, "%", {0, 100}},
                   {"ahead", &Operation::ahead, "m", {-1e4, 1e4}},
                   {"lanes", &Operation::lanes, "", {-20, 20}},
                   {"left", &Operation::left, "m", {-100, 100}},
                   {"heading", &Operation::heading, "rad", {-7, 7}}};
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

std::vector<Syntax> allSyntaxes()
{
    std::vector<std::string_view> presets;
    for (const traffic::Style& style : traffic::styles())
        presets.push_back(style.name);
    std::vector<std::string_view> types;
    for (const traffic::Kind& kind : traffic::kinds())
        types.push_back(kind.type);
    types.emplace_back("parked");

    using enum Verb;
    return {
        {Reroute,
         "reroute",
         true,
         {"left", "straight", "right"},
         false,
         {lanelet, x, y, at},
         "Take another way",
         "reroute 12 left"},
        {Shift, "shift", true, {}, false, placeAnd({at}), "Move its whole trajectory", "shift 12 ahead=10 lanes=1"},
        {Delay,
         "delay",
         true,
         {},
         false,
         {{"by", &Operation::by, "s", {-600, 600}}, at},
         "Be later everywhere, or earlier",
         "delay 12 by=1.5"},
        {Speed,
         "speed",
         true,
         {},
         false,
         {to, {"by", &Operation::by, "m/s", {-100, 100}}, at, rate},
         "Drive at another speed",
         "speed lead to=50km/h at=2"},
        {CutIn, "cut-in", true, {}, false, {at, over}, "Move into the ego's lane", "cut-in 12 at=1 over=2.5"},
        {ChangeLane,
         "change-lane",
         true,
         {"left", "right"},
         false,
         {at, over},
         "Move into the next lane",
         "change-lane 12 right"},
        {Brake,
         "brake",
         true,
         {},
         false,
         {at, rate, to, until},
         "Brake, by default to a stop",
         "brake lead at=2 rate=6"},
        {Behave, "behave", true, presets, true, {}, "Drive by a preset", "behave all aggressive"},
        {Add, "add", false, types, true, placeAnd({speed, at}), "Add a road user", "add truck ahead=40 speed=8"},
        {Remove, "remove", true, {}, false, {}, "Remove an obstacle", "remove 12"},
        {Goal,
         "goal",
         false,
         {},
         false,
         placeAnd({{"from", &Operation::from, "s", anyTime},
                   until,
                   {"min-speed", &Operation::minSpeed, "m/s", speeds},
                   {"max-speed", &Operation::maxSpeed, "m/s", speeds},
                   problem}),
         "Set the goal's place, time window or speeds",
         "goal ahead=60 from=4 until=9"},
        {Ego, "ego", false, {}, false, placeAnd({speed, problem}), "Set the ego's start", "ego lanes=1 speed=20"},
    };
}

std::string faultOfValues(const Operation& operation, const Syntax& syntax)
{
    for (const Parameter& parameter : syntax.parameters) {
        const Operation::Value value = operation.*parameter.value;
        if (value && !parameter.range.contains(*value))
            return fmt::format("{} is out of range; give {:g} to {:g}{}{}", parameter.name, parameter.range.low,
                               parameter.range.high, parameter.unit.empty() ? "" : " ", parameter.unit);
        if (value && parameter.unit.empty() && *value != std::round(*value))
            return fmt::format("{} is not a whole number; give one", parameter.name);
    }
    return {};
}

std::string_view faultOfCombination(const Operation& operation)
{
    const Verb verb = operation.verb;
    if (operation.x.has_value() != operation.y.has_value())
        return "a point needs both x and y";
    if (int(operation.x.has_value()) + int(operation.lanelet.has_value()) + int(operation.ahead.has_value()) +
            int(verb == Verb::Reroute && !operation.choice.empty()) >
        1)
        return "it names more than one place";
    if (operation.percent && !operation.lanelet)
        return "percent needs a lanelet";
    if (verb == Verb::Speed && operation.to.has_value() == operation.by.has_value())
        return "it needs either to or by";
    if (verb == Verb::Delay && !operation.by)
        return "it needs by";
    if (operation.minSpeed && operation.maxSpeed && operation.minSpeed > operation.maxSpeed)
        return "min-speed is above max-speed";
    if (operation.until && operation.until < std::max(operation.from, operation.at))
        return "it ends before it starts";
    if (operation.subject == "all" && verb != Verb::Behave && verb != Verb::Remove)
        return "only behave and remove take all";
    const bool isBare =
        operation ==
        Operation{.verb = verb, .subject = operation.subject, .at = operation.at, .problem = operation.problem};
    if (isBare && (verb == Verb::Shift || verb == Verb::Goal || verb == Verb::Ego))
        return "it does not say what to change";
    return {};
}

} // namespace

std::span<const Syntax> syntaxes()
{
    static const std::vector<Syntax> all = allSyntaxes();
    return all;
}

const Syntax& syntaxOf(Verb verb)
{
    return *std::ranges::find(syntaxes(), verb, &Syntax::verb);
}

std::string faultOf(const Operation& operation)
{
    const Syntax& syntax = syntaxOf(operation.verb);
    if (syntax.hasSubject && operation.subject.empty())
        return "it names no obstacle; give an id, lead, follower or new";
    if (operation.choice.empty() ? syntax.needsChoice : std::ranges::count(syntax.choices, operation.choice) == 0)
        return fmt::format("it needs a choice; add one of {}", fmt::join(syntax.choices, ", "));
    if (const std::string_view fault = faultOfCombination(operation); !fault.empty())
        return fmt::format("{}; write it like \"{}\"", fault, syntax.example);
    return faultOfValues(operation, syntax);
}

} // namespace egoscope
