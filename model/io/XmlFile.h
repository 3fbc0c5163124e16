#pragma once

#include "model/io/Diagnostic.h"
#include "model/io/FileKind.h"
#include "model/scene/Ranges.h"

#include <pugixml.hpp>

namespace egoscope {

/// The text as a number, in any of XML Schema's spellings and whatever the locale. NaN and infinities are numbers.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

/// An element's text without the white space around it.
[[nodiscard]] std::string_view textOf(pugi::xml_node element);

/// A parsed file. Whatever is missing or malformed throws an `InputError` that names its line.
class XmlFile {
public:
    /// `file` must outlive this.
    XmlFile(const FileContent& file, FileKind kind);

    /// Of another format, which `what` names with its article: `an OpenDRIVE road`.
    XmlFile(const FileContent& file, std::string_view expectedRoot, std::string_view what);

    [[nodiscard]] pugi::xml_node root() const { return m_document.document_element(); }
    [[nodiscard]] pugi::xml_node child(pugi::xml_node parent, const char* name) const;

    /// The element's text, which must be a finite number within `largestNumber`.
    [[nodiscard]] double number(pugi::xml_node element) const;
    [[nodiscard]] double number(pugi::xml_node parent, const char* name) const { return number(child(parent, name)); }

    /// The element's text, which must be a whole number within `lastPossibleStep`.
    [[nodiscard]] TimeStep step(pugi::xml_node element) const;

    [[nodiscard]] Id id(pugi::xml_node element, const char* attribute) const;

    [[noreturn]] void fail(pugi::xml_node where, std::string problem, std::string remedy) const;
    [[nodiscard]] Diagnostic locate(pugi::xml_node where, std::string problem, std::string remedy) const;

private:
    pugi::xml_parse_result load();
    void refuseBroken(const pugi::xml_parse_result& result) const;

    const FileContent& m_file;
    pugi::xml_document m_document;
};

} // namespace egoscope
