#include "model/io/SolutionReader.h"

#include "model/io/Fingerprint.h"
#include "model/io/SolutionFields.h"
#include "model/io/XmlFile.h"

#include <fmt/core.h>

#include <unordered_set>

namespace egoscope {
namespace {

constexpr auto benchmarkIdExample = "write it like KS2:SM1:ZAM_Test-1_1_T-1:2020a";

Dynamics readDynamics(const XmlFile& xml, std::string_view text)
{
    const std::optional<VehicleModel> model = modelFromAbbreviation(text.substr(0, text.size() - 1));
    if (!model || text.back() < '1' || text.back() > '4')
        xml.fail(xml.root(), fmt::format("benchmark_id names the vehicle {}", inQuotes(text)),
                 "use PM, KS, ST, MB or KST and a type from 1 to 4, as in KS2");
    return {*model, VehicleType(text.back() - '0')};
}

std::vector<pugi::xml_node> elementsOf(pugi::xml_node parent)
{
    std::vector<pugi::xml_node> elements;
    for (const pugi::xml_node node : parent.children())
        if (node.type() == pugi::node_element)
            elements.push_back(node);
    return elements;
}

/// Fills `fields` from one state or input, and returns its step.
TimeStep readItem(const XmlFile& xml, pugi::xml_node item, VehicleModel model, const std::vector<Field>& fields)
{
    for (const Field& field : fields) {
        const pugi::xml_node element = item.child(field.name);
        if (!element)
            xml.fail(item,
                     fmt::format("<{}> has no <{}>, which the {} model in benchmark_id needs", item.name(), field.name,
                                 abbreviation(model)),
                     "add it or name the right model");
        *field.value = xml.number(element);
    }
    return xml.step(xml.child(item, "time"));
}

Trajectory readTrajectory(const XmlFile& xml, pugi::xml_node list, Dynamics dynamics, const std::string& costFunction)
{
    const VehicleModel model = dynamics.model();
    const std::string_view name = list.name();
    const bool holdsInputs = name == "inputVector" || name == "pmInputVector";
    if (!holdsInputs && !name.ends_with("Trajectory"))
        xml.fail(list, fmt::format("<{}> is not a trajectory", name),
                 fmt::format("use <{}> or <{}>", stateElements(model).list, inputElements(model).list));
    if (holdsInputs && !dynamics.canSimulate())
        xml.fail(
            list,
            fmt::format("inputs cannot be simulated for the truck in the {} model, as its masses are not published",
                        abbreviation(model)),
            "use KS4 or KST4");

    Trajectory trajectory{xml.id(list, "planningProblem"), dynamics, costFunction};
    VehicleInput input;
    VehicleState state;
    Point velocity;
    const std::vector<Field> fields = holdsInputs ? fieldsOf(model, input) : fieldsOf(model, state, velocity);
    for (const pugi::xml_node item : elementsOf(list)) {
        input.step = state.step = readItem(xml, item, model, fields);
        if (dynamics.isPointMass())
            state.setVelocity(velocity);
        if (holdsInputs)
            trajectory.inputs.push_back(input);
        else
            trajectory.states.push_back(state);
    }
    if (trajectory.states.empty() && trajectory.inputs.empty())
        xml.fail(list, fmt::format("<{}> is empty", name), "write at least one step");
    std::ranges::stable_sort(trajectory.states, {}, &VehicleState::step);
    std::ranges::stable_sort(trajectory.inputs, {}, &VehicleInput::step);
    return trajectory;
}

} // namespace

Solution readSolution(const FileContent& file)
{
    const XmlFile xml(file, FileKind::Solution);
    Solution solution{.date = xml.root().attribute("date").value(),
                      .benchmarkId = xml.root().attribute("benchmark_id").value(),
                      .fingerprint = fingerprintOf(file.bytes)};
    const std::vector<std::string> parts = splitBenchmarkId(solution.benchmarkId, ':');
    if (parts.size() != 4)
        xml.fail(xml.root(),
                 fmt::format("benchmark_id is {}",
                             solution.benchmarkId.empty() ? "missing" : inQuotes(solution.benchmarkId)),
                 benchmarkIdExample);
    solution.scenarioId = parts[2];
    solution.scenarioVersion = parts[3];

    const std::vector<std::string> vehicles = splitBenchmarkId(parts[0], ',');
    const std::vector<std::string> costs = splitBenchmarkId(parts[1], ',');
    const std::vector<pugi::xml_node> lists = elementsOf(xml.root());
    if (lists.empty())
        xml.fail(xml.root(), "the solution has no trajectory", "write one for each planning problem");

    std::unordered_set<Id> solved;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        if (i >= vehicles.size() || i >= costs.size())
            xml.fail(lists[i], fmt::format("benchmark_id has no vehicle or no cost function for trajectory {}", i + 1),
                     "list one of each for every trajectory, as in [KS2,KS2]:[SM1,SM1]");
        solution.trajectories.push_back(readTrajectory(xml, lists[i], readDynamics(xml, vehicles[i]), costs[i]));
        if (const Id problem = solution.trajectories.back().problemId; !solved.insert(problem).second)
            xml.fail(lists[i], fmt::format("planning problem {} has a second trajectory", problem), "keep one");
    }
    return solution;
}

} // namespace egoscope
