#include "app/generate/Wishes.h"

#include "app/QtPaths.h"
#include "app/generate/OsmMap.h"
#include "model/io/XmlFile.h"
#include "planner/traffic/RoadUsers.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace egoscope {
namespace {

/// In lower case, and with other tools' names for things replaced by ours.
std::string plain(std::string_view text, std::string_view fallback)
{
    constexpr std::array<std::pair<const char*, const char*>, 8> synonyms{{{"highway", "motorway"},
                                                                           {"intersection", "junction"},
                                                                           {"turn-left", "left"},
                                                                           {"turn-right", "right"},
                                                                           {"left-turn", "left"},
                                                                           {"right-turn", "right"},
                                                                           {"follow", "straight"},
                                                                           {"change-lane", "lane-change"}}};
    const QString word = textOf(text).simplified().toLower().replace('_', '-').replace(' ', '-');
    for (const auto& [other, ours] : synonyms)
        if (word == other)
            return ours;
    return word.isEmpty() ? std::string(fallback) : word.toStdString();
}

QStringList itemsOf(std::string_view list)
{
    static const QRegularExpression aroundEquals(R"(\s*[=:]\s*)");
    static const QRegularExpression separators(R"((?:[\s;]|,(?!\d))+)");
    return textOf(list).toLower().replace(aroundEquals, "=").split(separators, Qt::SkipEmptyParts);
}

std::vector<std::string_view> readRoads(std::string_view text)
{
    const QStringList items = itemsOf(text);
    if (items.isEmpty() || items == QStringList("all"))
        return {roadClasses.begin(), items.isEmpty() ? std::ranges::find(roadClasses, "service") : roadClasses.end()};
    std::vector<std::string_view> roads;
    for (QString item : items)
        roads.push_back(roadClasses.at(indexOfName("road class", item.replace('-', '_').toStdString(), roadClasses)));
    return roads;
}

double readDensity(const std::string& text)
{
    constexpr Interval possible{0, 60};
    for (const auto& [name, density] : namedDensities)
        if (name == text)
            return density;
    const std::optional<double> number = parseNumber(text);
    if (!number || !possible.contains(*number))
        throw InputError(
            {.problem = inQuotes(text) + " is not a density",
             .remedy = fmt::format("give low, medium, high, or up to {} vehicles a kilometre of lane", possible.high)});
    return *number;
}

std::vector<VehicleShare> readVehicles(std::string_view text)
{
    std::vector<std::string_view> types;
    for (const traffic::Kind& kind : traffic::kinds())
        if (!kind.isOnFoot())
            types.push_back(kind.type);
    const QStringList items = itemsOf(text);
    const auto refuse = [text](const char* problem) {
        throw InputError({.problem = fmt::format("the vehicle mix {} {}", inQuotes(text), problem),
                          .remedy = "write it like car=9,truck=1 or, for equal shares, car,truck"});
    };
    std::vector<VehicleShare> shares;
    double total = 0;
    for (const QString& item : items) {
        const std::string_view type = types[indexOfName("vehicle type", item.section('=', 0, 0).toStdString(), types)];
        const std::optional<double> weight =
            item.contains('=') ? parseNumber(item.section('=', 1).remove('%').toStdString()) : 1.0;
        if (item.contains('=') != items.front().contains('=') || !weight || !Interval{0, 1e6}.contains(*weight))
            refuse("does not have a number of zero or more for each type");
        if (std::ranges::count(shares, type, &VehicleShare::type) > 0)
            refuse("names a type twice");
        total += shares.emplace_back(VehicleShare{type, *weight}).share;
    }
    if (total == 0)
        refuse("has no vehicles");
    std::erase_if(shares, [](const VehicleShare& entry) { return entry.share == 0; });
    for (VehicleShare& entry : shares)
        entry.share /= total;
    return shares;
}

} // namespace

Wishes::Wishes(const WishTexts& texts)
    : roads(readRoads(texts.roads)), kind(RoadKind(indexOfName("kind", plain(texts.kind, "any"), roadKindNames))),
      manoeuvre(EgoManoeuvre(indexOfName("manoeuvre", plain(texts.manoeuvre, "any"), manoeuvreNames))),
      density(readDensity(plain(texts.density, WishTexts().density))),
      vehicles(readVehicles(itemsOf(texts.vehicles).isEmpty() ? WishTexts().vehicles : texts.vehicles)),
      duration(texts.duration)
{
    constexpr std::array<std::string_view, 2> sides{"left", "right"};
    if (const std::string side = plain(texts.drivingSide, ""); !side.empty())
        drivesOnLeft = indexOfName("driving side", side, sides) == 0;
    if (duration && !Interval{shortestDuration, longestDuration}.contains(*duration))
        throw InputError({.problem = fmt::format("a duration of {} s is out of range", *duration),
                          .remedy = fmt::format("give {} to {}", shortestDuration, longestDuration)});
}

std::string Wishes::text() const
{
    std::vector<std::string> mix;
    mix.reserve(vehicles.size());
    for (const auto& [type, share] : vehicles)
        mix.push_back(fmt::format("{}={:g}", type, 100 * share));
    return fmt::format("{}--kind {} --manoeuvre {} --density {} --vehicles {}{}{}",
                       roads == readRoads("") ? "" : fmt::format("--roads {} ", fmt::join(roads, ",")),
                       roadKindNames.at(std::size_t(kind)), manoeuvreNames.at(std::size_t(manoeuvre)), density,
                       fmt::join(mix, ","), duration ? fmt::format(" --duration {}", *duration) : "",
                       drivesOnLeft ? fmt::format(" --driving-side {}", *drivesOnLeft ? "left" : "right") : "");
}

} // namespace egoscope
