#include "app/library/Lexicon.h"

#include "app/QtPaths.h"

#include <QRegularExpression>

#include <ranges>
#include <set>

namespace egoscope {
namespace {

using enum Trait;

constexpr double endless = std::numeric_limits<double>::infinity();

struct Amount {
    std::string_view phrases;
    Trait trait;
    Interval range{1, endless};
};

struct Feature {
    std::string_view phrases;
    std::optional<Trait> trait;
    std::string_view tags;
};

// clang-format off
constexpr std::array amounts{
    Amount{"vehicle|other vehicle|moving vehicle|dynamic vehicle|motor vehicle|traffic", Vehicles},
    Amount{"obstacle|object", Obstacles},
    Amount{"moving obstacle|dynamic obstacle|moving object|road user|traffic participant|participant|agent|actor", Moving},
    Amount{"static obstacle|stationary obstacle|fixed obstacle|static object", Static},
    Amount{"car|passenger car", Cars},
    Amount{"truck|lorry|lorries|heavy vehicle|heavy goods vehicle|hgv|semi|semi truck", Trucks},
    Amount{"bus|busses|coach", Buses},
    Amount{"motorcycle|motorbike|motorcyclist|moped", Motorcycles},
    Amount{"bicycle|bike|cyclist|bicyclist", Bicycles},
    Amount{"pedestrian|person|people|walker|people on foot", Pedestrians},
    Amount{"taxi|cab", Taxis},
    Amount{"priority vehicle|emergency vehicle|ambulance|police car", PriorityVehicles},
    Amount{"train|tram", Trains},
    Amount{"parked vehicle|parked car|parking car", ParkedVehicles},
    Amount{"construction zone|construction site|construction|road work|work zone", ConstructionZones},
    Amount{"lanelet", Lanelets},
    Amount{"planning problem|ego vehicles|egos", Problems},
    Amount{"cooperative", Problems, {2, endless}},
    Amount{"traffic sign|road sign|sign", Signs},
    Amount{"lane", Lanes},
    Amount{"speed|velocity|initial speed|initial velocity|starting speed|start speed", Speed, {-endless, endless}},
    Amount{"duration|length|horizon|time horizon|time limit|last|lasting", Duration, {-endless, endless}},
    Amount{"dense traffic|heavy traffic|busy|crowded|rush hour|dense", Vehicles, {20, endless}},
    Amount{"light traffic|sparse traffic|little traffic|quiet|sparse", Vehicles, {0, 5}},
    Amount{"empty|empty road|alone", Obstacles, {0, 0}},
    Amount{"fast|high speed|quickly", Speed, {20, endless}},
    Amount{"slow|slowly|low speed|crawl|crawling|walking pace", Speed, {-endless, 5}},
    Amount{"standstill|at rest|from rest|from a stop|standing still|standing|stationary|stopped", Speed, {-0.1, 0.1}},
    Amount{"short", Duration, {0, 5}},
    Amount{"long", Duration, {15, endless}}};

const std::array features{
    Feature{"intersection|junction|crossroad|crossing|t junction|four way intersection|four way junction", Junction, "intersection"},
    Feature{"roundabout|traffic circle|rotary", Roundabout, "roundabout"},
    Feature{"merge|merging|merging lane|lane merge|zipper merge", Merge, "merging_lanes"},
    Feature{"oncoming|oncoming traffic|oncoming vehicle|oncoming car|opposing traffic|two way|two way traffic", Oncoming, "oncoming_traffic"},
    Feature{"left turn|turn left|turns left|turning left|left hand turn|left", TurnLeft, "turn_left"},
    Feature{"right turn|turn right|turns right|turning right|right hand turn|right", TurnRight, "turn_right"},
    Feature{"go straight|goes straight|going straight|straight on|straight through|straight across", Straight},
    Feature{"lane change|change lane|changes lane|changing lane|lane changing", LaneChange, "lane_change"},
    Feature{"cut in|cuts in|cutting in|illegal cut in|vehicle cutting in|car cutting in|vehicle cuts in|car cuts in", CutIn, "illegal_cut_in illegal_cutin cut_in"},
    Feature{"lead vehicle|leading vehicle|lead car|leader|car ahead|vehicle ahead|car in front|vehicle in front|car following|preceding vehicle", LeadVehicle},
    Feature{"crossing pedestrian|pedestrian crossing|pedestrians crossing|pedestrian crosses|pedestrian walking across|jaywalker|jaywalking", CrossingPedestrian},
    Feature{"urban|city|cities|town|downtown|inner city", Urban, "urban"},
    Feature{"highway|motorway|freeway|autobahn|expressway", Highway, "highway interstate"},
    Feature{"rural|country road|countryside", Rural, "rural"},
    Feature{"traffic light|traffic signal|stop light|light|signal|signalised|signalized|red light", Light},
    Feature{"stop sign", StopSign},
    Feature{"yield|yield sign|give way|give way sign", YieldSign},
    Feature{"speed limit|speed limit sign", SpeedLimitSign, "speed_limit"},
    Feature{"priority road|priority road sign|priority sign|right of way|right of way sign", PrioritySign},
    Feature{"right before left|right before left sign", RightBeforeLeftSign},
    Feature{"no overtaking|no overtaking sign|overtaking ban|no passing", NoOvertakingSign},
    Feature{"goal position|position goal|goal region|goal area|goal location|destination", GoalPosition},
    Feature{"goal lanelet|lanelet goal|goal lane|lane goal", GoalLanelet},
    Feature{"goal speed|goal velocity|speed goal|velocity goal|final speed|end speed", GoalSpeed},
    Feature{"goal heading|goal orientation|orientation goal|heading goal", GoalHeading},
    Feature{"goal rectangle|goal rectangular|goal box|rectangle|rectangular|rectangular goal region", GoalRectangle},
    Feature{"goal circle|goal circular|circular goal|circle goal|round goal", GoalCircle},
    Feature{"goal polygon|polygon|polygonal", GoalPolygon},
    Feature{"time only|only time|goal only time|goal just time|time goal|survive|survival", GoalTimeOnly},
    Feature{"only car|cars only|car only|just car|nothing but car|only passenger car", OnlyCars},
    Feature{"set based|set based prediction|occupancy|occupancies", SetBased},
    Feature{"interstate", {}, "interstate"},
    Feature{"slip road|ramp|on ramp|off ramp|entry ramp|exit ramp", {}, "slip_road"},
    Feature{"traffic jam|jam|jammed|gridlock|congestion|congested|stop and go", {}, "traffic_jam"},
    Feature{"emergency braking|emergency breaking|emergency brake|hard braking", {}, "emergency_braking emergency_breaking"},
    Feature{"critical|dangerous|safety critical", {}, "critical"},
    Feature{"comfort|comfortable", {}, "comfort"},
    Feature{"evasive|evasion", {}, "evasive"},
    Feature{"lane following|lane keeping", {}, "lane_following"},
    Feature{"multi lane", {}, "multi_lane"},
    Feature{"parallel lane", {}, "parallel_lanes"},
    Feature{"race track|racing", {}, "race_track"},
    Feature{"simulated|simulation", {}, "simulated"}};

/// Each starts with its code.
constexpr std::array<std::string_view, 40> countries{
    "ARG|argentina|argentinian|argentine", "AUS|australia|australian", "AUT|austria|austrian", "BEL|belgium|belgian",
    "BRA|brazil|brazilian", "CAN|canada|canadian", "CHE|switzerland|swiss", "CHN|china|chinese",
    "CZE|czechia|czech|czech republic", "DEU|germany|german|deutschland", "DNK|denmark|danish", "ESP|spain|spanish",
    "FIN|finland|finnish", "FRA|france|french", "GBR|united kingdom|britain|great britain|british|uk|england",
    "GRC|greece|greek", "GRL|greenland", "HRV|croatia|croatian", "HUN|hungary|hungarian", "IND|india|indian",
    "IRL|ireland|irish", "ISR|israel|israeli", "ITA|italy|italian", "JPN|japan|japanese", "KOR|korea|south korea|korean",
    "LUX|luxembourg", "MEX|mexico|mexican", "NLD|netherlands|dutch|holland", "NOR|norway|norwegian", "POL|poland|polish",
    "PRI|puerto rico|puerto rican", "PRT|portugal|portuguese", "ROU|romania|romanian", "RUS|russia|russian",
    "SGP|singapore", "SWE|sweden|swedish", "TUR|turkey|turkish", "UKR|ukraine|ukrainian",
    "USA|united states|united states of america|america|american|us", "ZAM|zamunda|artificial|synthetic|fictional"};

/// Each starts with what ids call it.
constexpr std::array<std::string_view, 9> places{
    "Muc|munich|muenchen", "Sha|shanghai", "Lanker|lankershim", "Peach|peachtree", "Gar|garching",
    "Ffb|fuerstenfeldbruck", "US101|us 101", "Hanover|hannover", "Nuremberg|nuernberg"};
// clang-format on

std::string_view firstOf(std::string_view phrases)
{
    return phrases.substr(0, phrases.find('|'));
}

std::string_view restOf(std::string_view phrases)
{
    return phrases.substr(phrases.find('|') + 1);
}

} // namespace

Lexicon::Lexicon(std::span<const IndexEntry> scenarios)
{
    addKnown();
    std::set<std::string_view> ownPlaces;
    std::set<std::string_view> ownCountries;
    std::set<std::string_view> tagLists;
    for (const IndexEntry& entry : scenarios) {
        ownPlaces.insert(entry.profile.place());
        ownCountries.insert(entry.profile.country());
        tagLists.insert(entry.profile.tags);
    }
    for (const std::string_view code : ownCountries)
        add(code, {Test::Kind::Country, {}, std::string(code)});
    std::set<QString> tags;
    for (const std::string_view list : tagLists)
        std::ranges::copy(textOf(list).split(' ', Qt::SkipEmptyParts), std::inserter(tags, tags.end()));
    for (const QString& tag : tags)
        if (!tag.startsWith("no_") && !tag.endsWith("_lane")) // Those are a negation, and a number of lanes.
            add(tag.toStdString(), {Test::Kind::Feature, {}, tag.toStdString()});

    // `AachenBendplatz` is in Aachen too.
    static const QRegularExpression firstWord("^[A-Z][a-z]{4,}(?=[A-Z])");
    for (const std::string_view place : ownPlaces)
        for (const std::string& name : {std::string(place), firstWord.match(textOf(place)).captured().toStdString()})
            add(name, {Test::Kind::Place, {}, name});
}

void Lexicon::addKnown()
{
    for (const Amount& amount : amounts)
        add(amount.phrases, {Test::Kind::Amount, amount.trait, {}, amount.range});
    for (const Feature& feature : features)
        add(feature.phrases, {Test::Kind::Feature, feature.trait, std::string(feature.tags)});
    for (const std::string_view country : countries)
        add(restOf(country), {Test::Kind::Country, {}, std::string(firstOf(country))});
    for (const std::string_view place : places)
        add(restOf(place), {Test::Kind::Place, {}, std::string(firstOf(place))});
}

/// The first meaning of a phrase stays.
void Lexicon::add(std::string_view phrases, const Test& test)
{
    for (const auto phrase : std::views::split(phrases, '|'))
        if (const std::string key = folded({phrase.begin(), phrase.end()}); !key.empty())
            m_tests.emplace(key, test);
}

const Test* Lexicon::find(std::string_view phrase) const
{
    for (const std::string_view ending : {"", "s", "es"})
        if (phrase.ends_with(ending))
            if (const auto found = m_tests.find(phrase.substr(0, phrase.size() - ending.size()));
                found != m_tests.end())
                return &found->second;
    return nullptr;
}

std::string Lexicon::countryCode(std::string_view name) const
{
    if (const Test* test = find(folded(name)); test && test->kind == Test::Kind::Country)
        return test->text;
    return name.size() == 3 ? textOf(name).toUpper().toStdString() : "";
}

} // namespace egoscope
