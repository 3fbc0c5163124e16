#include "app/generate/NetworkPart.h"

#include "model/io/ElementWriter.h"

#include <unordered_set>

namespace egoscope::generate {
namespace {

using Names = std::unordered_set<std::string_view>;

std::string_view valueOf(pugi::xml_node element, const char* attribute)
{
    return element.attribute(attribute).value();
}

/// What is inside junction `J` is named `:J_1` if it is an edge, and `:J_1_0` if it is a place to wait.
std::string_view ownerOf(std::string_view id, int numbers)
{
    for (int i = 0; i < numbers; ++i)
        id = id.substr(0, id.rfind('_'));
    return id.substr(1);
}

class Selection {
public:
    Selection(pugi::xml_node root, const Stage& stage)
    {
        for (const auto& [edge, span] : stage)
            m_junctions.insert({edge->from, edge->to});
        for (const pugi::xml_node edge : root.children("edge")) {
            const std::string_view id = valueOf(edge, "id");
            const bool leadsIn = m_junctions.contains(id.starts_with(':') ? ownerOf(id, 1) : valueOf(edge, "to"));
            if (leadsIn)
                m_linked.insert(id);
            if (leadsIn || m_junctions.contains(valueOf(edge, "from"))) {
                m_edges.insert(id);
                m_ends.insert({valueOf(edge, "from"), valueOf(edge, "to")});
            }
        }
        for (const pugi::xml_node link : root.children("connection"))
            if (m_linked.contains(valueOf(link, "from")))
                m_programs.insert(valueOf(link, "tl"));
    }

    [[nodiscard]] bool keeps(pugi::xml_node element) const
    {
        const std::string_view name = element.name();
        const std::string_view id = valueOf(element, "id");
        if (name == "edge")
            return m_edges.contains(id);
        if (name == "junction")
            return m_junctions.contains(id.starts_with(':') ? ownerOf(id, 2) : id);
        if (name == "connection")
            return m_linked.contains(valueOf(element, "from"));
        return name == "tlLogic" ? m_programs.contains(id) : name == "location";
    }

    [[nodiscard]] bool isEndOfAnEdge(pugi::xml_node element) const
    {
        return element.name() == std::string_view("junction") && m_ends.contains(valueOf(element, "id"));
    }

private:
    Names m_junctions;
    Names m_edges;
    Names m_linked; ///< The edges that lead into those junctions, or lie in them.
    Names m_ends;
    Names m_programs;
};

} // namespace

FileContent partOf(const Network& network, const Stage& stage, const LightOffsets& offsets)
{
    const pugi::xml_node whole = network.xml.root();
    const Selection selection(whole, stage);
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("net");
    for (const pugi::xml_attribute attribute : whole.attributes())
        root.append_copy(attribute);
    for (const pugi::xml_node element : whole.children()) {
        if (selection.keeps(element)) {
            const pugi::xml_node copy = root.append_copy(element);
            if (element.name() == std::string_view("tlLogic"))
                copy.attribute("offset") = int(std::round(offsets.of(valueOf(element, "id")) * stepSeconds));
        } else if (selection.isEndOfAnEdge(element)) {
            pugi::xml_node end = root.append_copy(element);
            end.remove_children();
            end.attribute("type") = "dead_end";
            end.attribute("incLanes") = "";
            end.attribute("intLanes") = "";
        }
    }
    TextWriter output;
    document.save(output, "");
    return {"net.xml", std::move(output.text)};
}

} // namespace egoscope::generate
