#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace egoscope::openx {

/// What stands between `${` and `}`. True is 1 and false is 0. Throws `std::invalid_argument` with the fault.
[[nodiscard]] double evaluate(std::string_view expression, const std::function<double(std::string_view)>& parameter);

/// A parameter's value as an expression sees it. None for text.
[[nodiscard]] std::optional<double> numberIn(std::string_view value);

} // namespace egoscope::openx
