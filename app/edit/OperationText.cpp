#include "app/edit/OperationText.h"

#include "app/QtPaths.h"
#include "model/io/Diagnostic.h"
#include "model/io/Rounding.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace egoscope {
namespace {

/// What one of `written` is in `unit`; none when it is no unit of that.
std::optional<double> factorOf(const QString& written, std::string_view unit)
{
    struct Unit {
        const char* written;
        std::string_view unit;
        double factor;
    };
    static constexpr std::array others{Unit{"km/h", "m/s", 1 / 3.6},
                                       Unit{"kmh", "m/s", 1 / 3.6},
                                       Unit{"mph", "m/s", 0.44704},
                                       Unit{"m/s2", "m/s²", 1},
                                       Unit{"m/s^2", "m/s²", 1},
                                       Unit{"ms", "s", 1e-3},
                                       Unit{"deg", "rad", std::numbers::pi / 180},
                                       Unit{"°", "rad", std::numbers::pi / 180}};
    if (written.isEmpty() || written == textOf(unit))
        return 1;
    for (const Unit& other : others)
        if (other.unit == unit && written == other.written)
            return other.factor;
    return std::nullopt;
}

[[noreturn]] void fail(const Syntax& syntax, const std::string& problem, std::string remedy = {})
{
    throw InputError(
        {std::string(syntax.name), 0, problem, remedy.empty() ? "write " + usageOf(syntax) : std::move(remedy)});
}

void readValue(const QString& word, Operation& operation)
{
    const Syntax& syntax = syntaxOf(operation.verb);
    const std::string name = word.section('=', 0, 0).toStdString();
    const auto parameter = std::ranges::find(syntax.parameters, name, &Parameter::name);
    if (parameter == syntax.parameters.end())
        fail(syntax, fmt::format("it takes no {}", inQuotes(name)));
    if (operation.*parameter->value)
        fail(syntax, name + " is given twice", "give it once");

    static const QRegularExpression amount(R"(^([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(.*)$)");
    const QRegularExpressionMatch match = amount.match(word.section('=', 1));
    bool isNumber = false;
    const double number = match.captured(1).toDouble(&isNumber);
    const std::optional<double> factor = factorOf(match.captured(2), parameter->unit);
    if (!isNumber || !factor)
        fail(syntax,
             fmt::format("{} is not {}", inQuotes(word.toStdString()),
                         parameter->unit.empty() ? "a whole number" : fmt::format("a number of {}", parameter->unit)),
             fmt::format("write it like {}={}", name, parameter->unit.empty() ? "2" : "2.5"));
    operation.*parameter->value = *factor == 1 ? number : rounded(number * *factor);
}

void readWord(const QString& word, Operation& operation)
{
    static const QRegularExpression subjects(R"(^(-?\d+|lead|follower|new|all)$)");
    const Syntax& syntax = syntaxOf(operation.verb);
    if (word.contains('='))
        readValue(word, operation);
    else if (syntax.hasSubject && operation.subject.empty() && subjects.match(word).hasMatch())
        operation.subject = word.toStdString();
    else if (operation.choice.empty() && std::ranges::count(syntax.choices, word.toStdString()) > 0)
        operation.choice = word.toStdString();
    else
        fail(syntax, inQuotes(word.toStdString()) + " is not expected");
}

} // namespace

std::vector<Operation> readOperations(std::string_view text)
{
    static const QRegularExpression aroundEquals(R"(\s*=\s*)", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression separators(R"((?:[\s;]|,(?!\d))+)", QRegularExpression::UseUnicodePropertiesOption);
    std::vector<Operation> operations;
    std::vector<std::string_view> verbs;
    std::ranges::transform(syntaxes(), std::back_inserter(verbs), &Syntax::name);
    const QString plain = textOf(text).toLower().replace(aroundEquals, "=").replace('_', '-').replace(u'−', '-');
    for (const QString& word : plain.split(separators, Qt::SkipEmptyParts)) {
        if (const auto syntax = std::ranges::find(syntaxes(), word.toStdString(), &Syntax::name);
            syntax != syntaxes().end())
            operations.push_back({syntax->verb});
        else if (operations.empty())
            throw InputError(unknownName("operation", word.toStdString(), verbs));
        else
            readWord(word, operations.back());
    }
    if (operations.empty() || operations.size() > maxOperations)
        throw InputError(
            {.problem = fmt::format("there are {} operations", operations.size()),
             .remedy = fmt::format("give 1 to {}, such as \"{}\"", maxOperations, syntaxOf(Verb::Brake).example)});
    for (const Operation& operation : operations)
        if (const std::string fault = faultOf(operation); !fault.empty())
            throw InputError({describe(operation), 0, fault});
    return operations;
}

std::string describe(const Operation& operation)
{
    const Syntax& syntax = syntaxOf(operation.verb);
    std::vector words{std::string(syntax.name), operation.subject, operation.choice};
    std::erase(words, "");
    for (const Parameter& parameter : syntax.parameters)
        if (const Operation::Value value = operation.*parameter.value)
            words.push_back(fmt::format("{}={}", parameter.name, *value));
    return fmt::to_string(fmt::join(words, " "));
}

std::string describe(std::span<const Operation> operations)
{
    std::vector<std::string> texts;
    for (const Operation& operation : operations)
        texts.push_back(describe(operation));
    return fmt::to_string(fmt::join(texts, "; "));
}

std::string usageOf(const Syntax& syntax)
{
    std::string usage = fmt::format("{}{}", syntax.name, syntax.hasSubject ? " ID" : "");
    if (!syntax.choices.empty())
        usage += fmt::format(fmt::runtime(syntax.needsChoice ? " {}" : " [{}]"), fmt::join(syntax.choices, "|"));
    std::vector<std::string_view> names;
    std::ranges::transform(syntax.parameters, std::back_inserter(names), &Parameter::name);
    return names.empty() ? usage : fmt::format("{} [{}=]", usage, fmt::join(names, "= "));
}

} // namespace egoscope
