#include "app/library/Query.h"

#include "app/QtPaths.h"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include <ranges>

namespace egoscope {
namespace {

double amountFit(const Test& test, const Profile& profile)
{
    const double value = profile[*test.trait];
    constexpr double slack = 1e-4; // Profiles hold floats.
    if (!Interval{test.range.low - slack, test.range.high + slack}.contains(value)) {
        const double gap = std::abs(value - test.range.clamp(value));
        return std::isnan(value) ? -1 : -gap / (gap + std::max(1.0, std::abs(value)));
    }
    if (test.aim)
        return 1 - 0.5 * std::abs(value - *test.aim) / std::max(slack, test.range.width());
    if (test.trait == Trait::Lanes && test.range.width() == 0 && value <= 2)
        return profile.hasTag(value == 1 ? "single_lane" : "two_lane") ? 1 : 0.7;
    // People differ on whether bicycles and parked cars are vehicles, so a count that holds either way is surer.
    const bool isInDoubt = test.trait == Trait::Vehicles && !test.range.contains(profile[Trait::Obstacles]);
    return isInDoubt ? 0.7 : 1;
}

/// Surest where the tags and the geometry agree.
double featureFit(const Test& test, const Profile& profile)
{
    const double seen = test.trait ? profile[*test.trait] : 0;
    bool isTagged = false;
    for (const auto tag : std::views::split(test.text, ' '))
        isTagged |= profile.hasTag({tag.begin(), tag.end()});
    if (!test.trait || test.text.empty())
        return isTagged ? 1 : seen;
    return 0.55 * seen + (isTagged ? 0.45 : 0);
}

double nameFit(const Test& test, const IndexEntry& entry)
{
    const std::string_view file = std::string_view(entry.path).substr(entry.path.rfind('/') + 1);
    const std::array<std::string_view, 3> names{entry.profile.id, file, file.substr(0, file.rfind('.'))};
    if (std::ranges::any_of(names, [&test](std::string_view name) { return boost::iequals(name, test.text); }))
        return 1;
    if (boost::icontains(entry.profile.id, test.text + '_')) // `US101-1` means that map before `US101-12`.
        return 0.75;
    return boost::icontains(entry.path, test.text) || boost::icontains(entry.profile.id, test.text) ? 0.5 : 0;
}

std::string rangeText(Interval range)
{
    if (range.low == range.high)
        return fmt::format("={:.4g}", range.low);
    if (std::isinf(range.high))
        return fmt::format(">={:.4g}", range.low);
    return std::isinf(range.low) ? fmt::format("<={:.4g}", range.high)
                                 : fmt::format("={:.4g}..{:.4g}", range.low, range.high);
}

} // namespace

double Test::fit(const IndexEntry& entry) const
{
    const Profile& profile = entry.profile;
    switch (kind) {
    case Kind::Amount:
        return amountFit(*this, profile);
    case Kind::Feature:
        return featureFit(*this, profile);
    case Kind::Country:
        return profile.country() == text || (text == "DEU" && profile.country() == "GER") ? 1 : 0;
    case Kind::Place:
        return boost::iequals(profile.place(), text) ? 1 : boost::istarts_with(profile.place(), text) ? 0.9 : 0;
    case Kind::Name:
        break;
    }
    return nameFit(*this, entry);
}

std::string Test::filter() const
{
    constexpr std::array<std::string_view, 5> keys{"", "", "country:", "place:", "name:"};
    if (kind == Kind::Amount)
        return std::string(traitNames[std::size_t(*trait)]) + rangeText(range);
    if (kind != Kind::Feature)
        return std::string(keys[std::size_t(kind)]) + text;
    QStringList parts = textOf(text).split(' ', Qt::SkipEmptyParts);
    for (QString& tag : parts)
        tag.prepend("tag:");
    if (trait)
        parts.prepend("has:" + textOf(traitNames[std::size_t(*trait)]));
    return parts.join(" or ").toStdString();
}

double Clause::fit(const IndexEntry& entry) const
{
    double best = -1;
    for (const Test& test : tests)
        best = std::max(best, test.fit(entry));
    return !isNegated ? best : best > 0 ? -best / 2 : 1;
}

std::string Clause::filter() const
{
    return fmt::format("{}{}", isNegated ? "not " : "",
                       fmt::join(tests | std::views::transform(&Test::filter), " or "));
}

std::string folded(std::string_view text)
{
    QString lower = textOf(text).toLower();
    for (const auto& [letter, spelling] :
         {std::pair(u'ä', "ae"), std::pair(u'ö', "oe"), std::pair(u'ü', "ue"), std::pair(u'ß', "ss")})
        lower.replace(letter, spelling);
    return lower.normalized(QString::NormalizationForm_D)
        .removeIf([](QChar each) { return !each.isLetterOrNumber(); })
        .toStdString();
}

} // namespace egoscope
