#include "model/io/SolutionWriter.h"

#include "model/io/SolutionFields.h"
#include "model/scene/Scenario.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

namespace egoscope {
namespace {

std::string benchmarkIdOf(const Solution& solution)
{
    std::vector<std::string> vehicles;
    std::vector<std::string> costs;
    for (const Trajectory& trajectory : solution.trajectories) {
        vehicles.push_back(
            fmt::format("{}{}", abbreviation(trajectory.dynamics.model()), int(trajectory.dynamics.type())));
        costs.push_back(trajectory.costFunction);
    }
    const auto list = [](const std::vector<std::string>& items) {
        return items.size() == 1 ? items.front() : fmt::format("[{}]", fmt::join(items, ","));
    };
    // commonroad-io refuses a solution that names any other version.
    const std::string_view version = solution.scenarioVersion == "2018b" ? "2018b" : "2020a";
    return fmt::format("{}:{}:{}:{}", list(vehicles), list(costs), canonicalScenarioId(solution.scenarioId), version);
}

void appendItem(pugi::xml_node item, const std::vector<Field>& fields, TimeStep step)
{
    for (const Field& field : fields)
        item.append_child(field.name).text() = fmt::to_string(*field.value).c_str();
    item.append_child("time").text() = step;
}

void appendTrajectory(pugi::xml_node root, const Trajectory& trajectory)
{
    const VehicleModel model = trajectory.dynamics.model();
    const ElementNames names = trajectory.inputs.empty() ? stateElements(model) : inputElements(model);
    pugi::xml_node list = root.append_child(names.list.c_str());
    list.append_attribute("planningProblem") = trajectory.problemId;
    for (VehicleState state : trajectory.states) {
        Point velocity = state.velocity();
        appendItem(list.append_child(names.item.c_str()), fieldsOf(model, state, velocity), state.step);
    }
    for (VehicleInput input : trajectory.inputs)
        appendItem(list.append_child(names.item.c_str()), fieldsOf(model, input), input.step);
}

} // namespace

std::string writeSolution(const Solution& solution)
{
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("CommonRoadSolution");
    root.append_attribute("benchmark_id") = benchmarkIdOf(solution).c_str();
    if (!solution.date.empty())
        root.append_attribute("date") = solution.date.c_str();
    for (const Trajectory& trajectory : solution.trajectories)
        appendTrajectory(root, trajectory);

    std::ostringstream text;
    document.save(text, "  ");
    return std::move(text).str();
}

} // namespace egoscope
