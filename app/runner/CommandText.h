#pragma once

#include <map>
#include <string>
#include <vector>

/// A planner's command as users type and read it. No shell is ever involved.
namespace egoscope {

/// The words of a line. Single and double quotes group, and nothing else is special. Throws `InputError`, located at
/// `file` and `line`, for an open quote, and for a bare word that only a shell would understand, such as `&&`.
[[nodiscard]] std::vector<std::string> splitCommand(std::string_view text, const std::string& file = {}, int line = 0);

/// A line that `splitCommand` takes apart into the same words.
[[nodiscard]] std::string joinCommand(const std::vector<std::string>& words);

/// Replaces each `{name}` that has a value. What is put in is not searched again.
[[nodiscard]] std::vector<std::string> filledCommand(std::vector<std::string> words,
                                                     const std::map<std::string, std::string>& values);

} // namespace egoscope
