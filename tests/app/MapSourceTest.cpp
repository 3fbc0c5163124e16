#include "app/generate/MapSource.h"

#include "tests/support/Assertions.h"
#include "tests/support/Fixtures.h"
#include "tests/support/MapStandIn.h"
#include "tests/support/ScratchFolder.h"

using namespace egoscope;
using namespace egoscope::test;

namespace {

std::string faultOf(const MapSource& source)
{
    return errorOf([&] { std::ignore = loadMap(source); });
}

MapSource someBox()
{
    return {.box = GeoBox::read("47.99,10.99,48.01,11.02")};
}

OsmMap mapOf(std::string text)
{
    return readOsm({"town.osm", std::move(text)});
}

} // namespace

class MapSourceTest : public QObject {
    Q_OBJECT

    std::optional<MapStandIn> m_web;

private slots:
    void init() { m_web.emplace(); }

    void fetchesAPlaceOnceAndSaysWhoAsks()
    {
        const OsmMap map = loadMap({.place = " Testville,  A&B+C #1", .size = 400});
        COMPARE_NEAR(map.area.size().x, 400, 0.1);
        COMPARE_NEAR(map.projection.toGeo(map.area.centre()).latitude, 48, 1e-6);
        QCOMPARE(m_web->requests.size(), 2);
        QCOMPARE(m_web->requests[0].query.queryItemValue("q", QUrl::FullyDecoded), "Testville, A&B+C #1");
        QVERIFY(m_web->requests[1]
                    .query.queryItemValue("data", QUrl::FullyDecoded)
                    .contains("(47.998201,10.997320,48.001799,11.002680)"));
        for (const MapStandIn::Request& request : m_web->requests)
            QVERIFY(request.head.contains("User-Agent: egoscope/"));

        QCOMPARE(loadMap({.place = "Testville, A&B+C #1", .size = 400}).ways.size(), map.ways.size());
        QCOMPARE(m_web->requests.size(), 2);
    }

    void aFileNeedsNoNetwork()
    {
        const ScratchFolder scratch;
        MapSource source = someBox();
        source.file = scratch.write("town.osm", townOsm());
        QCOMPARE(loadMap(source).ways.size(), 10);
        QVERIFY(m_web->requests.isEmpty());
    }

    void leavesASecondBetweenRequests()
    {
        VERIFY_CONTAINS(faultOf({.place = "Atlantis"}), "knows no place 'Atlantis'");
        VERIFY_CONTAINS(faultOf({.place = "Atlantis"}), "knows no place");
        VERIFY_CONTAINS(faultOf({.place = "Lemuria"}), "knows no place");
        QCOMPARE(m_web->requests.size(), 2);
        QVERIFY(m_web->requests[0].time.msecsTo(m_web->requests[1].time) >= 1000);
    }

    void waitsAfterTooManyRequests()
    {
        m_web->faults << httpAnswer(429);
        VERIFY_CONTAINS(faultOf(someBox()), "too many requests (HTTP 429)");
        std::stop_source stop;
        std::string said;
        const Progress progress{.stop = stop.get_token(), .onOutput = [&](std::string_view line) {
                                    said = line;
                                    stop.request_stop();
                                }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = loadMap(someBox(), progress));
        VERIFY_CONTAINS(said, "since Overpass has had too many requests");
        QCOMPARE(m_web->requests.size(), 1);
    }

    void doesNotAskWithinALongPause()
    {
        m_web->faults << httpAnswer(503, {}, "Retry-After: Fri, 01 Jan 2100 00:00:00 GMT\r\n");
        VERIFY_CONTAINS(faultOf({.place = "Testville"}), "too many requests (HTTP 503)");
        VERIFY_CONTAINS(faultOf({.place = "Testville"}), "has asked for no requests");
        QCOMPARE(m_web->requests.size(), 1);
    }

    void namesAFaultAndDoesNotCacheIt_data()
    {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<QString>("message");
        const std::string remark = "<remark> runtime error: Query timed out </remark></osm>";
        QTest::newRow("504") << httpAnswer(504) << "overloaded (HTTP 504)";
        QTest::newRow("empty") << httpAnswer(200, "<osm version=\"0.6\"><note/></osm>") << "there is no road for cars";
        QTest::newRow("remark") << httpAnswer(200, replaced(townOsm(), "</osm>", remark).c_str()) << "Query timed out";
        QTest::newRow("page") << httpAnswer(200, "<html>Sign in</html>") << "is not an OpenStreetMap file";
    }

    void namesAFaultAndDoesNotCacheIt()
    {
        QFETCH(QByteArray, answer);
        QFETCH(QString, message);
        m_web->faults << answer;
        VERIFY_CONTAINS(faultOf(someBox()), message.toStdString());
        QCOMPARE(loadMap(someBox()).ways.size(), 10);
    }

    void refusesBeforeAsking()
    {
        VERIFY_CONTAINS(faultOf({.box = GeoBox::read("48 11 49 12")}), "the limit is 100");
        VERIFY_CONTAINS(faultOf({}), "no map is named");
        VERIFY_CONTAINS(faultOf({.place = "Testville", .nominatim = "file:///map"}), "is not a web address");
        VERIFY_CONTAINS(errorOf([] { std::ignore = GeoBox::read("48,1;11,5;48,2;11,6"); }), "is not four numbers");
        VERIFY_CONTAINS(errorOf([] { std::ignore = GeoBox::read("48.2,11,48.1,12"); }), "is empty");
        VERIFY_CONTAINS(errorOf([] { std::ignore = GeoBox::read("nan,11,48.1,12"); }), "is not on the Earth");
        QVERIFY(m_web->requests.isEmpty());
    }

    void readsLimitsAndSurroundings()
    {
        const OsmMap map = mapOf(replaced(townOsm(), R"(v="100")", R"(v="55 mph")"));
        QVERIFY(map.ways[1].isUrban && !map.ways[6].isUrban && map.ways[7].isMotorway && map.ways[8].isRamp());
        COMPARE_NEAR(map.ways[1].speedLimit, 50 / 3.6, 1e-9);
        COMPARE_NEAR(map.ways[6].speedLimit, 24.5872, 1e-9);
        QCOMPARE(mapOf(replaced(townOsm(), "<way id=\"1\"", "<way action=\"delete\" id=\"1\"")).ways.size(), 9);
        VERIFY_CONTAINS(errorOf([] { mapOf(replaced(townOsm(), "lat=\"48.", "lat=\"48,")); }),
                        "town.osm:3: the lat of <node>");
    }

    void readsTagsAsMappersWriteThem()
    {
        const auto residential = [](const char* key, const char* value) {
            const QString tags = QString("\"residential\"/><tag k='%1' v='%2'").arg(key, value);
            return mapOf(replaced(townOsm(), "\"residential\"", tags.toStdString())).ways[1];
        };
        COMPARE_NEAR(residential("maxspeed", "DE:zone30").speedLimit, 30 / 3.6, 1e-9);
        COMPARE_NEAR(residential("maxspeed:forward", "20").speedLimit, 20 / 3.6, 1e-9);
        QVERIFY(residential("lanes", "0").laneTags.empty());
        QVERIFY(residential("oneway", "-1").isOneWay);
        QCOMPARE(residential("oneway", "-1").nodes.back(), residential("oneway", "yes").nodes.front());
        QVERIFY(residential("motorcar", "no").isRoundabout); // The next way has taken its place.
    }

    void knowsWhichSideACityDrivesOn()
    {
        const auto drivesOnLeft = [](GeoPoint city) {
            return mapOf(replaced(townOsm(city.latitude, city.longitude), "roundabout", "yes")).drivesOnLeft;
        };
        // London, Dublin, Tokyo, Sydney, Delhi, Karachi, Bangkok, Singapore, Jakarta, Nairobi, Cape Town, Hong Kong.
        for (const GeoPoint city : {GeoPoint{51.5, -0.1},
                                    {53.3, -6.3},
                                    {35.7, 139.7},
                                    {-33.9, 151.2},
                                    {28.6, 77.2},
                                    {24.9, 67},
                                    {13.8, 100.5},
                                    {1.3, 103.8},
                                    {-6.2, 106.8},
                                    {-1.3, 36.8},
                                    {-33.9, 18.4},
                                    {22.3, 114.17}})
            QVERIFY2(drivesOnLeft(city), qPrintable(QString::number(city.longitude)));
        // Calais, Cherbourg, Busan, Shenzhen, Manila, Yangon, Phnom Penh, Kabul, Kigali, Lubumbashi, Miami, Taipei.
        for (const GeoPoint city : {GeoPoint{50.95, 1.85},
                                    {49.64, -1.62},
                                    {35.1, 129.04},
                                    {22.55, 114.06},
                                    {14.6, 121},
                                    {16.8, 96.2},
                                    {11.6, 104.9},
                                    {34.5, 69.2},
                                    {-1.95, 30.06},
                                    {-11.7, 27.5},
                                    {25.8, -80.2},
                                    {25, 121.5}})
            QVERIFY2(!drivesOnLeft(city), qPrintable(QString::number(city.longitude)));
        QVERIFY(!mapOf(townOsm(51.5, -0.1)).drivesOnLeft); // Its roundabout says otherwise.
    }
};

QTEST_GUILESS_MAIN(MapSourceTest)
#include "MapSourceTest.moc"
