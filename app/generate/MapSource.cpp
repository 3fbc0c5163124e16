#include "app/generate/MapSource.h"

#include "app/QtPaths.h"
#include "app/generate/DrivingSide.h"
#include "app/generate/MapService.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <fmt/core.h>

namespace egoscope {
namespace {

GeoBox boxAround(const MapSource& source, const Progress& progress)
{
    const MapService nominatim{"Nominatim", source.nominatim, "--nominatim or EGOSCOPE_NOMINATIM_URL", 1'000'000};
    std::optional<GeoPoint> centre;
    const auto read = [&](const FileContent& answer) {
        const QJsonDocument places = QJsonDocument::fromJson(QByteArray::fromStdString(answer.bytes));
        if (places.isArray() && places.array().isEmpty())
            return;
        bool hasLatitude = false;
        bool hasLongitude = false;
        centre = {places[0]["lat"].toString().toDouble(&hasLatitude),
                  places[0]["lon"].toString().toDouble(&hasLongitude)};
        if (!hasLatitude || !hasLongitude || !Interval{-90, 90}.contains(centre->latitude) ||
            !Interval{-180, 180}.contains(centre->longitude))
            throw InputError({answer.path, 0, "did not answer with a place", "check " + nominatim.setting});
        if (progress.onOutput)
            progress.onOutput("found " + oneLine(places[0]["display_name"].toString().toStdString()));
    };
    nominatim.ask({{"q", textOf(source.place).simplified().toStdString()}, {"format", "jsonv2"}, {"limit", "1"}}, read,
                  progress);
    if (!centre)
        throw InputError({nominatim.name, 0, "knows no place " + inQuotes(source.place),
                          "check the spelling, add the town or the country, or give a box"});
    return GeoBox::of(Bounds::around({}).grown(source.size / 2), GeoProjection(*centre));
}

OsmMap download(const MapSource& source, const GeoBox& box, const Progress& progress)
{
    if (box.squareKilometres() > mostSquareKilometres)
        throw InputError({.problem = fmt::format("the box covers {:.0f} km², and the limit is {}",
                                                 box.squareKilometres(), mostSquareKilometres),
                          .remedy = "choose a smaller one, or download an extract as a file"});
    const MapService overpass{"Overpass", source.overpass, "--overpass or EGOSCOPE_OVERPASS_URL", 200'000'000};
    const std::string query = fmt::format("[out:xml][timeout:{}];way[highway]({})->.roads;"
                                          "(.roads;node(w.roads);rel(bw.roads)[type=restriction];);out body;",
                                          MapService::patienceSeconds / 2, box.text());
    OsmMap map;
    overpass.ask({{"data", query}}, [&map](const FileContent& answer) { map = readOsm(answer); }, progress);
    map.name = source.place.empty() ? "Map" : source.place.substr(0, source.place.find(','));
    return map;
}

} // namespace

std::string defaultNominatim()
{
    return qEnvironmentVariable("EGOSCOPE_NOMINATIM_URL", "https://nominatim.openstreetmap.org/search").toStdString();
}

std::string defaultOverpass()
{
    return qEnvironmentVariable("EGOSCOPE_OVERPASS_URL", "https://overpass-api.de/api/interpreter").toStdString();
}

OsmMap loadMap(const MapSource& source, const Progress& progress)
{
    const bool hasPlace = !textOf(source.place).trimmed().isEmpty();
    if (hasPlace == (!source.file.empty() || source.box))
        throw InputError({.problem = hasPlace ? "a place does not go with a file or a box" : "no map is named",
                          .remedy = "give an OpenStreetMap file, a place or a box"});
    const std::optional<GeoBox> box = hasPlace ? boxAround(source, progress) : source.box;
    OsmMap map = source.file.empty() ? download(source, *box, progress) : readOsm(readFile(source.file));
    if (box) {
        map.area = box->in(map.projection);
        map.drivesOnLeft = drivesOnLeft(map);
    }
    return map;
}

} // namespace egoscope
