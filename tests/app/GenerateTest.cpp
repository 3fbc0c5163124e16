#include "app/generate/Generate.h"

#include "app/generate/Borders.h"
#include "checker/lint/Lint.h"
#include "model/geometry/Overlap.h"
#include "model/io/ScenarioReader.h"
#include "model/io/ScenarioWriter.h"
#include "model/road/Route.h"
#include "model/road/Signals.h"
#include "planner/ClosedLoop.h"
#include "tests/support/Assertions.h"
#include "tests/support/Driving.h"
#include "tests/support/MapStandIn.h"
#include "tests/support/Random.h"
#include "tests/support/ScratchFolder.h"

#include <QProcess>

using namespace egoscope;
using namespace egoscope::test;

namespace {

/// What the ego's route to its goal does.
struct Course {
    explicit Course(const Scenario& scenario) : graph(scenario), route(findRoute(graph, scenario.problems.front(), 0))
    {
        const auto& goal = std::get<Rectangle>(scenario.problems.front().goals.front().region.front());
        const Pose start = scenario.problems.front().initial.pose;
        turn = turnBy(goal.heading - start.heading);
        metres = distance(goal.centre, start.position);
    }

    [[nodiscard]] bool uses(const char* type) const
    {
        return std::ranges::any_of(
            route.lanes, [type](const Lane* lane) { return std::ranges::count(lane->lanelet->types, type) > 0; });
    }

    LaneletGraph graph;
    Route route;
    Turn turn;
    double metres;
};

/// Two-way country roads, which meet where they share a point.
OsmMap roadsThrough(const std::vector<Polyline>& lines)
{
    OsmMap map{.name = "roads", .projection = GeoProjection({48, 9})};
    for (const Polyline& line : lines) {
        OsmWay& way =
            map.ways.emplace_back(OsmWay{.id = std::ssize(map.ways), .roadClass = "tertiary", .speedLimit = 20});
        for (const Point point : line) {
            way.nodes.push_back(std::ranges::find(map.nodes, point, &OsmNode::position) - map.nodes.begin());
            if (way.nodes.back() == map.nodes.size())
                map.nodes.push_back({point});
        }
    }
    map.area = boundsOfRoads(map);
    return map;
}

bool anyOverlap(const Scenario& scenario)
{
    for (const Obstacle& a : scenario.obstacles)
        for (const Obstacle& b : scenario.obstacles)
            for (std::size_t i = 0; a.id < b.id && i < std::min(a.states.size(), b.states.size()); ++i)
                if (distance(a.states[i].pose.position, b.states[i].pose.position) < 16 &&
                    overlaps(std::get<Rectangle>(a.footprint(a.states[i]).front()), b.footprint(b.states[i]).front()))
                    return true;
    return false;
}

} // namespace

class GenerateTest : public QObject {
    Q_OBJECT

    OsmMap m_map = readOsm({"town.osm", townOsm()});
    std::optional<ScratchFolder> m_scratch;

    Scenario generated(const WishTexts& wishes, unsigned seed = 1)
    {
        return readScenario(
            readFile(generateScenarios(m_map, {Wishes(wishes), *m_scratch / "a.xml", seed}).front().path));
    }

    std::pair<int, std::string> run(const QString& arguments,
                                    const QString& searchPath = qEnvironmentVariable("PATH")) const
    {
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", searchPath);
        environment.insert("SUMO_HOME", "/no/such/folder");
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_scratch->path().c_str());
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(EGOSCOPE_PROGRAM, QProcess::splitCommand(arguments));
        std::ignore = QTest::qWaitFor([&] { return process.state() == QProcess::NotRunning; }, 120'000);
        return {process.exitCode(), process.readAll().toStdString()};
    }

private slots:
    void init() { m_scratch.emplace(); }

    void honoursKindAndManoeuvre_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<int>("turn");
        for (const auto& [wish, type, turn] : {std::tuple("junction left", "intersection", Turn::Left),
                                               {"junction right", "intersection", Turn::Right},
                                               {"junction straight", "intersection", Turn::Straight},
                                               {"roundabout left", "urban", Turn::Left},
                                               {"motorway lane-change", "mainCarriageWay", Turn::Straight},
                                               {"ramp merge", "accessRamp", Turn::Straight},
                                               {"ramp exit", "exitRamp", Turn::Straight},
                                               {"rural straight", "country", Turn::Straight}})
            QTest::newRow(wish) << type << int(turn);
    }

    void honoursKindAndManoeuvre()
    {
        QFETCH(QString, type);
        QFETCH(int, turn);
        const QStringList wish = QString(QTest::currentDataTag()).split(' ');
        const Scenario scenario = generated({.kind = wish[0].toStdString(), .manoeuvre = wish[1].toStdString()});
        QVERIFY(lint(scenario).empty());
        QVERIFY(!anyOverlap(scenario));
        COMPARE_TEXT(failuresOf(scenario, runPlanner(scenario, findPlanner("lattice")).solution), "");
        const Course course(scenario);
        QCOMPARE(int(course.turn), turn);
        QVERIFY(course.metres > 50 && course.uses(qPrintable(type)));
        if (wish[1] == "lane-change")
            QVERIFY(std::ranges::adjacent_find(course.route.lanes, changesTo) != course.route.lanes.end());
    }

    void vehiclesStartCentredInTheirLanesAndObeyTheLights_data()
    {
        QTest::addColumn<bool>("isLeftHand");
        QTest::newRow("right") << false;
        QTest::newRow("left") << true;
    }

    void vehiclesStartCentredInTheirLanesAndObeyTheLights()
    {
        QFETCH(bool, isLeftHand);
        const Scenario scenario = generated(
            {.kind = "junction", .density = "high", .drivingSide = isLeftHand ? "left" : "right", .duration = 40});
        const LaneletGraph graph(scenario);
        const Signals lights(scenario);
        int passages = 0;
        int waiting = 0;
        for (const Obstacle& vehicle : scenario.obstacles) {
            const Pose start = vehicle.states.front().pose;
            const Lane& lane = *graph.at(start.position).at(0);
            QVERIFY(std::abs(lane.centre.project(start.position).offset) < 0.8 && lane.headingError(start) < 0.2);
            const double half = std::get<Rectangle>(vehicle.body.front().shape).length / 2;
            for (std::size_t i = 1; i < vehicle.states.size() && !lane.lanelet->lights.empty(); ++i) {
                const auto toGo = [&](std::size_t step) {
                    return lane.centre.length() - half -
                           lane.centre.project(vehicle.states[step].pose.position).station;
                };
                const bool isRed = lights.forbidding(*lane.lanelet, Turn::Straight, TimeStep(i)) &&
                                   lights.forbidding(*lane.lanelet, Turn::Left, TimeStep(i)) &&
                                   lights.forbidding(*lane.lanelet, Turn::Right, TimeStep(i));
                waiting += isRed && vehicle.states[i].speed < 0.1 && Interval{0, 2}.contains(toGo(i));
                if (toGo(i - 1) > 0 && toGo(i) <= 0) {
                    QVERIFY(!isRed);
                    ++passages;
                }
            }
        }
        QVERIFY2(passages > 3 && waiting > 0, qPrintable(QString("%1, %2").arg(passages).arg(waiting)));
        for (const Lanelet& lanelet : scenario.lanelets)
            QVERIFY((isLeftHand ? lanelet.left : lanelet.right).neighbour.value_or(Neighbour()).sameDirection);
        QCOMPARE(scenario.intersections.at(0).incomings.size(), 4);
    }

    void honoursDensityMixAndDuration()
    {
        const Scenario scenario =
            generated({.kind = "motorway", .density = "20", .vehicles = "Car = 3; truck=1", .duration = 12});
        double metres = 0;
        for (const Lanelet& lanelet : scenario.lanelets)
            metres += Path(lanelet.centreLine()).length();
        const auto count = double(scenario.obstacles.size());
        COMPARE_NEAR(count, metres / 50, 0.51);
        COMPARE_NEAR(double(std::ranges::count(scenario.obstacles, "truck", &Obstacle::type)), count / 4, 2);
        QCOMPARE(scenario.steps().last, 120);
        VERIFY_CONTAINS(scenario.source, "© OpenStreetMap contributors");
        QVERIFY(generated({.density = "0"}).obstacles.empty());
    }

    void aBendSlowsOnlyItsOwnPartOfARoad()
    {
        const OsmMap map = roadsThrough({{{0, 0}, {1000, 0}, {1000, 1000}}});
        for (const GeneratedScenario& made :
             generateScenarios(map, {Wishes({.density = "low"}), *m_scratch / "out", 1, 3})) {
            const InitialState start = readScenario(readFile(made.path)).problems.front().initial;
            QVERIFY(start.speed > 10 || distance(start.pose.position, {1000, 0}) < 250);
        }
    }

    void aSignDecidesWhoYields()
    {
        OsmMap map = roadsThrough({{{-200, 0}, {-10, 0}, {0, 0}, {10, 0}, {200, 0}}, {{0, -200}, {0, 0}, {0, 200}}});
        for (const bool hasSigns : {false, true}) {
            map.ways[0].roadClass = "primary";
            map.nodes[1].givesWay = map.nodes[3].givesWay = hasSigns;
            std::ignore = generateScenarios(map, {Wishes({.kind = "junction", .density = "0"}), *m_scratch / "a.xml"});
            const Scenario scenario = readScenario(readFile(*m_scratch / "a.xml"));
            std::vector<bool> runsEastWest;
            for (const Lanelet& lanelet : scenario.lanelets)
                if (lanelet.signs.size() > 1)
                    runsEastWest.push_back(std::abs(std::cos(Path(lanelet.centreLine()).headingAt(0))) > 0.9);
            QCOMPARE(runsEastWest, std::vector(2, hasSigns));
        }
    }

    void aRoadEndsBeforeItWouldBridgeAnother()
    {
        // It leaves the first road, and passes over it 60 m further on.
        const OsmMap map = roadsThrough({{{-150, 0}, {0, 0}, {150, 0}}, {{0, 0}, {0, 50}, {60, 50}, {60, -150}}});
        for (const GeneratedScenario& made :
             generateScenarios(map, {Wishes({.density = "0"}), *m_scratch / "out", 1, 6})) {
            const Scenario scenario = readScenario(readFile(made.path));
            for (const Lanelet& a : scenario.lanelets)
                for (const Lanelet& b : scenario.lanelets)
                    QVERIFY(a.types.size() > 1 || b.types.size() > 1 ||
                            !generate::intersect(a.centreLine(), b.centreLine()));
        }
    }

    void aSeedDecidesEverything()
    {
        QCOMPARE(generateScenarios(m_map, {Wishes(), *m_scratch / "many.xml", 4, 2}).size(), 2);
        const Scenario single = generated({}, 5);
        QVERIFY(m_scratch->read("a.xml") == m_scratch->read("many_2.xml"));
        QVERIFY(single.id != readScenario(readFile(*m_scratch / "many_1.xml")).id);
        std::ignore = generateScenarios(m_map, {Wishes(), *m_scratch / "folder/", 5});
        QVERIFY(m_scratch->read("a.xml") == m_scratch->read("folder/scenario_5.xml"));
        QVERIFY(writeScenario(single) == m_scratch->read("a.xml"));
    }

    void saysWhatTheMapOffers()
    {
        OsmMap north = m_map;
        north.area = GeoBox::read("47.998,10.997,48.002,11.002").in(north.projection);
        const auto refusal = [&](const WishTexts& wishes) {
            return errorOf([&] { std::ignore = generateScenarios(north, {Wishes(wishes), *m_scratch / "a.xml"}); });
        };
        VERIFY_CONTAINS(refusal({.kind = "Highway"}),
                        "it offers junction (straight, left, right), urban (straight, left, right, lane-change)");
        VERIFY_CONTAINS(refusal({.roads = "motorway"}), "it offers secondary, residential");
        VERIFY_CONTAINS(refusal({.vehicles = "car=0"}), "has no vehicles");
        VERIFY_CONTAINS(refusal({.vehicles = "car=1,5"}), "does not have a number");
        VERIFY_CONTAINS(refusal({.density = "dense"}), "is not a density");
        QVERIFY(m_scratch->contents().empty());
    }

    void runsFromTheCommandLine()
    {
        const MapStandIn web;
        m_scratch->write("notes.xml", "mine");
        VERIFY_CONTAINS(run("generate --place Testville -o a.xml", "/no/such/folder").second, "sudo apt install sumo");
        QVERIFY(web.requests.isEmpty());
        const auto [code, output] = run("generate --place Testville --kind junction -o \"a, b.xml\"");
        QVERIFY2(code == 0, output.c_str());
        VERIFY_CONTAINS(output, "ZAM_Testville-1_");
        QCOMPARE(run("generate --place Testville --seed 2 -o \"a, b.xml\"").first, 0);
        QCOMPARE(run("generate --place Testville -o notes.xml").first, 2);
        COMPARE_TEXT(m_scratch->read("notes.xml"), "mine");
        QCOMPARE(run("info \"a, b.xml\" --strict", "/no/such/folder").first, 0);
    }

    void aBorderNeverRunsBackward()
    {
        Random random(5);
        for (int trial = 0; trial < 200; ++trial) {
            Polyline line{{-20, 0}, {0, 0}};
            double heading = 0;
            for (int i = 0; i < 7; ++i) {
                heading += random.between(0, 0.3);
                line.push_back(line.back() + (i == 6 ? 20 : random.between(0.4, 2)) * direction(heading));
            }
            const Polyline border = generate::borderOf(line, random.within(8));
            QCOMPARE(border.size(), line.size());
            for (std::size_t i = 2; i < border.size(); ++i)
                QVERIFY(dot(border[i] - border[i - 1], border[i - 1] - border[i - 2]) > 0 ||
                        cross(border[i - 1] - border[i - 2], border[i] - border[i - 1]) > 0);
        }
    }
};

QTEST_GUILESS_MAIN(GenerateTest)
#include "GenerateTest.moc"
