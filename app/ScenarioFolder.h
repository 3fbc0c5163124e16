#pragma once

#include "app/HomePath.h"
#include "app/folder/RunSlot.h"

namespace egoscope {

/// What the window offers for a new scenario: `~/egoscope-scenarios/STEM_N.xml`, with the first number for which
/// there is neither that nor a folder of its name.
[[nodiscard]] inline std::filesystem::path freeScenarioPath(const std::string& stem)
{
    for (int number = 1;; ++number)
        if (std::filesystem::path path =
                typedPath("~/egoscope-scenarios") / (stem + '_' + std::to_string(number) + ".xml");
            !isPresent(path) && !isPresent(path.parent_path() / path.stem()))
            return path;
}

} // namespace egoscope
