#include "app/runner/Process.h"

#include "app/ErrorOf.h"
#include "app/Platform.h"
#include "app/QtPaths.h"
#include "app/runner/CommandText.h"
#include "app/runner/WeightsLoan.h"
#include "planner/Stopwatch.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

#include <fmt/core.h>

#include <fstream>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

class Log {
public:
    Log(const fs::path& path, const std::string& heading) : m_path(path), m_file(path, std::ios::binary)
    {
        write(heading);
    }

    void add(std::string_view output)
    {
        constexpr std::size_t tailBytes = 64 << 10;
        write(output.substr(0, maxLogBytes - std::min(maxLogBytes, m_size)));
        m_size += output.size();
        m_tail += output;
        m_tail.erase(0, m_tail.size() - std::min(m_tail.size(), tailBytes));
    }

    void close(const std::string& ending)
    {
        if (const std::size_t missing = m_size - std::min(m_size, maxLogBytes); missing > m_tail.size())
            write(fmt::format("\n[{} bytes left out]\n{}", missing - m_tail.size(), m_tail));
        else
            write(m_tail.substr(m_tail.size() - missing));
        write(fmt::format("{}[{}]\n", m_tail.empty() || m_tail.ends_with('\n') ? "" : "\n", ending));
    }

    [[nodiscard]] QStringList lastLines() const
    {
        static const QRegularExpression lineEnd(R"(\s*[\r\n])");
        return withoutEscapes(textOf(m_tail)).split(lineEnd, Qt::SkipEmptyParts);
    }

private:
    void write(std::string_view text)
    {
        if (!m_file.write(text.data(), std::streamsize(text.size())).flush())
            throw WriteError(m_path, std::generic_category().message(errno));
    }

    fs::path m_path;
    std::ofstream m_file;
    std::string m_tail;
    std::size_t m_size = 0;
};

QProcessEnvironment environmentOf(const OutsidePlanner& planner)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PYTHONUNBUFFERED", "1"); // Python would hold its output back from a pipe.
    for (const auto& [name, value] : planner.environment)
        environment.insert(textOf(name), textOf(value));
    if (planner.environment.contains("VIRTUAL_ENV"))
        environment.insert("PATH", environment.value("VIRTUAL_ENV") + "/bin:" + environment.value("PATH"));
    return environment;
}

/// The last lines up to a little after the last that names an error, since shutting down can print many more.
void takeLastLines(QStringList lines, Report& report)
{
    constexpr qsizetype kept = 20;
    constexpr qsizetype longest = 300;
    static const QRegularExpression error(R"(.*((Error|Exception)\b|\b(error|fatal|what\(\)):).*)");
    const qsizetype found = report.ending == Ending::Crashed ? lines.lastIndexOf(error) : -1;
    if (report.ending == Ending::Crashed && !lines.isEmpty())
        report.failure += ": " + oneLine(lines.value(found, lines.back()).trimmed().left(longest).toStdString());
    if (found >= 0 && found + kept / 2 < lines.size())
        lines = lines.first(found + 1).last(std::min(found + 1, kept / 2)) << "..." << lines.last(kept / 2);
    for (const QString& line : lines.last(std::min(lines.size(), kept + 1)))
        report.lastLines.push_back(oneLine(line.left(longest).toStdString()));
}

} // namespace

fs::path programOf(const OutsidePlanner& planner)
{
    const auto refuse = [&planner](const std::string& problem, const char* remedy) {
        return InputError({planner.source, 0, fmt::format("{}: {}", planner.name, problem), remedy});
    };
    if (std::error_code ignored; !fs::is_directory(planner.folder, ignored))
        throw refuse("there is no folder " + planner.folder.string(), "correct its working folder");

    // A link stays unresolved, as Python finds its environment by the path that it was started under.
    const fs::path name = planner.command.front();
    const fs::path program = name.has_parent_path() ? planner.folder / name : name;
    const QString found = QStandardPaths::findExecutable(
        toQString(program), environmentOf(planner).value("PATH").split(':', Qt::SkipEmptyParts));
    if (found.isEmpty())
        throw refuse(fmt::format("there is no program {} that can be run", program.string()),
                     name.has_parent_path() ? "check the path, and that the file is executable"
                                            : "install it, or write its path, starting with ./ for the working folder");
    return toPath(found);
}

Report runProcess(const OutsidePlanner& planner, const ProcessRequest& request, const Progress& progress)
{
    Report report{.planner = planner.name, .command = request.command};
    report.command.front() = programOf(planner);
    QStringList arguments{textOf(superviseFlag), toQString(request.scratch), toQString(request.lentWeights)};
    arguments += textsOf(report.command);
    Log log(request.log, "$ " + joinCommand(report.command) + '\n');

    QProcess process;
    process.setProcessEnvironment(environmentOf(planner));
    process.setWorkingDirectory(toQString(planner.folder));
    process.setProcessChannelMode(QProcess::MergedChannels);
    const Stopwatch stopwatch;
    process.start(toQString(programFolder() / "egoscope"), arguments);
    if (!process.waitForStarted(-1))
        throw InputError({toPath(process.program()), 0, "cannot be started", "build or install it"});

    std::exception_ptr interruption;
    for (bool isRunning = true, isStopping = false; isRunning;) {
        process.waitForReadyRead(20);
        isRunning = process.state() != QProcess::NotRunning;
        try {
            const std::string output = process.readAll().toStdString();
            log.add(output);
            if (progress.onOutput && !output.empty())
                progress.onOutput(output);
            if (progress.stop.stop_requested())
                throw Cancelled();
        } catch (const std::exception&) {
            interruption = std::current_exception();
        }
        if (isRunning && stopwatch.milliseconds() > 1000 * request.timeLimit)
            report.ending = Ending::TimedOut;
        if (isRunning && (interruption || report.ending == Ending::TimedOut) && !std::exchange(isStopping, true))
            process.write("\n");
    }
    if (interruption)
        std::rethrow_exception(interruption);

    report.seconds = std::round(stopwatch.milliseconds()) / 1000;
    if (report.ending == Ending::TimedOut) {
        report.failure = fmt::format("it was stopped at its time limit of {} s", request.timeLimit);
    } else if (const bool isSignal = process.exitStatus() == QProcess::CrashExit; isSignal || process.exitCode() != 0) {
        report.ending = Ending::Crashed;
        report.failure = isSignal ? "it crashed with " + nameOfSignal(process.exitCode())
                                  : fmt::format("it exited with code {}", process.exitCode());
    }
    log.close(report.failure.empty() ? fmt::format("it finished in {} s", report.seconds) : report.failure);
    takeLastLines(log.lastLines(), report);
    return report;
}

QString withoutEscapes(QString output)
{
    static const QRegularExpression escape(R"(\x1b\[[0-?]*[ -/]*[@-~])");
    return output.remove(escape);
}

int supervise(std::span<char*> arguments)
{
    if (arguments.size() < 3)
        throw InputError({"egoscope", 0, std::string(superviseFlag) + " is for its own use", "see egoscope --help"});
    return runProcessTree({arguments.begin() + 2, arguments.end()}, [arguments] {
        // Whoever holds the lock by now has put the weights back.
        std::stop_source noWaiting;
        noWaiting.request_stop();
        if (const fs::path weights = arguments[1]; !weights.empty())
            errorOf([&] { WeightsLoan(weights, {}, {.stop = noWaiting.get_token()}).end(); });
        if (std::error_code ignored; std::string_view(arguments[0]).find(scratchMark) != std::string_view::npos)
            fs::remove_all(arguments[0], ignored);
    });
}

} // namespace egoscope
