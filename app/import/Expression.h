#pragma once

#include <functional>
#include <string_view>

namespace egoscope::openx {

/// What stands between `${` and `}`. True is 1 and false is 0. Throws `std::invalid_argument` with the fault.
[[nodiscard]] double evaluate(std::string_view expression, const std::function<double(std::string_view)>& parameter);

} // namespace egoscope::openx
