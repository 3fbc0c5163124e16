#pragma once

#include <filesystem>
#include <string>
#include <vector>

/// Every call that only Linux has.
namespace egoscope {

/// The folder of the running program, with links resolved.
[[nodiscard]] std::filesystem::path programFolder();

/// Whether Qt has somewhere to show a window.
[[nodiscard]] bool hasDisplay();

[[nodiscard]] bool isErrorOutputTerminal();

/// Continues this process as another program. Throws `InputError` when that cannot be started.
[[noreturn]] void replaceProcess(const std::filesystem::path& program, std::vector<std::string> arguments);

} // namespace egoscope
