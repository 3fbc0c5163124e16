#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

class QString;

/// Every call that only Linux has.
namespace egoscope {

/// The folder of the running program, with links resolved.
[[nodiscard]] std::filesystem::path programFolder();

/// Whether Qt has somewhere to show a window.
[[nodiscard]] bool hasDisplay();

[[nodiscard]] bool isOutputTerminal();
[[nodiscard]] bool isErrorOutputTerminal();

/// It differs after any write or replacement, even one that keeps the size and sets the date back.
using FileVersion = std::array<std::int64_t, 4>;
[[nodiscard]] FileVersion versionOf(const std::string& path);

/// From now on Ctrl+C, or a request to terminate, ends the application's event loop.
void quitOnInterrupt();

/// In the one that `BROWSER` names, or else the desktop's. Returns whether that could be started.
[[nodiscard]] bool openInBrowser(const QString& url);

/// Runs a command with no input until it ends, or until this process's own input has a byte or closes. Then it ends
/// every descendant, also those that have left the process group. Calls `whenOrphaned` if the input has closed. Ends as
/// the command did: it returns its code, or dies by its signal.
[[nodiscard]] int runProcessTree(std::vector<std::string> command, const std::function<void()>& whenOrphaned);

/// Locks an open file until it is closed or the process ends, however that happens. False if another has it locked.
[[nodiscard]] bool tryToLock(int descriptor);

/// `SIGSEGV`
[[nodiscard]] std::string nameOfSignal(int number);

/// Continues this process as another program. Throws `InputError` when that cannot be started.
[[noreturn]] void replaceProcess(const std::filesystem::path& program, std::vector<std::string> arguments);

} // namespace egoscope
