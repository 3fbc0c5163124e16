#pragma once

#include "model/io/Files.h"
#include "model/scene/Scenario.h"

namespace egoscope {

/// Where a variant comes from. Its `source` attribute says so, which other tools keep and show.
struct Lineage {
    std::string parent; ///< Its id.
    std::string changes;
};

/// A number for an id, which the text decides.
[[nodiscard]] unsigned long long nineDigitsOf(std::string_view text);

/// From the original to the nearest parent; empty for a scenario that is no variant.
[[nodiscard]] std::vector<Lineage> lineageOf(const Scenario& scenario);

[[nodiscard]] bool isVariantOf(const Scenario& scenario, const Scenario& parent);

/// Whether it came from this very file by `writeVariant` with no salt, so that its lineage is enough to make it again.
[[nodiscard]] bool isPlainEditOf(const Scenario& scenario, const Scenario& parent);

/// The bytes of a variant: `file`, which `parent` was read from, patched to `changed`, which gets its own id and its
/// lineage. The same `changes` and `salt` give the same id.
[[nodiscard]] std::string writeVariant(const FileContent& file, const Scenario& parent, Scenario& changed,
                                       std::string_view changes, std::string_view salt = {});

} // namespace egoscope
