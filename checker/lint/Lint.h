#pragma once

#include "model/scene/Scenario.h"

namespace egoscope {

/// An error means that no planner can pass; a warning, that the file is probably not what its author meant.
enum class Severity { Warning, Error };

/// A fault of the scenario itself.
struct LintIssue {
    Severity severity = Severity::Warning;
    std::string_view rule; ///< For scripts: `starts_in_contact`.
    std::optional<Id> element;
    std::string text; ///< One line that names the element.
};

/// Errors first. It includes the reader's warnings.
[[nodiscard]] std::vector<LintIssue> lint(const Scenario& scenario);

} // namespace egoscope
