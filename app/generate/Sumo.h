#pragma once

#include "model/io/Files.h"
#include "planner/Progress.h"

#include <vector>

/// The parts of the generator.
namespace egoscope::generate {

/// Throws `InputError` with the line that says how to install SUMO, unless it has that program.
[[nodiscard]] std::filesystem::path sumoProgram(const std::string& name);

/// Runs one of SUMO's programs in a temporary folder that holds `inputs`, and returns the file `out.xml` that the
/// arguments have it write. Throws `Cancelled`, or `InputError` with what the program said.
[[nodiscard]] FileContent runSumo(const std::string& program, std::span<const FileContent* const> inputs,
                                  const std::string& arguments, const std::stop_token& stop);

} // namespace egoscope::generate
