#include "app/batch/Slurm.h"

#include "app/ErrorOf.h"
#include "app/Platform.h"
#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/Journal.h"
#include "app/batch/PathList.h"

#include <QProcess>
#include <QStandardPaths>

#include <fmt/format.h>

namespace egoscope {

namespace fs = std::filesystem;

namespace {

std::string shellWord(std::string_view text)
{
    return '\'' + textOf(text).replace('\'', R"('\'')").toStdString() + '\'';
}

/// `ending` goes after the arguments as it is.
std::string scriptFor(const std::vector<std::string>& arguments, const std::string& ending)
{
    std::string script = fmt::format("#!/bin/sh\ncd {} || exit 2\nexec {}", shellWord(fs::current_path().native()),
                                     shellWord((programFolder() / "egoscope").native()));
    for (const std::string& argument : arguments)
        script += ' ' + shellWord(argument);
    return script + ending + '\n';
}

std::string outputOf(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        throw InputError({.problem = fmt::format("{} failed: {}", program.toStdString(),
                                                 process.readAllStandardError().trimmed().toStdString()),
                          .remedy = "check the cluster, and the options given with --sbatch"});
    return process.readAllStandardOutput().trimmed().toStdString();
}

/// Returns the job's id. `log` is a pattern of Slurm's for a name beside the script.
std::string submit(const FileContent& script, const QString& log, QStringList options, const SlurmRequest& request)
{
    writeFile(script);
    options = QStringList{"--parsable", "--job-name=egoscope"} + textsOf(request.options) + options;
    options << "--output=" + toQString(script.path.parent_path()).replace('%', "%%") + '/' + log
            << toQString(script.path);
    const std::string answer = outputOf("sbatch", options);
    return answer.substr(0, answer.find(';'));
}

} // namespace

SlurmJobs submitBatch(const BatchRequest& batch, const SlurmRequest& request)
{
    if (QStandardPaths::findExecutable("sbatch").isEmpty())
        throw InputError(
            {.problem = "--slurm needs the program sbatch", .remedy = "run this on a login node of the cluster"});
    const std::size_t jobs = prepareBatch(batch);
    SlurmJobs submitted{request.shards > 0 ? request.shards : std::clamp<std::size_t>((jobs + 99) / 100, 2, 100)};
    submitted.shards = std::min(submitted.shards, jobs);

    const fs::path folder = fs::absolute(batch.folder) / batchSlurmName;
    std::string ending = fmt::format(R"( --shard "$SLURM_ARRAY_TASK_ID/{}")", submitted.shards);
    if (std::ranges::count(batch.paths, standardInput) + std::ranges::count(batch.solutions, standardInput) > 0 ||
        batch.pairs == standardInput) {
        writeFile({folder / "input", readStandardInput()});
        ending += " < " + shellWord((folder / "input").native());
    }
    // Should a shard never start, what it wrote the last time must not pass for its result.
    for (std::size_t index = 1; index <= submitted.shards; ++index)
        markUnfinished(batch.folder, {index, submitted.shards});

    submitted.array = submit(
        {folder / "shard.sh", scriptFor(request.shardArguments, ending)}, "shard-%a.log",
        {QString("--array=1-%1").arg(submitted.shards), QString("--cpus-per-task=%1").arg(std::max(1U, batch.jobs))},
        request);
    try {
        submitted.merge = submit({folder / "merge.sh", scriptFor(request.mergeArguments, {})}, "merge.log",
                                 {"--dependency=afterany:" + textOf(submitted.array)}, request);
    } catch (const InputError&) {
        errorOf([&] { outputOf("scancel", {textOf(submitted.array)}); });
        throw;
    }
    return submitted;
}

} // namespace egoscope
