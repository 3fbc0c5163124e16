#include "model/io/ScenarioPatch.h"

#include "model/io/ElementWriter.h"
#include "model/io/XmlFile.h"

#include <boost/algorithm/string/replace.hpp>

namespace egoscope {
namespace {

/// Keeps white space and line ends as they are.
constexpr unsigned verbatim = (pugi::parse_full | pugi::parse_ws_pcdata | pugi::parse_fragment) & ~pugi::parse_eol;

bool isNamed(pugi::xml_node element, std::initializer_list<std::string_view> names)
{
    return element.type() == pugi::node_element && std::ranges::count(names, element.name()) > 0;
}

/// The white space before an element, or a null node.
pugi::xml_node indentOf(pugi::xml_node element)
{
    const pugi::xml_node before = element.previous_sibling();
    return before.type() == pugi::node_pcdata && textOf(before).empty() ? before : pugi::xml_node();
}

void remove(pugi::xml_node element)
{
    element.parent().remove_child(indentOf(element));
    element.parent().remove_child(element);
}

std::vector<pugi::xml_node> childrenOf(pugi::xml_node parent, const char* name)
{
    return {parent.children(name).begin(), parent.children(name).end()};
}

class Patch {
public:
    Patch(const FileContent& file, const Scenario& before, const Scenario& after)
        : m_before(before), m_after(after), m_writer(before.version, before.dt),
          m_encoding(m_document.load_buffer(file.bytes.data(), file.bytes.size(), verbatim).encoding),
          m_root(m_document.document_element())
    {
        setAttribute("benchmarkID", after.id);
        setAttribute("source", after.source);
        patchObstacles();
        const std::vector<pugi::xml_node> problems = childrenOf(m_root, "planningProblem");
        for (std::size_t i = 0; i < problems.size(); ++i)
            patchProblem(problems[i], before.problems[i], after.problems[i]);
    }

    std::string bytes(std::string_view original) const
    {
        TextWriter output;
        output.text.reserve(original.size() + original.size() / 4);
        const bool hasMark = original.starts_with("\xef\xbb\xbf") ||
                             (m_encoding != pugi::encoding_utf8 && m_encoding != pugi::encoding_latin1);
        m_document.save(output, "",
                        pugi::format_raw | pugi::format_no_declaration | (hasMark ? pugi::format_write_bom : 0),
                        m_encoding);
        return std::move(output.text);
    }

private:
    void setAttribute(const char* name, const std::string& value)
    {
        pugi::xml_attribute attribute = m_root.attribute(name);
        (attribute ? attribute : m_root.append_attribute(name)) = value.c_str();
    }

    /// The three lists are in one order. The reader may have left elements out, and the edit obstacles.
    void patchObstacles()
    {
        auto before = m_before.obstacles.begin();
        auto after = m_after.obstacles.begin();
        for (const pugi::xml_node element : std::vector<pugi::xml_node>(m_root.begin(), m_root.end())) {
            if (!isNamed(element,
                         {"obstacle", "staticObstacle", "dynamicObstacle", "environmentObstacle", "phantomObstacle"}) ||
                before == m_before.obstacles.end() || element.attribute("id").as_llong() != before->id)
                continue;
            if (after != m_after.obstacles.end() && after->id == before->id)
                patchStates(element, *before, *after++);
            else
                remove(element);
            ++before;
        }
        for (; after != m_after.obstacles.end(); ++after)
            insertObstacle(*after);
    }

    void patchStates(pugi::xml_node element, const Obstacle& before, const Obstacle& after) const
    {
        if (before.states == after.states)
            return;
        std::vector<pugi::xml_node> states = childrenOf(element.child("trajectory"), "state");
        if (const pugi::xml_node initial = element.child("initialState"); initial || states.empty())
            states.insert(states.begin(), initial ? initial : element.append_child("initialState"));
        while (states.size() < after.states.size())
            states.push_back(copyOfState(states.back()));
        std::for_each(states.begin() + std::ssize(after.states), states.end(), remove);
        for (std::size_t i = 0; i < after.states.size(); ++i) {
            const ObstacleState& state = after.states[i];
            const double turn = i > 0 ? wrapAngle(state.pose.heading - after.states[i - 1].pose.heading) : 0;
            if (before.wasListedOutOfOrder || i >= before.states.size() || state != before.states[i])
                m_writer.setState(states[i], state, turn / m_before.dt);
        }
    }

    /// As the next state of the trajectory.
    static pugi::xml_node copyOfState(pugi::xml_node last)
    {
        pugi::xml_node parent = last.parent();
        if (!isNamed(last, {"initialState"})) {
            const pugi::xml_node copy = parent.insert_copy_after(last, last);
            parent.insert_copy_before(indentOf(last), copy);
            return copy;
        }
        pugi::xml_node trajectory = parent.child("trajectory");
        pugi::xml_node copy = (trajectory ? trajectory : parent.append_child("trajectory")).append_copy(last);
        copy.set_name("state");
        return copy;
    }

    /// Where the schema wants it, laid out like the root's other children.
    void insertObstacle(const Obstacle& obstacle)
    {
        const pugi::xml_node next = m_root.find_child([&obstacle](pugi::xml_node element) {
            return isNamed(element, {"phantomObstacle", "environmentObstacle", "planningProblem"}) ||
                   (obstacle.isFixed() && isNamed(element, {"dynamicObstacle"}));
        });
        const std::string_view space = indentOf(next ? next : m_root.child("lanelet")).value();
        const std::string indent(space.substr(space.rfind('\n') + 1));
        pugi::xml_document scratch;
        TextWriter output;
        m_writer.appendObstacle(scratch, obstacle)
            .print(output, indent.c_str(), pugi::format_indent, pugi::encoding_utf8, 1);
        std::string text = output.text.substr(indent.size()) + indent;
        if (space.find('\r') != std::string_view::npos)
            boost::replace_all(text, "\n", "\r\n");
        scratch.load_string(text.c_str(), verbatim);
        for (const pugi::xml_node node : scratch.children())
            next ? m_root.insert_copy_before(node, next) : m_root.append_copy(node);
    }

    void patchProblem(pugi::xml_node element, const PlanningProblem& before, const PlanningProblem& after) const
    {
        m_writer.setInitialState(element.child("initialState"), after.initial, before.initial);
        std::vector<pugi::xml_node> goals = childrenOf(element, "goalState");
        std::ranges::copy(element.child("goalRegion").children("state"), std::back_inserter(goals));
        for (std::size_t i = 0; i < after.goals.size(); ++i)
            if (i < goals.size())
                m_writer.setGoal(goals[i], after.goals[i], before.goals[i]);
            else
                m_writer.appendGoal(element, after.goals[i]);
    }

    const Scenario& m_before;
    const Scenario& m_after;
    ElementWriter m_writer;
    pugi::xml_document m_document;
    pugi::xml_encoding m_encoding;
    pugi::xml_node m_root;
};

} // namespace

std::string patchScenario(const FileContent& file, const Scenario& before, const Scenario& after)
{
    return Patch(file, before, after).bytes(file.bytes);
}

} // namespace egoscope
