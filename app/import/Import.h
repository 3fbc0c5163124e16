#pragma once

#include "model/scene/Scenario.h"
#include "planner/Progress.h"

#include <filesystem>

namespace egoscope {

constexpr double longestImport = 600; ///< Seconds.

struct ImportRequest {
    std::filesystem::path file; ///< OpenSCENARIO, or OpenDRIVE alone.
    std::string ego;            ///< An entity. Empty for the one called `Ego`, or else the first that can be.

    /// The goal lies where the scripted ego gets to, unless one of these is given. Either must be within its reach.
    std::optional<Point> goalPoint; ///< Across the lane there.
    std::optional<Id> goalLanelet;  ///< All of it. Lanelets' ids depend on the file alone.

    bool skipsUnmodelled = false;
    double longestDuration = 60; ///< Seconds, up to `longestImport`. The storyboard may stop earlier.

    /// Frames of 0.05 s, of which the first moves no one, in place of exact ones of 0.01 s.
    bool usesDrawtonomyClock = false;
};

struct ImportedEntity {
    std::string name;
    Id id = 0;            ///< Of its obstacle, or of the planning problem for the ego. Zero when it never appears.
    bool canBeEgo = true; ///< A vehicle that starts on the road, clear of the others.
};

struct ImportResult {
    Scenario scenario;
    std::vector<ImportedEntity> entities; ///< In the file's order. None for a road alone.
    std::string ego;                      ///< Empty for a road alone.
    Polyline egoPath;                     ///< Of its centre, as the file scripts it.
    std::vector<std::string> notices;     ///< One line each.
    std::vector<Diagnostic> leftOut;      ///< What `skipsUnmodelled` passed over.
};

/// The file holds things that could change its motion, and that are not modelled. `what()` names the first.
class UnmodelledError : public InputError {
public:
    /// Needs one or more.
    explicit UnmodelledError(std::vector<Diagnostic> things);

    /// Each with its file and line, and with no remedy.
    [[nodiscard]] const std::vector<Diagnostic>& things() const { return m_things; }

private:
    std::vector<Diagnostic> m_things;
};

/// Whether the file starts as OpenSCENARIO or OpenDRIVE does. False when it cannot be read.
[[nodiscard]] bool isImportable(const std::filesystem::path& file);

/// Plays the file's storyboard, and writes nothing. Throws `UnmodelledError`, or `InputError` for any other fault.
[[nodiscard]] ImportResult importScenario(const ImportRequest& request);

/// The same, and writes `output`, which must be free or hold an earlier import.
ImportResult importToFile(const ImportRequest& request, const std::filesystem::path& output,
                          const Progress& progress = {});

} // namespace egoscope
