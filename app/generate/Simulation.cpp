#include "app/generate/Simulation.h"

#include "app/generate/NetworkPart.h"
#include "app/generate/Stretches.h"
#include "app/generate/Sumo.h"
#include "model/io/Rounding.h"
#include "model/io/XmlFile.h"

#include <fmt/format.h>

namespace egoscope::generate {
namespace {

/// Every id in these files is a number, or one that netconvert made from numbers.
FileContent routesOf(std::span<const Journey> journeys)
{
    std::string text = "<routes>\n";
    for (std::size_t i = 0; i < journeys.size(); ++i) {
        const Journey& journey = journeys[i];
        const traffic::Kind& kind = *journey.kind;
        std::vector<std::string_view> edges;
        std::ranges::transform(journey.trip.edges, std::back_inserter(edges),
                               [](const Edge* edge) { return std::string_view(edge->id); });
        text += fmt::format(
            R"(<vType id="{0}" length="{1}" width="{2}" maxSpeed="{3}" accel="{4}" decel="3" emergencyDecel="{5}" )"
            R"(minGap="{6}" speedFactor="{7}" speedDev="0" carFollowModel="IDM" lcMaxSpeedLatStanding="0" )"
            R"(lcMaxSpeedLatFactor="0.25" {8} jmIgnoreFoeSpeed="100" jmIgnoreFoeProb="{14:d}"/>)"
            R"(<vehicle id="{0}" type="{0}" depart="0" departLane="{9}" departPos="{10}" departSpeed="max" )"
            R"(arrivalPos="{11}" arrivalLane="{12}"><route edges="{13}"/></vehicle>)"
            "\n",
            i, kind.length, kind.width, kind.usualTopSpeed, 1.5 * kind.usualDriver.maxAcceleration, kind.maxBraking - 1,
            kind.usualDriver.standstillGap, journey.speedFactor,
            i == 0 ? R"(lcSpeedGain="0" lcKeepRight="0" lcCooperative="0")" : R"(lcKeepRight="0.3")", journey.firstLane,
            journey.trip.start, journey.trip.end, journey.lastLane ? std::to_string(*journey.lastLane) : "current",
            fmt::join(edges, " "), journey.isPushy);
    }
    return {"routes.xml", text + "</routes>\n"};
}

/// SUMO's drivers slow down for turns in junctions, but not for bends. So an edge is as slow as its tightest one.
FileContent bendSpeedsOf(const Stage& stage)
{
    std::string text = "<additional>\n";
    for (const auto& [edge, span] : stage) {
        const double speed = bendSpeedOf(edge->inner(), span);
        for (std::size_t lane = 0; lane < edge->lanes.size() && speed < edge->way->speedLimit; ++lane)
            text += fmt::format(R"(<variableSpeedSign id="{0}_{1}" lanes="{0}_{1}"><step time="0" speed="{2}"/>)"
                                "</variableSpeedSign>\n",
                                edge->id, lane, speed);
    }
    return {"bends.xml", text + "</additional>\n"};
}

/// SUMO's poses have kinks where its lanes do. Each is replaced by the mean of those around it.
std::vector<Pose> smoothed(const std::vector<Pose>& poses)
{
    constexpr std::size_t reach = 3;
    std::vector<Pose> result = poses;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const std::size_t around = std::min({reach, i, poses.size() - 1 - i});
        const double weight = 1 / double(2 * around + 1);
        for (std::size_t j = i - around; j <= i + around; ++j)
            result[i] = {result[i].position + weight * (poses[j].position - poses[i].position),
                         result[i].heading + weight * wrapAngle(poses[j].heading - poses[i].heading)};
    }
    return result;
}

/// Speeds and accelerations are those of the positions, so that the file agrees with itself.
Obstacle obstacleOf(const traffic::Kind& kind, const std::vector<Pose>& poses)
{
    Obstacle obstacle{
        .role = ObstacleRole::Dynamic, .type = std::string(kind.type), .body = {{Rectangle{kind.length, kind.width}}}};
    if (poses.size() < 2)
        return obstacle;
    const auto around = [last = poses.size() - 1](std::size_t i) {
        const std::size_t before = i > 0 ? i - 1 : 0;
        const std::size_t after = std::min(i + 1, last);
        return std::tuple(before, after, double(after - before) * stepSeconds);
    };
    std::vector<ObstacleState>& states = obstacle.states;
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const auto [before, after, seconds] = around(i);
        states.push_back({TimeStep(i), rounded(poses[i]),
                          rounded(distance(poses[before].position, poses[after].position) / seconds)});
    }
    for (std::size_t i = 0; i < states.size(); ++i) {
        const auto [before, after, seconds] = around(i);
        states[i].acceleration = rounded((*states[after].speed - *states[before].speed) / seconds);
    }
    return obstacle;
}

} // namespace

Simulated simulate(const Network& network, const Stage& stage, std::span<const Journey> journeys,
                   const LightOffsets& offsets, TimeStep steps, unsigned seed, const std::stop_token& stop)
{

    const FileContent roads = partOf(network, stage, offsets);
    const FileContent routes = routesOf(journeys);
    const FileContent bends = bendSpeedsOf(stage);
    const FileContent output = runSumo(
        "sumo", std::array{&roads, &routes, &bends},
        fmt::format("-n net.xml -r routes.xml -a bends.xml --end {:.1f} --step-length {} --seed {} "
                    "--fcd-output out.xml --fcd-output.attributes x,y,angle,lane --precision 4 --lanechange.duration 3 "
                    "--max-depart-delay 0 --eager-insert --collision.action none --time-to-teleport -1 --no-step-log "
                    "--xml-validation.net never --xml-validation.routes never",
                    (steps + 1) * stepSeconds, stepSeconds, seed % 1'000'000'000),
        stop);

    Simulated result;
    std::vector<std::vector<Pose>> centres(journeys.size());
    const XmlFile xml(output, "fcd-export", "SUMO's list of positions");
    for (std::size_t step = 0; const pugi::xml_node moment : xml.root().children("timestep")) {
        for (const pugi::xml_node vehicle : moment.children("vehicle")) {
            const std::size_t index = vehicle.attribute("id").as_uint();
            if (centres.at(index).size() != step)
                continue;
            // SUMO gives the middle of the front bumper, and degrees clockwise from north.
            const auto number = [vehicle](const char* name) {
                return parseNumber(vehicle.attribute(name).value()).value();
            };
            const double heading = (90 - number("angle")) * std::numbers::pi / 180;
            centres[index].push_back(
                {Point{number("x"), number("y")} - journeys[index].kind->length / 2 * direction(heading), heading});
            if (index == 0)
                result.egoLanes.emplace_back(vehicle.attribute("lane").value());
        }
        ++step;
    }
    for (std::size_t i = 0; i < journeys.size(); ++i)
        result.vehicles.push_back(obstacleOf(*journeys[i].kind, smoothed(smoothed(centres[i]))));
    return result;
}

} // namespace egoscope::generate
