#include "app/import/Element.h"

#include "app/import/Expression.h"

#include <fmt/core.h>

#include <set>

namespace egoscope::openx {
namespace {

/// These change no motion in the plane, wherever they stand.
bool isInertElement(std::string_view name)
{
    static const std::set<std::string_view> names{
        // OpenSCENARIO
        "Axles", "ConstraintGroup", "FileHeader", "MonitorDeclarations", "SceneGraphFile", "UsedArea",
        // OpenDRIVE
        "access", "controller", "dataQuality", "elevationProfile", "height", "junctionGroup", "material", "neighbor",
        "priority", "railroad", "rule", "station", "surface", "userData", "visibility"};
    return names.contains(name);
}

bool isInertAttribute(std::string_view name)
{
    static const std::set<std::string_view> names{"dz",   "height", "mass", "model", "model3d",
                                                  "name", "p",      "r",    "role",  "z"};
    return names.contains(name) || name.starts_with("xmlns") || name.starts_with("xsi:");
}

std::string withoutDollar(std::string_view name)
{
    return std::string(name.substr(name.starts_with('$') ? 1 : 0));
}

} // namespace

Document::Document(Sources& owner, FileContent content, std::string_view root, std::string_view what)
    : sources(owner), file(std::move(content)), xml(file, root, what)
{
}

Element::Element(Document& document, pugi::xml_node node, std::shared_ptr<const Parameters> parameters)
    : m_document(&document), m_node(node), m_parameters(std::move(parameters))
{
    document.read.insert(node.internal_object());
    document.sources.spend(document, node);
}

Element Element::opened(pugi::xml_node node) const
{
    return node ? Element(*m_document, node, m_parameters) : Element();
}

Element Element::find(const char* name) const
{
    return opened(m_node.child(name));
}

Element Element::child(const char* name) const
{
    return opened(m_document->xml.child(m_node, name));
}

std::vector<Element> Element::all(const char* name) const
{
    std::vector<Element> found;
    for (pugi::xml_node node = m_node.child(name); node; node = node.next_sibling(name))
        found.push_back(opened(node));
    return found;
}

const std::string& Element::parameter(std::string_view name) const
{
    for (const Parameters* scope = m_parameters.get(); scope; scope = scope->outer.get())
        if (const auto found = scope->values.find(name); found != scope->values.end())
            return found->second;
    fail("there is no parameter " + inQuotes(name), "declare it before it is used");
}

std::string Element::text(const char* attribute) const
{
    const pugi::xml_attribute found = m_node.attribute(attribute);
    if (!found)
        fail(fmt::format("<{}> has no {}", name(), attribute), "add it");
    const std::string_view value = found.value();
    if (m_parameters)
        m_document->read.insert(found.internal_object());
    if (!m_parameters || !value.starts_with('$'))
        return std::string(value);
    if (!value.starts_with("${") || !value.ends_with('}'))
        return parameter(value.substr(1));
    try {
        return fmt::format("{}", evaluate(value.substr(2, value.size() - 3), [this](std::string_view used) {
                               const std::optional<double> result = numberIn(parameter(used));
                               if (!result)
                                   throw std::invalid_argument(inQuotes(used) + " is not a number");
                               return *result;
                           }));
    } catch (const std::invalid_argument& error) {
        fail(fmt::format("{} cannot be worked out: {}", inQuotes(value), error.what()), "correct the expression");
    }
}

std::string Element::text(const char* attribute, const std::string& otherwise) const
{
    return has(attribute) ? text(attribute) : otherwise;
}

double Element::number(const char* attribute) const
{
    const std::string value = text(attribute);
    const std::optional<double> result = parseNumber(value);
    if (!result || std::isnan(*result) || std::abs(*result) > largestNumber)
        fail(fmt::format("the {} of <{}> is {}", attribute, name(), inQuotes(value)),
             fmt::format("write a plain number such as 12.5, up to {:g}", largestNumber));
    return *result;
}

double Element::number(const char* attribute, double otherwise) const
{
    return has(attribute) ? number(attribute) : otherwise;
}

int Element::integer(const char* attribute) const
{
    const double value = number(attribute);
    if (value != std::round(value))
        fail(fmt::format("the {} of <{}> is {}", attribute, name(), value), "give it a whole number");
    return int(value);
}

bool Element::flag(const char* attribute, bool otherwise) const
{
    const std::string value = text(attribute, otherwise ? "true" : "false");
    if (value == "true" || value == "True" || value == "1")
        return true;
    if (value != "false" && value != "False" && value != "0")
        fail(fmt::format("the {} of <{}> is {}", attribute, name(), inQuotes(value)), "write true or false");
    return false;
}

int Element::choice(const char* attribute, std::initializer_list<std::string_view> names) const
{
    const std::string value = text(attribute, std::string(*names.begin()));
    if (const auto* found = std::ranges::find(names, value); found != names.end())
        return int(found - names.begin());
    leaveOut(fmt::format("the {} {} of <{}> is not modelled", attribute, inQuotes(value), name()));
    return 0;
}

std::filesystem::path Element::path(const char* attribute) const
{
    std::string written = text(attribute);
    std::ranges::replace(written, '\\', '/');
    return m_document->file.path.parent_path() / written;
}

Element Element::declaring(Values assigned, std::shared_ptr<const Parameters> outer) const
{
    constexpr int deepest = 40;
    int depth = 0;
    for (const Parameters* scope = outer.get(); scope; scope = scope->outer.get())
        if (++depth > deepest)
            fail(fmt::format("this <{}> refers to itself, or is nested too deeply", name()), "break the circle");
    const auto own = std::make_shared<Parameters>(Parameters{std::move(assigned), std::move(outer)});
    Element result(*m_document, m_node, own);
    for (const Element& declaration : result.find("ParameterDeclarations").all("ParameterDeclaration")) {
        declaration.ignore({"parameterType", "value"});
        const std::string declared = withoutDollar(declaration.m_node.attribute("name").value());
        if (!own->values.contains(declared))
            own->values.emplace(declared, declaration.text("value"));
    }
    return result;
}

Element Element::scoped() const
{
    return declaring({}, m_parameters);
}

Element Element::entry(const std::string& name, const Element& reference) const
{
    const pugi::xml_node node = m_node.find_child_by_attribute("name", name.c_str());
    if (!node)
        return {};
    Values assigned;
    for (const Element& assignment : reference.find("ParameterAssignments").all("ParameterAssignment")) {
        assignment.ignore({"parameterRef"});
        assigned[withoutDollar(assignment.m_node.attribute("parameterRef").value())] = assignment.text("value");
    }
    m_document->sources.audit(*m_document, node);
    return opened(node).declaring(std::move(assigned), reference.m_parameters);
}

bool Element::ignore() const
{
    if (m_node)
        m_document->read.insert(m_node.name()); // The name's address stands for the whole subtree.
    return !m_node.empty();
}

void Element::ignore(std::initializer_list<const char*> attributes) const
{
    for (const char* attribute : attributes)
        if (has(attribute))
            m_document->read.insert(m_node.attribute(attribute).internal_object());
}

void Element::leaveOut(const std::string& problem) const
{
    m_document->sources.leaveOut(*m_document, m_node, problem);
}

Diagnostic Element::locate(std::string problem, std::string remedy) const
{
    return m_document->xml.locate(m_node, std::move(problem), std::move(remedy));
}

void Element::fail(std::string problem, std::string remedy) const
{
    throw InputError(locate(std::move(problem), std::move(remedy)));
}

Element Sources::open(FileContent file, std::string_view root, std::string_view what)
{
    m_allowance += file.bytes.size();
    Document& document = m_documents.emplace_back(*this, std::move(file), root, what);
    if (!document.xml.root().child("Catalog"))
        audit(document, document.xml.root());
    return {document, document.xml.root()};
}

void Sources::audit(Document& document, pugi::xml_node node)
{
    m_audited[node] = &document;
}

void Sources::spend(const Document& document, pugi::xml_node node)
{
    if (--m_allowance == 0)
        document.xml.fail(node, "with its catalogs and actors written out, the scenario has over a million elements",
                          "make it smaller");
}

void Sources::leaveOut(const Document& document, pugi::xml_node node, const std::string& problem)
{
    constexpr std::size_t mostNamed = 100;
    ++m_leftOutCount;
    if (m_leftOut.size() < mostNamed && !m_leftOut.contains({node, problem}))
        m_leftOut[{node, problem}] = document.xml.locate(node, problem, {});
}

void Sources::leaveOutUnread(const Document& document, pugi::xml_node node)
{
    if (document.read.contains(node.name()))
        return;
    if (document.xml.root().name() == std::string_view("OpenSCENARIO"))
        for (const pugi::xml_attribute attribute : node.attributes())
            if (!document.read.contains(attribute.internal_object()) && !isInertAttribute(attribute.name()))
                leaveOut(document, node, fmt::format("the {} of <{}> is not modelled", attribute.name(), node.name()));
    for (const pugi::xml_node child : node.children()) {
        if (child.type() != pugi::node_element || isInertElement(child.name()))
            continue;
        if (document.read.contains(child.internal_object()))
            leaveOutUnread(document, child);
        else
            leaveOut(document, child, fmt::format("<{}> is not modelled", child.name()));
    }
}

std::vector<Diagnostic> Sources::leftOut()
{
    for (const auto& [node, document] : m_audited)
        leaveOutUnread(*document, node);
    std::vector<Diagnostic> things(m_leftOut.size());
    std::ranges::transform(m_leftOut, things.begin(), [](const auto& entry) { return entry.second; });
    std::ranges::sort(things, {}, [](const Diagnostic& one) { return std::tie(one.file, one.line, one.problem); });
    return things;
}

} // namespace egoscope::openx
