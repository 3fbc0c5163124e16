#include "app/Platform.h"

#include "model/io/Diagnostic.h"

#include <QCoreApplication>
#include <QProcess>
#include <QSocketNotifier>

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>
#include <thread>

namespace egoscope {
namespace {

void execute(std::vector<std::string> command)
{
    std::vector<char*> pointers(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i)
        pointers[i] = command[i].data();
    std::fflush(nullptr);
    execv(pointers.front(), pointers.data());
}

void signalChildren(int number)
{
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator("/proc")) {
        // The line reads "pid (name) state parent ...", and the name may hold anything.
        std::string line;
        std::getline(std::ifstream(entry.path() / "stat"), line, '\0');
        char state = 0;
        pid_t parent = 0;
        if (std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent && parent == getpid())
            kill(std::stoi(line), number);
    }
}

/// Collects the children that have ended, and returns whether any is left.
bool reap(pid_t command, std::optional<int>& itsStatus)
{
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0)
        if (ended == command)
            itsStatus = status;
    return ended == 0;
}

/// They get a second to end by themselves. The children of each one that ends become ours, and are next.
void endDescendants(pid_t command, std::optional<int>& itsStatus)
{
    const auto patience = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    if (!reap(command, itsStatus))
        return;
    kill(-command, SIGTERM);
    for (; reap(command, itsStatus); std::this_thread::sleep_for(std::chrono::milliseconds(5)))
        if (std::chrono::steady_clock::now() > patience)
            signalChildren(SIGKILL);
}

} // namespace

std::filesystem::path programFolder()
{
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

bool hasDisplay()
{
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
}

FileVersion versionOf(const std::string& path)
{
    struct stat status{};
    stat(path.c_str(), &status);
    return {std::int64_t(status.st_ino), status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

bool isOutputTerminal()
{
    return isatty(STDOUT_FILENO) == 1;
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

int runProcessTree(std::vector<std::string> command, const std::function<void()>& whenOrphaned)
{
    setsid(); // Ctrl+C is for the parent, whose end closes our input.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "planner-watch"); // So that killing every egoscope by name spares it.
    sigset_t awaited;
    sigset_t usual;
    sigemptyset(&awaited);
    for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP})
        sigaddset(&awaited, number);
    sigprocmask(SIG_BLOCK, &awaited, &usual);

    const pid_t child = fork();
    if (child < 0)
        throw std::system_error(errno, std::generic_category(), command.front());
    if (child == 0) {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigprocmask(SIG_SETMASK, &usual, nullptr);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        execute(command);
        std::perror((command.front() + " cannot be started").c_str());
        _exit(127);
    }

    std::array events{pollfd{STDIN_FILENO, POLLIN}, pollfd{signalfd(-1, &awaited, 0), POLLIN}};
    std::optional<int> status;
    signalfd_siginfo received{.ssi_signo = SIGCHLD};
    while (!status && received.ssi_signo == SIGCHLD && events[0].revents == 0) {
        if (poll(events.data(), events.size(), -1) > 0 && events[1].revents != 0 &&
            read(events[1].fd, &received, sizeof received) > 0)
            reap(child, status);
    }
    endDescendants(child, status);
    if (poll(events.data(), 1, 0) > 0 && (events[0].revents & POLLHUP) != 0)
        whenOrphaned();

    if (WIFSIGNALED(*status)) {
        prctl(PR_SET_DUMPABLE, 0);
        std::signal(WTERMSIG(*status), SIG_DFL);
        sigprocmask(SIG_SETMASK, &usual, nullptr);
        raise(WTERMSIG(*status));
    }
    return WEXITSTATUS(*status);
}

bool tryToLock(int descriptor)
{
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 ||
           errno != EWOULDBLOCK; // Some cluster file systems have no locks.
}

std::string nameOfSignal(int number)
{
    const char* name = sigabbrev_np(number);
    return name ? std::string("SIG") + name : "signal " + std::to_string(number);
}

void replaceProcess(const std::filesystem::path& program, std::vector<std::string> arguments)
{
    arguments.insert(arguments.begin(), program);
    execute(std::move(arguments));
    throw InputError({program, 0, "cannot be started (" + std::generic_category().message(errno) + ")",
                      "build or install it beside egoscope"});
}

} // namespace egoscope
