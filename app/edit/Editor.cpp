#include "app/edit/Editor.h"

#include "app/edit/Additions.h"
#include "app/edit/Defaults.h"
#include "app/edit/Manoeuvres.h"
#include "app/edit/OperationText.h"
#include "app/edit/ProblemEdits.h"
#include "app/edit/Verification.h"
#include "checker/checks/Outcome.h"

#include <fmt/format.h>

#include <map>

namespace egoscope {
namespace {

using namespace edit;

/// Operations one after another. One that fails leaves the scenario as it was.
class Editing {
public:
    explicit Editing(const Editor& editor) : m_edited{editor.scenario()}, m_setting{editor, m_edited.scenario} {}

    void apply(Operation operation)
    {
        if (const std::string fault = faultOf(operation); !fault.empty())
            throw Objection(fault);
        operation.subject = subjectOf(m_setting, operation);
        m_yielded.clear();
        if (operation.subject == "all")
            applyToAll(operation);
        else
            operation = applyFirstThatWorks(operation);
        m_edited.operations.push_back(operation);
        if (operation.verb == Verb::Add)
            m_edited.added.push_back(m_edited.scenario.obstacles.back().id);
        if (!m_yielded.empty() && operation.subject != "all")
            m_edited.notices.push_back(
                fmt::format("{}: {} made room", describe(operation), fmt::join(m_yielded, ", ")));
    }

    [[nodiscard]] Id lastAdded() const { return m_edited.added.back(); }

    Edited take() && { return std::move(m_edited); }

private:
    /// Those in front go first, so that the others see where they will be.
    void applyToAll(Operation operation)
    {
        std::vector<std::pair<double, Id>> subjects;
        for (const Obstacle& obstacle : m_edited.scenario.obstacles) {
            const bool drives = traffic::canBeDriven(obstacle) && !traffic::kindOf(obstacle.type).isOnFoot();
            const Pose pose = drives ? obstacle.states.front().pose : Pose{};
            if (operation.verb == Verb::Remove ? obstacle.role == ObstacleRole::Dynamic : drives)
                subjects.emplace_back(-dot(pose.position - m_centre, direction(pose.heading)), obstacle.id);
        }
        if (subjects.empty())
            throw Objection("there is no one to apply it to", "add a vehicle first");
        std::ranges::sort(subjects);
        std::vector<std::string> reasons;
        for (const auto& [order, id] : subjects) {
            operation.subject = std::to_string(id);
            try {
                carryOut(operation);
            } catch (const Objection& objection) {
                reasons.push_back(fmt::format("{} was left out: {}", id, objection.what()));
            }
        }
        if (reasons.size() == subjects.size())
            throw Objection(reasons.front());
        m_edited.notices.insert(m_edited.notices.end(), reasons.begin(), reasons.end());
    }

    Operation applyFirstThatWorks(const Operation& operation)
    {
        std::optional<Objection> first;
        for (const Operation& completion : completionsOf(m_setting, operation)) {
            try {
                carryOut(completion);
                return completion;
            } catch (const Objection& objection) {
                first = first.value_or(objection);
            }
        }
        throw Objection(first->what());
    }

    void carryOut(const Operation& operation)
    {
        Scenario& scenario = m_edited.scenario;
        if (operation.verb == Verb::Remove) {
            scenario.obstacles.erase(scenario.obstacles.begin() + std::ptrdiff_t(m_setting.indexOf(operation)));
        } else if (operation.verb == Verb::Goal || operation.verb == Verb::Ego) {
            Scenario changed = scenario;
            const PlanningProblem problem = changedProblem(m_setting, operation);
            *std::ranges::find(changed.problems, problem.id, &PlanningProblem::id) = problem;
            verifyProblems(scenario, changed);
            scenario.problems = std::move(changed.problems);
        } else {
            changeTraffic(operation);
        }
    }

    void changeTraffic(const Operation& operation)
    {
        Draft draft(m_setting);
        (operation.verb == Verb::Add ? addRoadUser : changeMotion)(draft, operation);
        draft.traffic.makeRoom({draft.start, lastPossibleStep});
        verifyTraffic(draft);
        for (std::size_t i = 0; i < m_edited.scenario.obstacles.size(); ++i)
            if (i != draft.subject && draft.traffic.changedFrom(i))
                m_yielded.push_back(describe(m_edited.scenario.obstacles[i]));
        m_edited.scenario.obstacles = std::move(draft.traffic).takeObstacles();
    }

    Edited m_edited;
    Setting m_setting;
    Point m_centre = m_edited.scenario.bounds().centre();
    std::vector<std::string> m_yielded;
};

} // namespace

Editor::Editor(const Scenario& scenario) : m_scenario(scenario), m_lanes(scenario), m_road(scenario) {}

Edited Editor::apply(std::span<const Operation> operations) const
{
    Editing editing(*this);
    for (const Operation& operation : operations) {
        try {
            editing.apply(operation);
        } catch (const Objection& objection) {
            throw Refusal({describe(operation), 0, objection.what()});
        }
    }
    return std::move(editing).take();
}

Edited Editor::repeat(const Edited& earlier, const std::function<void(Operation&)>& adapt) const
{
    Editing editing(*this);
    std::vector<std::string> losses;
    std::map<std::string, std::string> ids; // Of those added earlier: what they are now, or empty.
    auto added = earlier.added.begin();
    for (const Operation& original : earlier.operations) {
        std::string* id = original.verb == Verb::Add ? &(ids[std::to_string(*added++)] = {}) : nullptr;
        try {
            Operation operation = original;
            if (ids.contains(original.subject))
                operation.subject = ids[original.subject];
            if (operation.subject.empty() && !original.subject.empty())
                throw Objection(original.subject + " is gone");
            adapt(operation);
            editing.apply(operation);
            if (id)
                *id = std::to_string(editing.lastAdded());
        } catch (const std::runtime_error& reason) {
            const std::string_view line = reason.what(); // Its remedy is for an edit that is being made.
            losses.push_back(fmt::format("left out \"{}\": {}", describe(original), line.substr(0, line.find("; "))));
        }
    }
    Edited edited = std::move(editing).take();
    edited.losses = std::move(losses);
    return edited;
}

} // namespace egoscope
