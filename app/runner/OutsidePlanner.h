#pragma once

#include "model/run/Trace.h"

#include <array>
#include <filesystem>
#include <map>

namespace egoscope {

/// How a planner is told what to do, and where it leaves its result.
enum class Contract { Egoscope, PlannerForge };

/// In the order of `Contract`.
constexpr std::array<std::string_view, 2> contractNames{"egoscope", "plannerforge"};

/// A program that the user has registered as a planner. Its paths are absolute, or empty.
struct OutsidePlanner {
    std::string name;
    std::filesystem::path source; ///< The file that registers it.
    Contract contract = Contract::Egoscope;

    /// The program and its arguments, with `{scenario}`, `{out}` and `{weights}` still in them.
    std::vector<std::string> command;
    std::filesystem::path folder;
    std::map<std::string, std::string> environment;
    double timeLimit = 600; ///< Seconds for one scenario.
    std::filesystem::path weightsFile;

    std::filesystem::path logFolder;      ///< PlannerForge's `log_dir`.
    std::filesystem::path scenarioFolder; ///< Where it looks for the names in a `--batch` list.

    /// The weights that are to differ from the file's. They are not part of the registration.
    NamedValues changedWeights;

    static constexpr double longestTimeLimit = 7 * 24 * 3600;

    bool operator==(const OutsidePlanner&) const = default;
};

} // namespace egoscope
