#pragma once

#include "model/scene/Ranges.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace egoscope {

enum class Verb { Reroute, Shift, Delay, Speed, CutIn, ChangeLane, Brake, Behave, Add, Remove, Goal, Ego };

/// One change to a scenario. `syntaxOf(verb)` says which members apply; the editor chooses those that are left out.
struct Operation {
    Verb verb = Verb::Remove;
    std::string subject; ///< An obstacle's id, `lead`, `follower`, `new` or `all`.
    std::string choice;  ///< A turn, a side, a preset or a type.

    using Value = std::optional<double>;
    Value x, y, lanelet, percent, ahead, lanes, left, heading;
    Value speed, to, by, rate, minSpeed, maxSpeed;
    Value at, over, from, until;
    Value problem;

    [[nodiscard]] bool hasPlace() const { return x || lanelet || ahead || lanes || left; }

    bool operator==(const Operation&) const = default;
};

struct Parameter {
    std::string_view name;
    Operation::Value Operation::* value;
    std::string_view unit; ///< Empty for a whole number.
    Interval range;
};

/// What an operation takes. Its text, the help and the window's forms all come from this.
struct Syntax {
    Verb verb;
    std::string_view name;
    bool hasSubject = false;
    std::vector<std::string_view> choices;
    bool needsChoice = false;
    std::vector<Parameter> parameters;
    std::string_view summary;
    std::string_view example;
};

[[nodiscard]] std::span<const Syntax> syntaxes();
[[nodiscard]] const Syntax& syntaxOf(Verb verb);

/// Why an operation is malformed whatever the scenario, and what to do, or empty.
[[nodiscard]] std::string faultOf(const Operation& operation);

} // namespace egoscope
