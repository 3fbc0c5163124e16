#pragma once

#include "app/library/Query.h"

namespace egoscope {

/// Reads plain phrases and exact filters, in any mix. `scenarios` supply the names of places and tags. A word that
/// means nothing is listed, and a filter that is wrong throws `InputError`.
[[nodiscard]] Query readQuery(std::string_view text, std::span<const IndexEntry> scenarios);

} // namespace egoscope
