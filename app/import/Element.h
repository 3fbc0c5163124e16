#pragma once

#include "model/io/XmlFile.h"

#include <deque>
#include <map>
#include <memory>
#include <unordered_set>

namespace egoscope::openx {

class Sources;

struct Document {
    Document(Sources& owner, FileContent content, std::string_view root, std::string_view what);

    Sources& sources;
    FileContent file;
    XmlFile xml;
    std::unordered_set<const void*> read; ///< Elements and attributes.
};

using Values = std::map<std::string, std::string, std::less<>>;

struct Parameters {
    Values values;
    std::shared_ptr<const Parameters> outer;
};

/// An element with the parameters that hold there. It records what is read of it, so that `Sources` can name the rest.
/// What is missing or malformed throws a located `InputError`.
class Element {
public:
    Element() = default;
    Element(Document& document, pugi::xml_node node, std::shared_ptr<const Parameters> parameters = {});

    explicit operator bool() const { return !m_node.empty(); }
    [[nodiscard]] std::string_view name() const { return m_node.name(); }

    /// Null when there is none, or when this is null.
    [[nodiscard]] Element find(const char* name) const;
    [[nodiscard]] Element child(const char* name) const;
    [[nodiscard]] std::vector<Element> all(const char* name) const;

    [[nodiscard]] bool has(const char* attribute) const { return !m_node.attribute(attribute).empty(); }
    [[nodiscard]] std::string text(const char* attribute) const;
    [[nodiscard]] std::string text(const char* attribute, const std::string& otherwise) const;
    [[nodiscard]] double number(const char* attribute) const;
    [[nodiscard]] double number(const char* attribute, double otherwise) const;
    [[nodiscard]] int integer(const char* attribute) const;
    [[nodiscard]] bool flag(const char* attribute, bool otherwise = false) const;

    /// The value's position among `names`. Any other is left out, and then it is zero, as for an absent attribute.
    int choice(const char* attribute, std::initializer_list<std::string_view> names) const;

    /// A path in an attribute, which counts from this element's file.
    [[nodiscard]] std::filesystem::path path(const char* attribute) const;

    /// With the parameters that it declares.
    [[nodiscard]] Element scoped() const;
    [[nodiscard]] const Values& declared() const { return m_parameters->values; }

    /// The child of this catalog with that name, with the parameters that `reference` assigns. Null when there is none.
    [[nodiscard]] Element entry(const std::string& name, const Element& reference) const;

    /// Passes over it and all below it, as changing nothing. Returns whether it is there.
    bool ignore() const;
    void ignore(std::initializer_list<const char*> attributes) const;

    /// Names it as not modelled.
    void leaveOut(const std::string& problem) const;

    [[nodiscard]] Diagnostic locate(std::string problem, std::string remedy = {}) const;
    [[noreturn]] void fail(std::string problem, std::string remedy) const;

private:
    [[nodiscard]] Element opened(pugi::xml_node node) const;
    [[nodiscard]] Element declaring(Values assigned, std::shared_ptr<const Parameters> outer) const;
    [[nodiscard]] const std::string& parameter(std::string_view name) const;

    Document* m_document = nullptr;
    pugi::xml_node m_node;
    std::shared_ptr<const Parameters> m_parameters; ///< Null in OpenDRIVE, where `$` means nothing.
};

/// The files of one import, and what in them is not modelled. Its elements must not outlive it.
class Sources {
public:
    [[nodiscard]] Element open(FileContent file, std::string_view root, std::string_view what);

    /// All below it that was neither read nor ignored will be left out.
    void audit(Document& document, pugi::xml_node node);
    void leaveOut(const Document& document, pugi::xml_node node, const std::string& problem);

    /// Counts one more thing read, and refuses a file that multiplies itself through its catalogs.
    void spend(const Document& document, pugi::xml_node node);

    /// Grows with each thing that is left out.
    [[nodiscard]] std::size_t leftOutCount() const { return m_leftOutCount; }

    /// By file and line, up to a hundred. Call it once all has been read.
    [[nodiscard]] std::vector<Diagnostic> leftOut();

private:
    void leaveOutUnread(const Document& document, pugi::xml_node node);

    std::deque<Document> m_documents;
    std::map<pugi::xml_node, const Document*> m_audited;
    std::map<std::pair<pugi::xml_node, std::string>, Diagnostic> m_leftOut;
    std::size_t m_leftOutCount = 0;
    std::size_t m_allowance = 1'000'000;
};

} // namespace egoscope::openx
