#pragma once

#include "app/batch/Batch.h"

namespace egoscope {

/// The text of `results.csv`, after RFC 4180. No cell starts as a spreadsheet's formula does.
[[nodiscard]] std::string resultsTable(const BatchRequest& request, std::span<const BatchRow> rows);

/// Whether a text starts as those tables do.
[[nodiscard]] bool isResultsTable(std::string_view text);

} // namespace egoscope
