#pragma once

#include "model/geometry/Shape.h"
#include "model/io/XmlFile.h"

namespace egoscope {

/// Whether the times in a file of this version are seconds, and not steps.
[[nodiscard]] inline bool countsTimeInSeconds(std::string_view version)
{
    return version == "2017a" || version == "2018a";
}

/// Reads the small elements that every part of a scenario is made of.
class ScenarioElements : public XmlFile {
public:
    explicit ScenarioElements(const FileContent& file);

    [[nodiscard]] double dt() const { return m_dt; }
    [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return m_warnings; }

    [[nodiscard]] Point point(pugi::xml_node element) const;

    /// The `<point>` children, of which there must be `atLeast`.
    [[nodiscard]] Polyline points(pugi::xml_node parent, std::size_t atLeast) const;

    /// A child's number, which must not be negative.
    [[nodiscard]] double size(pugi::xml_node parent, const char* name) const;

    /// None when the element is not a rectangle, a circle or a polygon.
    [[nodiscard]] std::optional<Shape> shape(pugi::xml_node element) const;

    /// The children of `parent`, with any shape groups among them opened up.
    [[nodiscard]] std::vector<pugi::xml_node> ungrouped(pugi::xml_node parent) const;

    /// Every shape under `parent`.
    [[nodiscard]] Region region(pugi::xml_node parent) const;

    /// An `<exact>` value or a finite interval.
    [[nodiscard]] Interval interval(pugi::xml_node element) const;

    /// The same, but the ends may be infinite.
    [[nodiscard]] Interval condition(pugi::xml_node element) const;

    /// A `<time>`, in steps whichever unit the file's version uses.
    [[nodiscard]] StepRange steps(pugi::xml_node time) const;

    /// The `ref` of each child with this name.
    [[nodiscard]] std::vector<Id> references(pugi::xml_node parent, const char* name) const;

    /// The text of each child with this name.
    [[nodiscard]] static std::vector<std::string> texts(pugi::xml_node parent, const char* name);

    /// For a value that no check needs: none when it is absent, and a warning too when it is unusable.
    [[nodiscard]] std::optional<double> inessential(pugi::xml_node element);

    /// The same for a `<position>` that holds a point.
    [[nodiscard]] std::optional<Point> inessentialPoint(pugi::xml_node position);

    void warn(pugi::xml_node where, std::string problem, std::string remedy);

private:
    [[nodiscard]] Interval ends(pugi::xml_node element, bool mayBeInfinite) const;

    double m_dt = 0;
    bool m_timeIsInSeconds = false;
    std::vector<Diagnostic> m_warnings;
};

} // namespace egoscope
