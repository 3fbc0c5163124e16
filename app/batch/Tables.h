#pragma once

#include "app/batch/Summary.h"

/// What a finished batch writes for other programs and for people. None of these holds the rows in memory. They throw
/// `InputError`.
namespace egoscope {

/// One for each of the record's planners.
[[nodiscard]] std::vector<Summary> summariesOf(const std::filesystem::path& batch, const BatchRecord& record);

/// `results.csv`, `junit.xml` and `report.html`, from `results.jsonl`.
void writeTables(const std::filesystem::path& batch, const BatchRecord& record);

} // namespace egoscope
