// usage: sketch-dump FOLDER COUNT SEED. Writes that many drawn scenarios as the window saves them: random roads, and on
// every other one random traffic that has been carried over from the road that it started as.
#include "app/ErrorOf.h"
#include "app/edit/OperationText.h"
#include "app/sketch/Carrying.h"
#include "app/sketch/SketchFile.h"
#include "tests/support/RandomSketches.h"

#include <iostream>

using namespace egoscope;

namespace {

std::vector<Operation> trafficOn(const SketchedRoad& road, test::Random& random)
{
    const std::vector<std::string_view>& types = syntaxOf(Verb::Add).choices;
    std::vector<Operation> operations;
    for (int i = 0; i < 4; ++i) {
        const Alignment& middle = road.roads[i % road.roads.size()].middle;
        const Point place =
            middle.poseAt({random.between(0, middle.length()), random.within(road.sketch.halfWidth())}).position;
        std::vector<Operation> tried = operations;
        tried.push_back({.verb = Verb::Add,
                         .choice = std::string(types[std::size_t(random.between(0, double(types.size())))]),
                         .x = std::round(place.x),
                         .y = std::round(place.y)});
        errorOf([&] { operations = Editor(road.scenario).apply(tried).operations; });
    }
    return operations;
}

void dump(const std::filesystem::path& folder, int count, test::Random random)
{
    for (int written = 0; written < count;) {
        const Sketch sketch = test::randomSketch(random);
        if (!errorOf([&] { std::ignore = SketchedRoad(sketch); }).empty())
            continue;
        const bool hasTraffic = ++written % 2 == 0;
        const SketchedRoad start({roadsOf(sketch.roads.size() > 1 ? RoadShape::Crossing : RoadShape::Straight, 50)});
        Edited edited =
            carryOver(hasTraffic ? trafficOn(start, random) : std::vector<Operation>(), start, SketchedRoad(sketch));
        writeFile({folder / ((hasTraffic ? "traffic_" : "empty_") + std::to_string(written) + ".xml"),
                   writeDrawn(edited.scenario, {sketch, edited.operations})});
    }
}

} // namespace

int main(int argc, char** argv)
{
    const std::vector<std::string> arguments(argv, argv + argc);
    const std::string error =
        errorOf([&] { dump(arguments.at(1), std::stoi(arguments.at(2)), test::Random(std::stoi(arguments.at(3)))); });
    std::cerr << error;
    return error.empty() ? 0 : 2;
}
