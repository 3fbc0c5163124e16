#include "app/library/WordedAmount.h"

#include "app/QtPaths.h"

#include <ranges>

namespace egoscope {
namespace {

using Bound = WordedAmount::Bound;
using Words = std::span<const std::string>;

/// Moves past the first of some phrases, with `|` between them, that the words start with.
bool skip(Words& words, std::string_view phrases)
{
    for (const auto phrase : std::views::split(phrases, '|')) {
        std::size_t count = 0;
        if (std::ranges::all_of(std::views::split(phrase, ' '), [&](const auto& word) {
                const std::size_t index = count++;
                return index < words.size() && std::ranges::equal(word, words[index]);
            })) {
            words = words.subspan(count);
            return true;
        }
    }
    return false;
}

std::optional<double> takeNumber(Words& words)
{
    constexpr std::array<std::string_view, 20> small{"zero",
                                                     "one",
                                                     "two|a couple|a pair",
                                                     "three",
                                                     "four",
                                                     "five",
                                                     "six|half a dozen",
                                                     "seven",
                                                     "eight",
                                                     "nine",
                                                     "ten",
                                                     "eleven",
                                                     "twelve|a dozen",
                                                     "thirteen",
                                                     "fourteen",
                                                     "fifteen",
                                                     "sixteen",
                                                     "seventeen",
                                                     "eighteen",
                                                     "nineteen"};
    constexpr std::array<std::string_view, 9> tens{
        "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "a hundred|one hundred|hundred"};
    bool isNumber = false;
    if (const double number = words.empty() ? 0 : textOf(words.front()).toDouble(&isNumber);
        isNumber && std::isfinite(number)) {
        words = words.subspan(1);
        return number;
    }
    std::optional<double> number;
    for (std::size_t i = 0; i < tens.size() && !number; ++i)
        if (skip(words, tens[i]))
            number = 20 + 10 * double(i);
    for (std::size_t i = 0; i < (number ? 10 : small.size()); ++i)
        if (skip(words, small[i]))
            return number.value_or(0) + double(i);
    return !number && skip(words, "a single|single") ? std::optional(1.0) : number;
}

/// Returns the unit in SI.
std::optional<double> takeUnit(Words& words, WordedAmount& amount)
{
    struct Unit {
        std::string_view phrases;
        Trait trait;
        double size;
    };
    constexpr std::array units{Unit{"m/s|mps|metres per second|meters per second|metres a second", Trait::Speed, 1},
                               Unit{"km/h|kmh|kph|kilometres per hour|kilometers per hour", Trait::Speed, 1 / 3.6},
                               Unit{"mph|miles per hour", Trait::Speed, 0.44704},
                               Unit{"s|sec|secs|second|seconds", Trait::Duration, 1},
                               Unit{"min|minute|minutes", Trait::Duration, 60}};
    for (const Unit& unit : units)
        if (skip(words, unit.phrases)) {
            amount.trait = unit.trait;
            return unit.size;
        }
    return std::nullopt;
}

void takeLead(Words& words, WordedAmount& amount)
{
    struct Lead {
        std::string_view phrases;
        Bound bound;
        std::optional<Trait> trait;
    };
    constexpr std::array leads{
        Lead{"at least|no fewer than|no less than|not fewer than|not less than|a minimum of|minimum "
             "of|minimum|min|upwards of|>=|≥",
             Bound::AtLeast},
        Lead{"more than or equal to|greater than or equal to", Bound::AtLeast},
        Lead{"less than or equal to|fewer than or equal to", Bound::AtMost},
        Lead{"at most|no more than|not more than|not exceeding|up to|within|a maximum of|maximum of|maximum|max|<=|≤",
             Bound::AtMost},
        Lead{"more than|greater than|higher than|over|above|exceeding|exceeds|beyond|>", Bound::Above},
        Lead{"fewer than|less than|lower than|under|below|<", Bound::Below},
        Lead{"no faster than", Bound::AtMost, Trait::Speed},
        Lead{"no slower than", Bound::AtLeast, Trait::Speed},
        Lead{"no longer than", Bound::AtMost, Trait::Duration},
        Lead{"faster than", Bound::Above, Trait::Speed},
        Lead{"slower than", Bound::Below, Trait::Speed},
        Lead{"longer than", Bound::Above, Trait::Duration},
        Lead{"shorter than", Bound::Below, Trait::Duration},
        Lead{"about|around|roughly|approximately|approx|nearly|near|close to|circa|~", Bound::About},
        Lead{"between", Bound::Between},
        Lead{"exactly|precisely|equal to|only|just|=", Bound::Exact}};
    for (const Lead& lead : leads)
        if (skip(words, lead.phrases)) {
            amount.bound = lead.bound;
            amount.trait = lead.trait;
            return;
        }
}

/// PlannerForge's meanings for `few` and `many`.
std::optional<WordedAmount> takeVague(Words& words)
{
    if (skip(words, "only a few|just a few|a few|few|a handful"))
        return WordedAmount{Bound::Between, 2, 5};
    if (skip(words, "hardly any|barely any|almost no"))
        return WordedAmount{Bound::AtMost, 2};
    if (skip(words, "several|multiple"))
        return WordedAmount{Bound::AtLeast, 2};
    if (skip(words, "many|lots of|a lot of|plenty of|numerous|dozens of"))
        return WordedAmount{Bound::AtLeast, 20};
    return std::nullopt;
}

/// Those that could also lead the next amount count only at the end of a part of the query.
void takeTail(Words& words, WordedAmount& amount)
{
    const auto skipLast = [&words](std::string_view phrases) {
        Words rest = words;
        if (!skip(rest, phrases))
            return false;
        Words after = rest;
        const bool isLast = rest.empty() || skip(after, ",|;|and|but|with|in|on");
        words = isLast ? rest : words;
        return isLast;
    };
    if (skip(words, "+|plus|or more|or higher|or above|or faster|or longer|and above|and up") ||
        skipLast("at least|minimum"))
        amount.bound = Bound::AtLeast;
    else if (skip(words, "or fewer|or less|or lower|or below|or slower|or shorter") ||
             skipLast("at most|maximum|max|tops"))
        amount.bound = Bound::AtMost;
    else if (skip(words, "or so|odd|give or take"))
        amount.bound = Bound::About;
}

std::optional<WordedAmount> takeExact(Words& words)
{
    WordedAmount amount;
    takeLead(words, amount);
    const std::optional<double> first = takeNumber(words);
    if (!first)
        return std::nullopt;
    std::optional<double> unit = takeUnit(words, amount);
    std::optional<double> second;
    if (Words rest = words; skip(rest, amount.bound == Bound::Between ? "and|to|-|.." : "to|or|-|..")) {
        second = takeNumber(rest);
        words = second ? rest : words;
    }
    if (second)
        amount.bound = Bound::Between;
    else
        takeTail(words, amount);
    if (const std::optional<double> last = takeUnit(words, amount))
        unit = last;
    if (amount.trait == Trait::Duration)
        skip(words, "long");
    std::tie(amount.value, amount.upper) =
        std::minmax({*first * unit.value_or(1), second.value_or(*first) * unit.value_or(1)});
    return amount;
}

} // namespace

Test WordedAmount::testOf(Trait measured) const
{
    constexpr double endless = std::numeric_limits<double>::infinity();
    const bool isCount = measured < Trait::Speed;
    const double step = isCount ? 1 : 0.01;
    Test test{Test::Kind::Amount, measured, {}, {value, upper}};
    if (bound == Bound::AtLeast || bound == Bound::Above)
        test.range = {bound == Bound::Above ? value + step : value, endless};
    if (bound == Bound::AtMost || bound == Bound::Below)
        test.range = {-endless, bound == Bound::Below ? value - step : value};
    if (bound == Bound::About || (bound == Bound::Exact && !isCount)) {
        const double margin =
            measured == Trait::SpeedLimit ? 0.3 : std::max(0.2 * value, measured == Trait::Duration ? 0.5 : 2.0);
        test.range = {value - margin, value + margin};
        test.aim = value;
    }
    return test;
}

std::optional<WordedAmount> amountAt(std::span<const std::string> words)
{
    Words rest = words;
    std::optional<WordedAmount> amount = takeVague(rest);
    if (!amount)
        amount = takeExact(rest);
    if (amount)
        amount->length = words.size() - rest.size();
    return amount;
}

} // namespace egoscope
