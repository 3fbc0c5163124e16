#pragma once

#include <filesystem>
#include <string>
#include <vector>

class QString;

/// Every call that only Linux has.
namespace egoscope {

/// The folder of the running program, with links resolved.
[[nodiscard]] std::filesystem::path programFolder();

/// Whether Qt has somewhere to show a window.
[[nodiscard]] bool hasDisplay();

[[nodiscard]] bool isErrorOutputTerminal();

/// From now on Ctrl+C, or a request to terminate, ends the application's event loop.
void quitOnInterrupt();

/// In the one that `BROWSER` names, or else the desktop's. Returns whether that could be started.
[[nodiscard]] bool openInBrowser(const QString& url);

/// Continues this process as another program. Throws `InputError` when that cannot be started.
[[noreturn]] void replaceProcess(const std::filesystem::path& program, std::vector<std::string> arguments);

} // namespace egoscope
