#pragma once

#include <string>
#include <string_view>

namespace egoscope {

/// `sha256:` and 64 hex digits, over the bytes without one leading BOM and with CRLF and CR as LF.
[[nodiscard]] std::string fingerprintOf(std::string_view bytes);

} // namespace egoscope
