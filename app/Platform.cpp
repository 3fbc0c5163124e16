#include "app/Platform.h"

#include "model/io/Diagnostic.h"

#include <QtGlobal>

#include <unistd.h>

#include <cerrno>

namespace egoscope {

std::filesystem::path programFolder()
{
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

bool hasDisplay()
{
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

bool isErrorOutputTerminal()
{
    return isatty(STDERR_FILENO) == 1;
}

void replaceProcess(const std::filesystem::path& program, std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(), program);
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i)
        pointers[i] = arguments[i].data();
    std::fflush(nullptr);
    execv(program.c_str(), pointers.data());
    throw InputError({program, 0, "cannot be started (" + std::generic_category().message(errno) + ")",
                      "build or install it beside egoscope"});
}

} // namespace egoscope
