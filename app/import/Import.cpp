#include "app/import/Import.h"

#include "app/EntityNames.h"
#include "app/Lineage.h"
#include "app/compose/NewScenario.h"
#include "app/import/OpenDriveReader.h"
#include "app/import/Problem.h"
#include "app/import/Script.h"
#include "checker/lint/Lint.h"
#include "model/io/Rounding.h"
#include "model/io/ScenarioWriter.h"

#include <QString>

#include <fmt/format.h>

#include <fstream>
#include <set>

namespace egoscope {
namespace {

using namespace openx;

/// The root's name, if it is one of ours. UTF-16 text is found too.
std::string_view formatOf(std::string head)
{
    std::erase(head, '\0');
    const std::size_t scenario = head.find("<OpenSCENARIO");
    const std::size_t road = head.find("<OpenDRIVE");
    return scenario < road ? "OpenSCENARIO" : road < scenario ? "OpenDRIVE" : "";
}

constexpr std::size_t headBytes = 65536;

/// esmini's name for what it does.
std::string kindOf(const Element& controller)
{
    for (const Element& property : controller.find("Properties").all("Property"))
        if (property.text("name", "") == "esminiController")
            return property.text("value");
    return controller.text("name", "");
}

/// An obstacle is there from step 0 without a break, so it waits beside the map while its entity is absent.
Obstacle obstacleOf(const Entity& entity, Point waitingPlace)
{
    const ObstacleState& first = entity.states.front();
    Obstacle obstacle{.role = ObstacleRole::Dynamic,
                      .type = entity.type,
                      .body = {{Rectangle{rounded(entity.box.length), rounded(entity.box.width)}}}};
    for (const ObstacleState& state : entity.states) {
        while (TimeStep(obstacle.states.size()) < state.step)
            obstacle.states.push_back({TimeStep(obstacle.states.size()), {rounded(waitingPlace), 0}, 0, 0});
        obstacle.states.push_back(state);
    }
    if (obstacle.states.size() == 1)
        obstacle.states.push_back({1, {rounded(waitingPlace), first.pose.heading}, 0, 0});
    return obstacle;
}

class Importer {
public:
    explicit Importer(const ImportRequest& request)
        : m_request(request),
          m_result{newScenario(request.file.stem().string(), "import of " + request.file.filename().string())},
          m_scenario(m_result.scenario), m_builder(m_scenario), m_entities(m_script.world.entities)
    {
    }

    ImportResult run() &&
    {
        if (!Interval{1, longestImport}.contains(m_request.longestDuration))
            throw InputError({.problem = fmt::format("the duration is {:g} s", m_request.longestDuration),
                              .remedy = fmt::format("give one from 1 to {:g} s", longestImport)});
        FileContent file = readFile(m_request.file);
        const Point goal = m_request.goalPoint.value_or(Point());
        m_scenario.id = newScenario(m_request.file.stem().string(), {},
                                    nineDigitsOf(fmt::format("{} {} {} {} {} {} {}", file.bytes, m_request.ego, goal.x,
                                                             goal.y, m_request.goalLanelet.value_or(0),
                                                             m_request.longestDuration, m_request.usesDrawtonomyClock)))
                            .id;
        if (formatOf(file.bytes.substr(0, headBytes)) == "OpenDRIVE")
            importRoad(std::move(file));
        else
            importStory(m_script.sources.open(std::move(file), "OpenSCENARIO", "an OpenSCENARIO or OpenDRIVE file"));

        for (const LintIssue& issue : lint(m_scenario)) {
            if (issue.severity == Severity::Error)
                throw InputError({m_request.file, 0, "no planner could pass: " + issue.text, "choose another ego"});
            m_script.notices.push_back(issue.text);
        }
        for (const std::string& notice : m_script.notices)
            if (std::ranges::count(m_result.notices, notice) == 0)
                m_result.notices.push_back(notice);
        return std::move(m_result);
    }

private:
    void refuseUnmodelled()
    {
        m_result.leftOut = m_script.sources.leftOut();
        if (!m_result.leftOut.empty() && !m_request.skipsUnmodelled)
            throw UnmodelledError(m_result.leftOut);
    }

    void buildRoad(bool reverses)
    {
        addLanelets(m_builder, m_script.world.network, m_script.signalStates.cycles(), reverses, m_script.notices);
        if (std::ranges::none_of(m_scenario.lanelets, isForDriving))
            throw InputError({m_request.file, 0, "the road has no driving lane", "give a lane the type driving"});
        for (Obstacle object : m_script.world.network.objects) {
            object.id = m_builder.newId();
            m_scenario.obstacles.push_back(std::move(object));
        }
    }

    void importRoad(FileContent file)
    {
        if (!m_request.ego.empty())
            throw InputError({file.path, 0, "a road has no entities", "leave out --ego"});
        m_script.world.network = readOpenDrive(m_script.sources, std::move(file), m_script.notices);
        refuseUnmodelled();
        buildRoad(false);
        const std::optional<InitialState> start = startOnRoad(m_scenario);
        if (!start)
            throw InputError({m_request.file, 0, "no driving lane has room for a car", "check the lanes' widths"});
        m_scenario.problems.push_back({m_builder.newId(), *start});
        addGoal(m_scenario, m_request, std::array{ObstacleState{0, start->pose}}, std::nullopt);
    }

    void readNetwork(const Element& element)
    {
        const Element logic = element.find("LogicFile");
        if (logic.text("filepath", "").empty())
            element.fail("the scenario has no OpenDRIVE road, and CommonRoad needs one", "name one in <LogicFile>");
        std::filesystem::path path = logic.path("filepath");
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(path, ignored))
            path = m_request.file.parent_path() / path.filename();
        if (!std::filesystem::is_regular_file(path, ignored))
            logic.fail("the road " + inQuotes(logic.text("filepath")) + " is not there",
                       "correct the path, or put the file beside this one");
        m_script.world.network = readOpenDrive(m_script.sources, readFile(path), m_script.notices);
        m_script.signalStates.read(element.find("TrafficSignals"), m_script.world.network);
    }

    void importStory(const Element& file)
    {
        if (!file.find("Storyboard"))
            file.fail("this is a catalog or a set of parameters, with no <Storyboard>",
                      "import the scenario that uses it");
        const Element root = file.scoped();
        if (root.find("FileHeader").number("revMajor", 1) != 1)
            root.find("FileHeader").fail("this is not OpenSCENARIO 1.x", "convert it");
        m_script.version = int(root.find("FileHeader").number("revMinor", 0));
        m_script.world.parameters = root.declared();
        for (const Element& declared : root.find("VariableDeclarations").all("VariableDeclaration")) {
            declared.ignore({"variableType"});
            m_script.world.variables[declared.text("name")] = declared.text("value");
        }
        readNetwork(root.child("RoadNetwork"));
        readEntities(root, m_script);
        const auto play = readStoryboard(root.child("Storyboard"), m_script);

        Entity* ego = nullptr;
        try {
            if (!play(
                    {m_request.usesDrawtonomyClock ? 2 : 10, m_request.usesDrawtonomyClock, m_request.longestDuration}))
                m_script.notices.push_back(fmt::format("the storyboard has not stopped after {:g} s, and is cut there",
                                                       m_request.longestDuration));
            buildRoad(keepsToOtherSide());
            ego = &chooseEgo();
        } catch (const InputError&) { // What is not modelled may be the cause.
            if (!m_request.skipsUnmodelled)
                refuseUnmodelled();
            throw;
        }
        for (const Entity& entity : m_entities)
            judgeControllers(entity, &entity == ego);
        refuseUnmodelled();
        addTraffic(*ego);
    }

    /// Older files make left-hand traffic by turning every vehicle round.
    bool keepsToOtherSide()
    {
        std::set<bool> ways;
        for (const Entity& entity : m_entities)
            if (entity.kind == "vehicle" && !entity.tower && entity.start.lane && entity.start.lane->isForDriving())
                ways.insert(entity.start.forward == entity.start.lane->runsForward);
        if (ways != std::set{false})
            return false;
        m_script.notices.emplace_back("every vehicle starts against its lane, so all lanes are turned round");
        return true;
    }

    [[nodiscard]] static bool isTowedBy(const Entity& entity, const Entity& tower)
    {
        const Entity* ahead = &entity;
        while (ahead && ahead != &tower)
            ahead = ahead->tower;
        return ahead != nullptr;
    }

    /// Empty when it can be the ego.
    [[nodiscard]] std::string objectionTo(const Entity& entity, const LaneletGraph& graph) const
    {
        if (entity.kind != "vehicle" || entity.tower)
            return "is no vehicle that drives by itself";
        if (entity.states.empty() || entity.states.front().step > 0)
            return "is not there at the start";
        const std::optional<Pose> start = startFor(entity.states.front(), graph);
        if (!start)
            return "does not start in a driving lane that runs its way";
        for (const Entity& other : m_entities)
            if (!other.states.empty() && other.states.front().step == 0 && !isTowedBy(other, entity) &&
                !startsClearOf(*start, placed(Rectangle{other.box.length, other.box.width}, other.states.front().pose)))
                return "starts in contact with " + inQuotes(other.name);
        return {};
    }

    Entity& chooseEgo()
    {
        const LaneletGraph graph(m_scenario);
        std::vector<std::string_view> names;
        std::vector<std::string_view> able;
        std::string wanted = m_request.ego;
        for (const Entity& entity : m_entities) {
            m_result.entities.push_back({entity.name, 0, objectionTo(entity, graph).empty()});
            names.push_back(entity.name);
            if (m_result.entities.back().canBeEgo)
                able.push_back(entity.name);
            if (const QString name = QString::fromStdString(entity.name).toLower();
                wanted.empty() && (name == "ego" || name == "hero"))
                wanted = entity.name;
        }
        if (names.empty())
            throw InputError({m_request.file, 0, "the scenario has no entity", "add one, or import its road alone"});
        if (wanted.empty())
            wanted = able.empty() ? names.front() : able.front();
        Entity& ego = m_entities[indexOfName("entity", wanted, names)];
        if (const std::string objection = objectionTo(ego, graph); !objection.empty())
            ego.element.fail(fmt::format("{} cannot be the ego, as it {}", inQuotes(ego.name), objection),
                             able.empty() ? "no other entity can either"
                                          : fmt::format("choose one of {} with --ego", fmt::join(able, ", ")));
        m_start = *startFor(ego.states.front(), graph);
        m_result.ego = ego.name;
        return ego;
    }

    /// One that only passes on a person's or a program's commands is what a planning problem stands for.
    void judgeControllers(const Entity& entity, bool isEgo)
    {
        for (const Element& controller : entity.controllers) {
            const std::string kind = kindOf(controller);
            const std::string what = fmt::format("the controller {} of {}", inQuotes(kind), inQuotes(entity.name));
            if (kind == "SumoController" && entity.activations.empty())
                entity.element.leaveOut(what + " is not modelled");
            if (entity.activations.empty() || kind == "DefaultController")
                continue;
            if (isEgo &&
                (kind == "InteractiveController" || kind == "ExternalController" || kind == "UDPDriverController"))
                m_script.notices.push_back(
                    entity.activations.front()
                        .locate(what + " hands it to an outside driver, which is now the planner",
                                "the others react to the ego as the file's actions drive it")
                        .text());
            else
                entity.activations.front().leaveOut(what + " is not modelled");
        }
    }

    void noticeMotion(const Entity& entity, bool isEgo)
    {
        const auto notice = [&](std::optional<double> time, std::string_view what) {
            if (time)
                m_script.notices.push_back(fmt::format("at {:.1f} s {} {}", *time, inQuotes(entity.name), what));
        };
        notice(entity.firstFreeTurn, "meets a fork that no route decides, and takes the straightest way");
        notice(entity.firstJump, isEgo ? "jumps to another place, so its goal lies before" : "jumps to another place");
        if (!isEgo)
            notice(entity.firstRoadEnd, "reaches the end of its road, and stops there");
        if (entity.states.empty())
            m_script.notices.push_back(inQuotes(entity.name) + " is never placed, and is left out");
        else if (TimeStep(entity.states.size()) <= entity.states.back().step)
            m_script.notices.push_back(inQuotes(entity.name) + " waits beside the map while it is not in the scene");
    }

    void addProblem(const Entity& ego, TimeStep lastStep)
    {
        const double until =
            std::min(ego.firstJump.value_or(longestImport + 1), ego.firstRoadEnd.value_or(longestImport + 1));
        std::size_t count = 1;
        while (count < ego.states.size() && ego.states[count].step == TimeStep(count) &&
               double(count) * stepSeconds < until - 1e-6)
            ++count;
        const std::span script = std::span(ego.states).first(count);
        for (const ObstacleState& state : script)
            m_result.egoPath.push_back(state.pose.position);

        // A story that sets the speed in its first instant means it as the speed at the start.
        const double early = *script[std::min<std::size_t>(1, count - 1)].speed;
        const double speed = std::abs(early - *script[0].speed) > 2 ? early : *script[0].speed;
        if (const double moved = distance(m_start.position, script[0].pose.position); moved > 0.01)
            m_script.notices.push_back(fmt::format("the ego starts {:.1f} m further ahead, to be on the road", moved));
        m_scenario.problems.push_back({m_builder.newId(), {0, m_start, speed}});
        addGoal(m_scenario, m_request, script, lastStep);
    }

    void addTraffic(const Entity& ego)
    {
        const auto lastStep = TimeStep(m_script.world.time / stepSeconds + 1e-6);
        if (lastStep < 1)
            throw InputError(
                {m_request.file, 0, "the storyboard stops as soon as it starts", "check its <StopTrigger>"});
        constexpr double spacing = 30;
        Point waitingPlace = m_scenario.bounds().low - Point{0, spacing};
        for (std::size_t i = 0; i < m_entities.size(); ++i) {
            const Entity& entity = m_entities[i];
            if (&entity != &ego && isTowedBy(entity, ego)) {
                m_script.notices.push_back(
                    entity.element.locate("the ego's trailer is left out, since the planner chooses its own vehicle")
                        .text());
                continue;
            }
            noticeMotion(entity, &entity == &ego);
            if (&entity == &ego || entity.states.empty())
                continue;
            waitingPlace.x += spacing;
            Obstacle& obstacle = m_scenario.obstacles.emplace_back(obstacleOf(entity, waitingPlace));
            obstacle.id = m_result.entities[i].id = m_builder.newId();
            if (entity.kind == "miscellaneous" && obstacle.states.back().step == lastStep &&
                std::ranges::all_of(obstacle.states, [&](const ObstacleState& state) {
                    return state.pose == obstacle.states[0].pose;
                })) {
                obstacle.role = ObstacleRole::Static;
                obstacle.states.resize(1);
            }
        }
        addProblem(ego, lastStep);

        std::vector<EntityName> names;
        for (std::size_t i = 0; i < m_entities.size(); ++i) {
            ImportedEntity& entity = m_result.entities[i];
            entity.id = entity.name == ego.name ? m_scenario.problems.front().id : entity.id;
            if (entity.id != 0)
                names.push_back({entity.name, entity.id, m_entities[i].box.centre.x});
        }
        appendEntityNames(m_scenario, names);
    }

    const ImportRequest& m_request;
    Script m_script;
    ImportResult m_result;
    Scenario& m_scenario;
    RoadBuilder m_builder;
    std::deque<Entity>& m_entities;
    Pose m_start;
};

Diagnostic summaryOf(const std::vector<Diagnostic>& things)
{
    Diagnostic first = things.front();
    if (things.size() > 1)
        first.problem += fmt::format(" (and {} more)", things.size() - 1);
    first.remedy = "add --skip-unmodelled to import without";
    return first;
}

} // namespace

UnmodelledError::UnmodelledError(std::vector<Diagnostic> things)
    : InputError(summaryOf(things)), m_things(std::move(things))
{
}

bool isImportable(const std::filesystem::path& file)
{
    std::string head(headBytes, '\0');
    if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored))
        std::ifstream(file, std::ios::binary).read(head.data(), headBytes);
    return !formatOf(std::move(head)).empty();
}

ImportResult importScenario(const ImportRequest& request)
{
    return Importer(request).run();
}

ImportResult importToFile(const ImportRequest& request, const std::filesystem::path& output, const Progress& progress)
{
    refuseToReplaceOthers(output, "import");
    ImportResult result = importScenario(request);
    progress.report(1);
    writeFile({output, writeScenario(result.scenario)});
    return result;
}

} // namespace egoscope
