#pragma once

#include "app/Lineage.h"
#include "app/edit/Editor.h"

namespace egoscope {

/// Throws `InputError` unless the path is free or holds an earlier edit of `parent`.
void refuseToReplace(const std::filesystem::path& path, const Scenario& parent);

struct EditRequest {
    std::filesystem::path scenario;
    std::vector<Operation> operations;
    std::filesystem::path output;
};

struct EditResult {
    Scenario parent;
    Edited variant;
};

/// Writes one variant. Throws `InputError` or `Refusal`, and has then written nothing.
[[nodiscard]] EditResult editScenario(const EditRequest& request);

} // namespace egoscope
