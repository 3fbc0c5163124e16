#include "app/import/Expression.h"

#include "model/io/XmlFile.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <numbers>

namespace egoscope::openx {
namespace {

bool isInWord(unsigned char character)
{
    return std::isalnum(character) != 0 || character == '_';
}

double finite(double value)
{
    if (!std::isfinite(value))
        throw std::invalid_argument("a part of it is infinite or undefined");
    return value;
}

class Parser {
public:
    Parser(std::string_view text, const std::function<double(std::string_view)>& parameter)
        : m_rest(text), m_parameter(parameter)
    {
    }

    double whole()
    {
        const double value = disjunction();
        if (!rest().empty())
            unexpected();
        return value;
    }

private:
    std::string_view rest()
    {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(" \t\r\n"), m_rest.size()));
        return m_rest;
    }

    bool take(std::string_view token)
    {
        if (!rest().starts_with(token) ||
            (isInWord(token.back()) && m_rest.size() > token.size() && isInWord(m_rest[token.size()])))
            return false;
        m_rest.remove_prefix(token.size());
        return true;
    }

    [[noreturn]] void unexpected() const
    {
        throw std::invalid_argument(m_rest.empty() ? "it ends too early" : inQuotes(m_rest) + " is not expected");
    }

    double before(std::string_view token)
    {
        const double value = disjunction();
        if (!take(token))
            unexpected();
        return value;
    }

    double disjunction()
    {
        double value = conjunction();
        while (take("or"))
            value = conjunction() != 0 || value != 0;
        return value;
    }

    double conjunction()
    {
        double value = sum();
        while (take("and"))
            value = sum() != 0 && value != 0;
        return value;
    }

    double sum()
    {
        double value = product();
        while (rest().starts_with('+') || rest().starts_with('-'))
            value += product(); // The sign is the next factor's.
        return value;
    }

    double product()
    {
        for (double value = factor();;) {
            if (take("*"))
                value *= factor();
            else if (take("/"))
                value /= divisor();
            else if (take("%"))
                value = std::fmod(value, divisor());
            else
                return value;
        }
    }

    double divisor()
    {
        const double value = factor();
        if (value == 0)
            throw std::invalid_argument("it divides by zero");
        return value;
    }

    double factor()
    {
        constexpr int deepest = 100;
        if (++m_depth > deepest)
            throw std::invalid_argument("it is nested too deeply");
        const double value = take("-") ? -factor() : take("+") ? factor() : take("not") ? factor() == 0 : operand();
        --m_depth;
        return finite(value);
    }

    std::string_view word()
    {
        const std::string_view found(m_rest.begin(), std::ranges::find_if_not(m_rest, isInWord));
        m_rest.remove_prefix(found.size());
        return found;
    }

    double operand()
    {
        if (take("("))
            return before(")");
        if (take("$"))
            return m_parameter(word());
        if (!rest().empty() && std::isalpha(static_cast<unsigned char>(m_rest.front())) != 0)
            return named(word());
        double value = 0;
        const auto [end, error] = std::from_chars(m_rest.data(), m_rest.data() + m_rest.size(), value);
        if (error != std::errc())
            unexpected();
        m_rest.remove_prefix(end - m_rest.data());
        return value;
    }

    double named(std::string_view name)
    {
        static const std::map<std::string_view, double> constants{{"true", 1}, {"false", 0}, {"pi", std::numbers::pi}};
        static const std::map<std::string_view, double (*)(double)> ofOne{
            {"round", ::round}, {"floor", ::floor},
            {"ceil", ::ceil},   {"sqrt", ::sqrt},
            {"sin", ::sin},     {"cos", ::cos},
            {"tan", ::tan},     {"asin", ::asin},
            {"acos", ::acos},   {"atan", ::atan},
            {"abs", ::fabs},    {"sign", [](double x) { return x == 0 ? 0 : std::copysign(1, x); }}};
        static const std::map<std::string_view, double (*)(double, double)> ofTwo{
            {"pow", ::pow}, {"min", ::fmin}, {"max", ::fmax}};
        if (constants.contains(name))
            return constants.at(name);
        if (ofOne.contains(name) && take("("))
            return ofOne.at(name)(before(")"));
        if (!ofTwo.contains(name) || !take("("))
            throw std::invalid_argument(inQuotes(name) + " is no function or constant");
        const double first = before(",");
        return ofTwo.at(name)(first, before(")"));
    }

    std::string_view m_rest;
    const std::function<double(std::string_view)>& m_parameter;
    int m_depth = 0;
};

} // namespace

double evaluate(std::string_view expression, const std::function<double(std::string_view)>& parameter)
{
    return finite(Parser(expression, parameter).whole());
}

std::optional<double> numberIn(std::string_view value)
{
    return value == "true" || value == "false" ? std::optional<double>(value == "true") : parseNumber(value);
}

} // namespace egoscope::openx
