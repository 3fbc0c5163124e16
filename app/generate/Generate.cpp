#include "app/generate/Generate.h"

#include "app/Lineage.h"
#include "app/Parallel.h"
#include "app/compose/NewScenario.h"
#include "app/generate/Draw.h"
#include "app/generate/Sumo.h"
#include "model/io/Rounding.h"
#include "model/io/ScenarioWriter.h"

#include <fmt/format.h>

#include <atomic>

namespace egoscope {
namespace {

namespace fs = std::filesystem;
using namespace generate;

fs::path pathOf(const GenerateRequest& request, int index)
{
    const fs::path& output = request.output;
    std::error_code ignored;
    if (!output.has_filename() || fs::is_directory(output, ignored) || (request.count > 1 && !output.has_extension()))
        return output / fmt::format("scenario_{}.xml", request.seed + unsigned(index));
    if (request.count == 1)
        return output;
    return output.parent_path() /
           fmt::format("{}_{}{}", output.stem().string(), index + 1, output.extension().string());
}

Extract roadsOf(const OsmMap& map, const Wishes& wishes)
{
    constexpr double widest = 50'000;
    constexpr std::size_t mostWays = 50'000;
    Extract extract = extractOf(map, wishes.roads);
    const auto reaches = [&](const Bounds& bounds) { return std::max(bounds.size().x, bounds.size().y) > widest; };
    if (extract.ways.size() > mostWays || (reaches(map.area) && reaches(boundsOfRoads(map))))
        throw InputError({map.name, 0,
                          fmt::format("is beyond the limit of {} km a side or {} roads", widest / 1000, mostWays),
                          "choose a box in it"});
    if (!extract.ways.empty())
        return extract;
    std::vector<std::string_view> present;
    std::ranges::copy_if(roadClasses, std::back_inserter(present), [&map](const std::string_view& roadClass) {
        return !extractOf(map, {&roadClass, 1}).ways.empty();
    });
    throw InputError({map.name, 0, present.empty() ? "has no road in that box" : "has no road of those classes",
                      present.empty() ? "its roads are within " + GeoBox::of(boundsOfRoads(map), map.projection).text()
                                      : fmt::format("it offers {}", fmt::join(present, ", "))});
}

class Generator {
public:
    Generator(const OsmMap& map, const Wishes& wishes, const std::stop_token& stop)
        : m_map(map), m_wishes(wishes), m_stop(stop),
          m_network(roadsOf(map, wishes), wishes.drivesOnLeft.value_or(map.drivesOnLeft), stop),
          m_sites(sitesFor(m_network, wishes, map.name))
    {
    }

    void generate(GeneratedScenario& result) const
    {
        constexpr std::size_t mostDraws = 30;
        constexpr std::size_t patientDraws = 3;
        Dice dice(result.seed);
        Leeway leeway;
        while (result.redraws.size() < mostDraws) {
            const Site& site = drawSite(m_sites, dice);
            Scenario scenario = blank(result.seed);
            leeway.isPushy = result.redraws.size() >= patientDraws && dice.below(3) > 0;
            try {
                drawScenario(scenario, m_network, site, m_wishes, leeway, dice, m_stop);
            } catch (const Misdraw& misdraw) {
                result.redraws.emplace_back(misdraw.what());
                leeway.shortfalls += dynamic_cast<const Shortfall*>(&misdraw) != nullptr;
                continue;
            }
            writeFile({result.path, writeScenario(scenario)});
            describe(scenario, site, result);
            return;
        }
        const auto timesOf = [&result](const std::string& reason) {
            return std::ranges::count(result.redraws, reason);
        };
        const std::string& commonest = *std::ranges::max_element(result.redraws, {}, timesOf);
        result.failure = Diagnostic{m_map.name, 0,
                                    fmt::format("none of {} draws with seed {} worked, and in {} {}", mostDraws,
                                                result.seed, timesOf(commonest), commonest),
                                    "try a longer duration, a lower density or another place"}
                             .text();
    }

private:
    Scenario blank(unsigned seed) const
    {
        const std::string origin =
            fmt::format("generate --bbox {} {} --seed {}; traffic by SUMO; map data {}",
                        GeoBox::of(m_map.area, m_map.projection).text(), m_wishes.text(), seed, osmCredit);
        Scenario scenario = newScenario(m_map.name, origin, nineDigitsOf(m_map.fingerprint + origin));
        const GeoPoint centre = m_map.projection.toGeo(m_map.area.centre());
        scenario.location = {.latitude = rounded(centre.latitude), .longitude = rounded(centre.longitude)};
        return scenario;
    }

    void describe(const Scenario& scenario, const Site& site, GeneratedScenario& result) const
    {
        const PlanningProblem& problem = scenario.problems.front();
        result.id = scenario.id;
        for (const RoadKind kind : {site.surroundings, site.feature})
            if (kind != RoadKind::Any)
                result.kinds.push_back(roadKindNames.at(std::size_t(kind)));
        result.manoeuvre = manoeuvreNames.at(std::size_t(site.manoeuvre));
        result.drivesOnLeft = m_network.drivesOnLeft;
        result.vehicles = scenario.obstacles.size();
        result.laneKilometres = laneKilometresOf(scenario);
        result.goalDistance = distance(problem.initial.pose.position, centreOf(problem.goals.front().region.front()));
    }

    const OsmMap& m_map;
    const Wishes& m_wishes;
    std::stop_token m_stop;
    Network m_network;
    std::vector<Site> m_sites;
};

} // namespace

std::string GeneratedScenario::text() const
{
    return fmt::format("{}, {}{}; {} vehicles on {:.1f} km of lane; the goal is {:.0f} m away", fmt::join(kinds, " "),
                       manoeuvre, drivesOnLeft ? ", left-hand traffic" : "", vehicles, laneKilometres, goalDistance);
}

void refuseTakenOutputs(const GenerateRequest& request)
{
    for (int i = 0; i < request.count; ++i)
        refuseToReplaceOthers(pathOf(request, i), "generate");
}

void requireSumo()
{
    for (const char* program : {"netconvert", "sumo"})
        std::ignore = sumoProgram(program);
}

std::vector<GeneratedScenario> generateScenarios(const OsmMap& map, const GenerateRequest& request,
                                                 const Progress& progress)
{
    requireSumo();
    refuseTakenOutputs(request);
    std::vector<GeneratedScenario> results(request.count);
    for (int i = 0; i < request.count; ++i)
        results[i] = {pathOf(request, i), request.seed + unsigned(i)};
    const Generator generator(map, request.wishes, progress.stop);
    std::atomic<int> done = 0;
    inParallel(results.size(), request.jobs, [&](std::size_t i) {
        generator.generate(results[i]);
        progress.report(double(++done) / request.count);
    });
    if (std::ranges::count(results, "", &GeneratedScenario::failure) == 0)
        throw InputError({.problem = results.front().failure});
    return results;
}

} // namespace egoscope
