#pragma once

#include "app/edit/Editor.h"
#include "model/io/Files.h"

namespace egoscope {

/// Where a variant comes from. Its `source` attribute says so, which other tools keep and show.
struct Lineage {
    std::string parent; ///< Its id.
    std::string changes;
};

/// From the original to the nearest parent; empty for a scenario that is no variant.
[[nodiscard]] std::vector<Lineage> lineageOf(const Scenario& scenario);

/// The bytes of a variant: `file`, which `parent` was read from, patched to `changed`, which gets its own id and its
/// lineage. The same changes give the same bytes.
[[nodiscard]] std::string writeVariant(const FileContent& file, const Scenario& parent, Scenario& changed,
                                       std::string_view changes);

/// Throws `InputError` unless the path is free or holds another variant of `parent`.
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
