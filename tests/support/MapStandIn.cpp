#include "tests/support/MapStandIn.h"

#include <cmath>
#include <map>
#include <numbers>

namespace egoscope::test {

std::string townOsm(double latitude, double longitude)
{
    using Place = std::pair<int, int>; // Metres east and north.
    std::map<Place, int> ids;
    QString nodes;
    QString ways;
    int count = 0;
    const auto tag = [](const QString& pair) {
        return QString(R"(<tag k="%1" v="%2"/>)").arg(pair.section('=', 0, 0), pair.section('=', 1));
    };
    const auto addWay = [&](const QString& tags, const std::vector<Place>& places) {
        ways += QString(R"(<way id="%1">)").arg(++count);
        for (const Place& place : places) {
            const auto [entry, isNew] = ids.try_emplace(place, int(ids.size()) + 1);
            if (isNew)
                nodes += QString("<node id=\"%1\" lat=\"%2\" lon=\"%3\">%4</node>\n")
                             .arg(entry->second)
                             .arg(latitude + place.second / 111'200.0, 0, 'f', 7)
                             .arg(longitude + place.first / (111'400 * std::cos(latitude * std::numbers::pi / 180)), 0,
                                  'f', 7)
                             .arg(place == Place() ? tag("highway=traffic_signals") : "");
            ways += QString(R"(<nd ref="%1"/>)").arg(entry->second);
        }
        for (const QString& pair : tags.split(' '))
            ways += tag(pair);
        ways += "</way>\n";
    };
    addWay("highway=secondary maxspeed=50 lanes=4", {{-250, 0}, {0, 0}, {280, 0}});
    addWay("highway=residential", {{0, -200}, {0, 0}, {0, 120}, {-60, 200}});
    addWay("highway=footway", {{10, 10}, {60, 60}});
    addWay("highway=secondary junction=roundabout maxspeed=30",
           {{280, 0}, {286, -14}, {300, -20}, {314, -14}, {320, 0}, {314, 14}, {300, 20}, {286, 14}, {280, 0}});
    addWay("highway=residential", {{300, 20}, {300, 200}});
    addWay("highway=residential", {{300, -20}, {300, -200}});
    addWay("highway=secondary maxspeed=50", {{320, 0}, {450, 0}});
    addWay("highway=secondary maxspeed=100", {{450, 0}, {800, 30}, {1400, 200}});
    addWay("highway=motorway oneway=yes lanes=2 maxspeed=120", {{-900, -700}, {-200, -700}, {400, -700}, {1400, -700}});
    addWay("highway=motorway_link oneway=yes", {{-200, -700}, {-80, -720}, {50, -800}});
    addWay("highway=motorway_link oneway=yes", {{120, -800}, {280, -720}, {400, -700}});
    return ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<osm version=\"0.6\">\n" + nodes + ways + "</osm>\n")
        .toStdString();
}

MapStandIn::MapStandIn() : m_server([this](const QUrl& url, const QByteArray& head) { return answer(url, head); })
{
    qputenv("EGOSCOPE_NOMINATIM_URL", (m_server.endpoint() + "/search").c_str());
    qputenv("EGOSCOPE_OVERPASS_URL", (m_server.endpoint() + "/interpreter").c_str());
    qputenv("XDG_CACHE_HOME", m_cache.path().toUtf8());
}

QByteArray MapStandIn::answer(const QUrl& url, const QByteArray& head)
{
    const Request& request =
        requests.emplace_back(Request{url.fileName(), QUrlQuery(url), head, QDateTime::currentDateTimeUtc()});
    if (!faults.isEmpty())
        return faults.takeFirst();
    if (request.service == "interpreter")
        return httpAnswer(200, townOsm().c_str());
    return httpAnswer(200, request.query.queryItemValue("q").startsWith("Testville")
                               ? R"([{"lat":"48.0","lon":"11.0","display_name":"Testville, Nowhere"}])"
                               : "[]");
}

} // namespace egoscope::test
