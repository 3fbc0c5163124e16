#pragma once

#include "app/generate/OsmMap.h"
#include "app/generate/Wishes.h"
#include "planner/Progress.h"

namespace egoscope {

constexpr int mostGenerated = 10'000;

struct GenerateRequest {
    Wishes wishes;
    /// With a count above one, `NAME.xml` stands for `NAME_1.xml` and so on. A folder gets `scenario_SEED.xml`.
    std::filesystem::path output;
    unsigned seed = 1; ///< Of the first. Each further one has the next.
    int count = 1;
    unsigned jobs = 0;
};

struct GeneratedScenario {
    std::filesystem::path path;
    unsigned seed = 0;
    std::string failure; ///< Why there is none. Nothing below holds then.
    std::string id;
    std::vector<std::string_view> kinds;
    std::string_view manoeuvre;
    bool drivesOnLeft = false;
    std::size_t vehicles = 0; ///< Beside the ego.
    double laneKilometres = 0;
    double goalDistance = 0;          ///< In a straight line.
    std::vector<std::string> redraws; ///< Why each earlier draw was thrown away.

    /// `junction, urban, left; 14 vehicles on 0.9 km of lane; the goal is 85 m away`
    [[nodiscard]] std::string text() const;
};

/// Throws `InputError` with the line that says how to install SUMO, unless it is there.
void requireSumo();

/// Throws `InputError` if a file of the user's is in the way. Call both before fetching a map for nothing.
void refuseTakenOutputs(const GenerateRequest& request);

/// Writes scenarios from the roads within `map.area`. The same request gives the same ones. Throws `Cancelled`, or
/// `InputError` when the map has no such place, a file is in the way, or not one scenario came of it.
[[nodiscard]] std::vector<GeneratedScenario> generateScenarios(const OsmMap& map, const GenerateRequest& request,
                                                               const Progress& progress = {});

} // namespace egoscope
