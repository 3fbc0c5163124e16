#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace egoscope {

/// The value at a point, or none to end the search.
using Loss = std::function<std::optional<double>(std::span<const double>)>;

/// Seeks low values in the unit cube, from `start`, until `loss` ends the search or throws. The loss may be rough and
/// have plateaus. It is called on this thread, with the same points for the same seed and values.
void minimise(const std::vector<double>& start, std::uint32_t seed, const Loss& loss);

} // namespace egoscope
