#include "app/library/QueryReader.h"
#include "app/library/Search.h"
#include "tests/app/Program.h"
#include "tests/support/Fixtures.h"
#include "tests/support/Scenes.h"

#include <QJsonArray>
#include <QRandomGenerator>

#include <fmt/format.h>

#include <ranges>

using namespace egoscope;
using namespace egoscope::test;
namespace fs = std::filesystem;
using enum Trait;

namespace {

constexpr double pi = std::numbers::pi;

IndexEntry entryOf(const std::string& id, const std::string& tags,
                   std::initializer_list<std::pair<Trait, float>> values)
{
    IndexEntry entry{id + ".xml", {id, ' ' + tags + ' '}};
    for (const auto& [trait, value] : values)
        entry.profile[trait] = value;
    return entry;
}

const std::vector<IndexEntry> library{
    entryOf("DEU_AachenBendplatz-1_1_T-1", "intersection", {{Vehicles, 3}, {Speed, 9}}),
    entryOf("DEU_Muc-1_1_T-1", "", {{Junction, onEgosWay}, {Vehicles, 9}, {Trucks, 1}, {Speed, 10}}),
    entryOf("DEU_Muc-1_1_T-10", "intersection night", {{Junction, onEgosWay}, {Vehicles, 5}, {Speed, 11.5}}),
    entryOf("USA_US101-2_1_T-1", "highway", {{Vehicles, 30}, {Speed, 25}})};

std::string readingOf(const std::string& text)
{
    const Query query = readQuery(text, library);
    return fmt::format("{}{}{}", fmt::join(query.clauses | std::views::transform(&Clause::filter), "; "),
                       query.unknownWords.empty() ? "" : " ?", fmt::join(query.unknownWords, " "));
}

/// The indices into `library`, with a mark for each clause that is relaxed.
std::string resultsOf(const std::string& text)
{
    std::string indices;
    for (const Query query = readQuery(text, library); const Match& match : search(library, query, 5).best)
        indices += std::to_string(match.entry - library.data()) + std::string(match.relaxed.size(), '~');
    return indices;
}

std::string featuresOf(const Scenario& scenario)
{
    const Profile profile = profileOf(scenario);
    std::vector<std::string> names;
    for (auto i = std::size_t(Junction); i <= std::size_t(CrossingPedestrian); ++i)
        if (profile.values[i] > 0)
            names.push_back(std::string(traitNames[i]) + (profile.values[i] == inMap ? "?" : ""));
    return fmt::to_string(fmt::join(names, " "));
}

/// The ego's lane forks at x = 30 into a left turn, a straight and a right turn, where another road crosses it.
Scenario crossroads(Point goal)
{
    Scenario scenario = straightRoad(1, 30);
    for (const auto& [id, radius] : {std::pair(11, 10.0), std::pair(12, 1e4), std::pair(13, -10.0)}) {
        scenario.lanelets.push_back(laneAlong(id, arcFrom({{30, 0}}, radius, 5 * pi, 12)));
        scenario.lanelets[0].successors.push_back(id);
    }
    scenario.lanelets.push_back(laneAlong(20, {{36, -30}, {36, 30}}));
    scenario.problems[0].goals[0].region = {Circle{1.5, goal}};
    return scenario;
}

} // namespace

class FindTest : public QObject {
    Q_OBJECT

private slots:
    void readsAQuery_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("reading");
        const auto row = [](const char* text, const char* reading) { QTest::newRow(text) << text << reading; };
        row("urban intersection in Germany with at least five vehicles",
            "has:urban or tag:urban; has:junction or tag:intersection; country:DEU; vehicles>=5");
        row("Show me scenarios with no trucks or buses, but 2-4 cyclists", "not trucks>=1 or buses>=1; bicycles=2..4");
        row("no more than twenty-five cars and a few pedestrians", "cars<=25; pedestrians=2..5");
        row("ego vehicle speed between 36 and 72 km/h", "speed=10..20");
        row("the ego drives at 20m/s for longer than 8 s", "speed=16..24; duration>=8.01");
        row("5 cars or more, 3+ lanes, fewer than 2 traffic lights", "cars>=5; lanes>=3; lights<=1");
        row("a two-lane road with a speed limit of 50 km/h", "lanes=2; speed_limit=13.59..14.19");
        row("Spain or Italy, not in München", "country:ESP or country:ITA; not place:Muc");
        row("in Aachen at night", "place:Aachen; tag:night");
        row("cut-in on US-101", "has:cut_in or tag:illegal_cut_in or tag:illegal_cutin or tag:cut_in; place:US101");
        row("anything but roundabouts, truck-free", "not has:roundabout or tag:roundabout; not trucks>=1");
        row("more than 5 but fewer than 10 cars", "cars>=6; cars<=9");
        row("only cars, at least ten of them", "has:only_cars; cars>=10");
        row("the goal is a lanelet, with a target speed", "has:goal_lanelet; has:goal_speed");
        row("no trucks, buses or bikes", "not trucks>=1 or buses>=1 or bicycles>=1");
        row("without trucks and buses, in Spain, Italy, or Greece",
            "not trucks>=1 or buses>=1; country:ESP or country:ITA or country:GRC");
        row("trucks and buses, no taxis, pedestrians", "trucks>=1; buses>=1; not taxis>=1; pedestrians>=1");
        row("there shouldn't be any kind of traffic light, and not too many cars", "not has:light; not cars>=20");
        row("10 cars at most, 2 buses minimum and 20 vehicles or so", "cars<=10; buses>=2; vehicles=16..24");
        row("5 cars at least 10 m/s, 2 buses plus a truck", "cars=5; speed>=10; buses=2; trucks>=1");
        row("the number of pedestrians is 0, trucks <= 2", "pedestrians=0; trucks<=2");
        row("half a dozen cars at 12,5 m/s, within 5 seconds", "cars=6; speed=10..15; duration<=5");
        row("a slow truck, no vulnerable road users", "trucks>=1; not pedestrians>=1 or bicycles>=1 ?slow");
        row("a car on the right", "cars>=1 ?right");
        row("the ego turns to the right", "has:turn_right or tag:turn_right");
        row("not recorded, in Spain, a short one", "country:ESP; duration=0..5 ?not");
        row("the ego isn't moving, goal without any position", "speed=-0.1..0.1; not has:goal_position");
        row("at least two intersections, hardly any traffic", "intersections>=2; vehicles<=2");
        row("more cars than 10, less than or equal to 4 buses", "cars>=11; buses<=4");
        row("Lanker-2 or DEU_Muc", "name:Lanker-2 or name:DEU_Muc");
        row("without snow and with a truck", "trucks>=1 ?snow");
        row("speed=5..10 -tag:critical country:france lanes!=1 has:light DEU_Muc-1_1",
            "speed=5..10; not tag:critical; country:FRA; not lanes=1; has:light; name:DEU_Muc-1_1");
    }

    void readsAQuery()
    {
        QFETCH(QString, text);
        QFETCH(QString, reading);
        COMPARE_TEXT(readingOf(text.toStdString()), reading.toStdString());
    }

    void aWrongFilterIsRefused()
    {
        VERIFY_CONTAINS(errorOf([] { readingOf("wheels>2"); }), "there is no filter 'wheels'");
        VERIFY_CONTAINS(errorOf([] { readingOf("has:snow"); }), "there is no feature 'snow'");
        VERIFY_CONTAINS(errorOf([] { readingOf("speed=5s"); }), "speed cannot be '5s'");
    }

    void whatItShowsReadsBackAsTheSame()
    {
        const std::vector<std::string> words{"no",  "or",  "and",   "trucks",  "junction", "at least", "between", "3",
                                             "7",   "m/s", "speed", "Germany", "Munich",   "many",     "about",   "of",
                                             "x_y", "-",   ",",     "lanes",   "seconds",  "wet"};
        QRandomGenerator random(5);
        for (int round = 0; round < 2000; ++round) {
            std::string text;
            for (int count = random.bounded(9); count > 0; --count)
                text += words[random.bounded(int(words.size()))] + ' ';
            const std::string reading = readingOf(text);
            const std::string filters = reading.substr(0, reading.find(" ?"));
            QVERIFY2(readingOf(filters) == filters, text.c_str());
        }
    }

    void ranksAndRelaxes()
    {
        COMPARE_TEXT(resultsOf("intersection"), "210");
        COMPARE_TEXT(resultsOf("intersection without trucks"), "20");
        COMPARE_TEXT(resultsOf("about 10 m/s"), "102");
        COMPARE_TEXT(resultsOf("deu_muc-1_1_t-1"), "12");
        COMPARE_TEXT(resultsOf("German junction with over 10 vehicles"), "2~1~0~");
        COMPARE_TEXT(resultsOf("roundabout"), "");
        QCOMPARE(search(library, {}, 2, Example{library[1].profile}).best.at(1).entry, &library[2]);
    }

    void seesTurnsAtJunctions()
    {
        COMPARE_TEXT(featuresOf(crossroads({39.9, 9})), "junction turn_left");
        COMPARE_TEXT(featuresOf(crossroads({44, 0})), "junction straight");
        COMPARE_TEXT(featuresOf(crossroads({15, 0})), "junction?");
        Scenario moved = crossroads({39.9, -9});
        transform(moved, {{5000, -300}, 2.9});
        COMPARE_TEXT(featuresOf(moved), "junction turn_right");
    }

    void tellsACornerThatCrossesNoLaneFromAMerge()
    {
        const auto joining = [](double radius, double angle) {
            Scenario scenario = straightRoad(1, 30);
            const Polyline bend = arcFrom({{30, 0}}, -radius, radius * angle, 12);
            const Point along = 40 * direction(-angle);
            scenario.lanelets[0].successors = {10};
            scenario.lanelets.emplace_back(laneAlong(10, bend)).successors = {12};
            scenario.lanelets.emplace_back(laneAlong(11, {bend.back() - 0.1 * along, bend.back()})).successors = {12};
            scenario.lanelets.emplace_back(laneAlong(12, {bend.back(), bend.back() + along})).predecessors = {10, 11};
            scenario.problems[0].goals[0].region = {Circle{1.5, bend.back() + 0.5 * along}};
            return featuresOf(scenario);
        };
        COMPARE_TEXT(joining(10, pi / 2), "junction turn_right");
        COMPARE_TEXT(joining(80, pi / 2), "merge");
        COMPARE_TEXT(joining(30, pi / 8), "merge");
    }

    void splitsAnId()
    {
        const auto partsOf = [](std::string_view id) {
            const ScenarioName name(id);
            return fmt::format("{}|{}|{}|{}", name.country(), name.place(), name.family(), name.map());
        };
        COMPARE_TEXT(partsOf("C-DEU_Muc-9_2_T-1"), "DEU|Muc|DEU_Muc|DEU_Muc-9");
        COMPARE_TEXT(partsOf("my_road"), "||my_road|my_road");
        COMPARE_TEXT(partsOf("DEU_"), "DEU||DEU_|DEU_");
        COMPARE_TEXT(partsOf(""), "|||");
    }

    void tellsARoundaboutFromABlockOfHouses()
    {
        for (const double straight : {0.0, 60.0}) {
            Scenario scenario = straightRoad(1, 30);
            scenario.lanelets[0].successors = {10};
            Pose start{{30, 0}};
            for (Id quarter = 0; quarter < 4; ++quarter) {
                Polyline centre = arcFrom(start, 10, 5 * pi, 10);
                start.heading += pi / 2;
                centre.push_back(start.position = centre.back() + (straight + 0.01) * Point{std::cos(start.heading),
                                                                                            std::sin(start.heading)});
                scenario.lanelets.emplace_back(laneAlong(10 + quarter, centre)).successors = {10 + (quarter + 1) % 4};
            }
            QCOMPARE(profileOf(scenario)[Roundabout], straight == 0 ? onEgosWay : 0);
        }
    }

    void seesWhatTheTrafficDoes()
    {
        const auto with = [](const Obstacle& obstacle) {
            Scenario scenario = straightRoad(2);
            scenario.obstacles = {obstacle};
            return featuresOf(scenario);
        };
        COMPARE_TEXT(with(movingCar(5, {{20, 0}}, 10)), "lead_vehicle");
        COMPARE_TEXT(with(movingCar(5, {{-15, 0}}, 10)), "");
        COMPARE_TEXT(with(movingCar(5, {{20, laneWidth}}, 10)), "");
        COMPARE_TEXT(with(movingCar(5, {{20, laneWidth}, -0.04}, 10)), "cut_in");
        COMPARE_TEXT(with(movingCar(5, {{90, laneWidth}, pi}, 10)), "oncoming");
        Obstacle walker = movingCar(5, {{40, -5}, pi / 2}, 1);
        walker.type = "pedestrian";
        COMPARE_TEXT(with(walker), "crossing_pedestrian");
    }

    void theIndexFollowsChanges()
    {
        const ScratchFolder folder;
        qputenv("XDG_CACHE_HOME", (folder / "cache").c_str());
        const std::string text = fixture("small-2018b.xml").bytes;
        for (const char* name : {"in/a.xml", "in/deep/b.XML", "in/.hidden/c.xml", "in/run.files/d.xml"})
            folder.write(name, text);
        folder.write("in/broken.xml", text.substr(0, 900));
        folder.write("in/other.xml", "<other/>");
        fs::create_directory_symlink("..", folder / "in/deep/up");
        const auto state = [&folder] {
            const Index index = indexFolder(folder / "in");
            std::string ids = fmt::format("{} read, {} bad:", index.filesRead, index.errors.size());
            for (const IndexEntry& entry : index.scenarios)
                ids += ' ' + entry.profile.id;
            return ids;
        };
        COMPARE_TEXT(state(), "4 read, 1 bad: my_cut-in my_cut-in");
        COMPARE_TEXT(state(), "0 read, 1 bad: my_cut-in my_cut-in");

        const fs::file_time_type date = fs::last_write_time(folder / "in/a.xml");
        writeFile({folder / "in/a.xml", replaced(text, "my_cut-in", "my_cut-it")});
        fs::last_write_time(folder / "in/a.xml", date);
        fs::remove(folder / "in/broken.xml");
        COMPARE_TEXT(state(), "1 read, 0 bad: my_cut-it my_cut-in");
        const fs::path cache = *fs::directory_iterator(folder / "cache/egoscope/index");
        fs::resize_file(cache, fs::file_size(cache) - 7);
        COMPARE_TEXT(state(), "3 read, 0 bad: my_cut-it my_cut-in");
    }

    void itsOutputFeedsABatch()
    {
        const ScratchFolder folder;
        for (const QString demo : {"cut-in", "junction", "car-following"})
            QCOMPARE(Program(folder, "demo --no-window -o in " + demo).finish().code, 0);
        const Outcome outcome = Program(folder, "find in \"a sunny highway with a cut-in\"").finish();
        COMPARE_TEXT(outcome.out, "in/cut-in/scenario.xml\n");
        VERIFY_CONTAINS(outcome.err, "\nnot understood, and left out: sunny\n1 of 3 scenarios match\n");
        QCOMPARE(Program(folder, "find in sunny").finish().code, 2);

        const Outcome alike = Program(folder, "find in --like in/cut-in/scenario.xml --json").finish();
        QCOMPARE(alike.json()["results"][0]["path"], "in/car-following/scenario.xml");
        folder.write("found.json", alike.out);
        QCOMPARE(Program(folder, "batch found.json -o out --json").finish().json()["passed"], 2);
    }
};

QTEST_GUILESS_MAIN(FindTest)
#include "FindTest.moc"
