#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace egoscope {

/// A scenario that has been read once and can be planned. It is read again for each run, to keep memory flat.
struct TuningScenario {
    std::filesystem::path path;
    std::string id; ///< In its canonical form.
    std::string fingerprint;
};

struct Split {
    std::vector<TuningScenario> tuning;
    std::vector<TuningScenario> heldOut;
    bool sharesMaps = false; ///< There were too few maps to keep each on one side.
};

/// Holds out about `share` of the scenarios. It keeps together those of one place (`USA_US101`) or, if that misses the
/// share by over half, those of one map (`USA_US101-3`), and identical files always. The names and the order of the
/// files play no part. Throws `InputError` when there are too few.
[[nodiscard]] Split splitScenarios(std::vector<TuningScenario> scenarios, double share, std::uint32_t seed);

} // namespace egoscope
