#pragma once

#include "app/ExplainSolution.h"
#include "model/io/Json.h"

/// Results as `--json` prints them. docs/commands.md has the fields.
namespace egoscope::cli {

[[nodiscard]] Json toJson(const Explanation& explanation);
[[nodiscard]] Json toJson(std::span<const LintIssue> issues);

} // namespace egoscope::cli
