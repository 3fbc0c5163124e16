#pragma once

#include "model/io/Files.h"

namespace egoscope::test {

/// A file of tests/fixtures, which messages name by `name` alone.
[[nodiscard]] FileContent fixture(const std::string& name);

/// The text with the first `from` replaced. Throws when there is none, so that a test cannot edit nothing.
[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);

} // namespace egoscope::test
