#include "app/Platform.h"

#include "model/io/Diagnostic.h"

#include <QCoreApplication>
#include <QProcess>
#include <QSocketNotifier>

#include <sys/eventfd.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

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

void quitOnInterrupt()
{
    static const int interrupts = eventfd(0, EFD_CLOEXEC);
    auto* notifier = new QSocketNotifier(interrupts, QSocketNotifier::Read, QCoreApplication::instance());
    QObject::connect(notifier, &QSocketNotifier::activated, [] { QCoreApplication::exit(); });
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, [](int) { eventfd_write(interrupts, 1); });
}

bool openInBrowser(const QString& url)
{
    QStringList command = QProcess::splitCommand(qEnvironmentVariable("BROWSER").section(':', 0, 0));
    if (command.isEmpty())
        command << "xdg-open";
    command.removeAll("%s");
    QProcess browser;
    browser.setProgram(command.value(0));
    browser.setArguments(command.mid(1) << url);
    browser.setStandardOutputFile(QProcess::nullDevice());
    browser.setStandardErrorFile(QProcess::nullDevice());
    return browser.startDetached();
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
