// Prints what egoscope reads in a trace, a line for each part, for tests/peers/traces_agree.py.

#include "model/io/TraceReader.h"

#include <fmt/core.h>

using namespace egoscope;

namespace {

std::string textOf(std::optional<double> number)
{
    return number ? fmt::format("{:.6f}", *number) : "-";
}

void print(const TraceStates& states)
{
    for (const auto& [time, pose, speed] : states)
        fmt::print("{:.6f} {:.6f} {:.6f} {:.6f} {}\n", time, pose.position.x, pose.position.y, pose.heading,
                   textOf(speed));
}

void print(const Track& track)
{
    fmt::print("track {}\n", track.name.value_or("-"));
    if (const auto& vehicle = track.vehicle)
        fmt::print("vehicle {:.6f} {:.6f} {} {}\n", vehicle->length, vehicle->width, textOf(vehicle->rearAxleToCentre),
                   vehicle->type);
    print(track.driven);
    for (const TracePlan& plan : track.plans) {
        fmt::print("plan\n");
        print(plan.states);
        for (const Candidate& candidate : plan.candidates) {
            fmt::print("candidate {} {} '{}'\n", textOf(candidate.cost), candidate.feasible, candidate.reason);
            print(candidate.states);
        }
    }
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2)
        return 2;
    const Trace trace = readTrace(readFile(argv[1]));
    fmt::print("{} {} {} {}\n", trace.scenarioId, trace.producer.name, trace.producer.version,
               trace.frame == TraceFrame::Centre ? "center" : "ref");
    for (const Track& track : trace.tracks)
        print(track);
}
