#pragma once

#include "model/io/Diagnostic.h"
#include "model/scene/Obstacle.h"
#include "model/scene/PlanningProblem.h"
#include "model/scene/Road.h"

#include <string_view>
#include <unordered_map>

namespace egoscope {

struct Location {
    std::optional<Id> geoNameId;
    std::optional<double> latitude;
    std::optional<double> longitude;
};

/// All that a CommonRoad scenario file says. Lists keep the file's order.
struct Scenario {
    std::string id; ///< As written. Compare and write `canonicalScenarioId(id)`.
    std::string version;
    std::string author;
    std::string affiliation;
    std::string source;
    std::string date;
    double dt = 0.1; ///< Seconds a step.
    Location location;
    std::vector<std::string> tags;

    std::vector<Lanelet> lanelets;
    std::vector<TrafficSign> signs;
    std::vector<TrafficLight> lights;
    std::vector<Intersection> intersections;
    std::vector<Obstacle> obstacles;
    std::vector<PlanningProblem> problems;

    std::string fingerprint;          ///< Of the bytes that were read.
    std::vector<Diagnostic> warnings; ///< Values that were unusable, and that no check needs.

    /// Null when there is none.
    [[nodiscard]] const PlanningProblem* findProblem(Id problem) const;

    /// The steps at which a problem starts or is open or an obstacle moves.
    [[nodiscard]] StepRange steps() const;

    /// Of the lanelets, the obstacles' first states and the problems' starts.
    [[nodiscard]] Bounds bounds() const;
};

/// Finds lanelets, signs, lights or obstacles by id. The list must outlive it. Of two with one id, the first counts.
template <typename Element>
class IdLookup {
public:
    explicit IdLookup(const std::vector<Element>& elements)
    {
        m_elements.reserve(elements.size());
        for (const Element& element : elements)
            m_elements.try_emplace(element.id, &element);
    }

    /// Null when there is none.
    [[nodiscard]] const Element* operator[](Id id) const
    {
        const auto found = m_elements.find(id);
        return found == m_elements.end() ? nullptr : found->second;
    }

private:
    std::unordered_map<Id, const Element*> m_elements;
};

/// The id as commonroad-io rewrites it: `my_cut-in` becomes `ZAM_mycutin-1`, and a well-formed id stays.
[[nodiscard]] std::string canonicalScenarioId(std::string_view id);

/// Whether two ids have the same canonical form.
[[nodiscard]] bool isSameScenario(std::string_view first, std::string_view second);

} // namespace egoscope
