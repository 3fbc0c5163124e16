#pragma once

#include "tests/app/Program.h"

namespace egoscope::test {

/// A folder in which the real program runs `planner.sh` as the planner `mine`, with the weights `w.yaml`.
class ScriptPlannerRig {
protected:
    Outcome run(const QString& arguments) const { return Program(*scratch, arguments).finish(); }
    std::string read(const std::string& name) const { return scratch->read(name); }
    bool has(const std::string& name) const { return std::filesystem::exists(*scratch / name); }

    void add(const std::string& script, const std::string& settings) const
    {
        scratch->write("planner.sh", script);
        scratch->write("config/egoscope/planners.yaml",
                       "planners:\n  mine: {folder: ../.., weights: ../../w.yaml, " + settings + "}\n");
    }

    std::optional<ScratchFolder> scratch;
};

} // namespace egoscope::test
