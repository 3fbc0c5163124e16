#include "app/generate/Sumo.h"

#include "app/QtPaths.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace egoscope::generate {

std::filesystem::path sumoProgram(const std::string& name)
{
    QString path = QStandardPaths::findExecutable(textOf(name));
    if (path.isEmpty() && !qEnvironmentVariableIsEmpty("SUMO_HOME"))
        path = QStandardPaths::findExecutable(textOf(name), {qEnvironmentVariable("SUMO_HOME") + "/bin"});
    if (path.isEmpty())
        throw InputError({.problem = "generating needs SUMO, and its " + name + " is not on the PATH",
                          .remedy = "install it with: sudo apt install sumo"});
    return toPath(path);
}

FileContent runSumo(const std::string& program, std::span<const FileContent* const> inputs,
                    const std::string& arguments, const std::stop_token& stop)
{
    const QTemporaryDir scratch;
    const std::filesystem::path folder = toPath(scratch.path());
    if (!scratch.isValid())
        throw WriteError(toPath(QDir::tempPath()), scratch.errorString().toStdString());
    for (const FileContent* input : inputs)
        writeFile({folder / input->path, input->bytes});

    // With SUMO_HOME set, Debian's programs look for data files that only sumo-tools has.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("SUMO_HOME");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(scratch.path());
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(toQString(sumoProgram(program)),
                  textOf(arguments + " --xml-validation never --no-warnings").split(' '), QIODevice::ReadOnly);
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(50))
        if (stop.stop_requested())
            process.kill();
    if (stop.stop_requested())
        throw Cancelled();
    if (process.error() != QProcess::UnknownError && process.error() != QProcess::Timedout)
        throw InputError({program, 0, process.errorString().toStdString(), "check SUMO's installation"});
    if (process.exitCode() != 0)
        throw InputError({program, 0, "failed: " + process.readAll().simplified().left(300).toStdString(),
                          "try another area or other road classes"});
    return {program + "'s output", readFile(folder / "out.xml").bytes};
}

} // namespace egoscope::generate
