#include "app/QtPaths.h"
#include "app/batch/BatchFiles.h"
#include "app/batch/Merge.h"
#include "app/cli/BatchEnding.h"
#include "app/cli/Console.h"
#include "app/runner/CommandText.h"
#include "model/io/Json.h"

#include <fmt/format.h>

namespace egoscope::cli {
namespace {

Shard shardOf(const std::string& text)
{
    const QStringList numbers = textOf(text).split('/');
    const Shard shard{numbers.front().toULong(), numbers.back().toULong()};
    if (numbers.size() != 2 || shard.index < 1 || shard.index > shard.count || shard.count > Shard::most)
        throw InputError({.problem = "--shard cannot be " + inQuotes(text),
                          .remedy = fmt::format("write I/N, with I from 1 to N, and N up to {}", Shard::most)});
    return shard;
}

/// Without any `--shard`, since it stands for the whole batch.
std::string commandOf(const std::vector<std::string>& arguments)
{
    std::vector<std::string> words{"egoscope"};
    for (std::size_t i = 0; i < arguments.size(); ++i)
        if (arguments[i] == "--shard")
            ++i;
        else if (!arguments[i].starts_with("--shard="))
            words.push_back(arguments[i]);
    return joinCommand(words);
}

BatchRequest requestOf(const BatchOptions& options)
{
    BatchRequest request = options.request;
    if (request.paths.empty() && request.pairs.empty())
        throw InputError({"egoscope batch", 0, "PATH is required", "see egoscope batch --help"});
    if (request.solutions.empty() && request.pairs.empty())
        request.planners = plannersOf(options.planner, options.plannerNames);
    else if (options.planner != PlannerOptions() || !options.plannerNames.empty() || request.timeLimit > 0)
        throw InputError(
            {.problem = "solutions that exist are only judged", .remedy = "leave out the planner's options"});
    if (!options.shard.empty())
        request.shard = shardOf(options.shard);
    if (options.usesSlurm) // A shard has only the cores that were asked of Slurm.
        request.jobs = std::max(1U, request.jobs);
    request.command = commandOf(options.slurm.shardArguments);
    return request;
}

void submit(const BatchRequest& request, const BatchOptions& options)
{
    SlurmRequest slurm = options.slurm;
    slurm.mergeArguments = {"merge", std::filesystem::absolute(request.folder)};
    if (options.gates.strict)
        slurm.mergeArguments.emplace_back("--strict");
    if (!options.gates.minPassRate.empty())
        slurm.mergeArguments.push_back("--min-pass-rate=" + options.gates.minPassRate);
    if (!options.gates.baseline.empty())
        slurm.mergeArguments.push_back("--baseline=" + options.gates.baseline.string());
    const SlurmJobs jobs = submitBatch(request, slurm);
    const std::string log = request.folder / batchSlurmName / "merge.log";
    if (options.json)
        fmt::print(
            "{}\n",
            jsonText({{"shards", jobs.shards}, {"arrayJob", jobs.array}, {"mergeJob", jobs.merge}, {"log", log}}));
    else
        printLine(fmt::format("submitted {} shards as job {}; job {} merges them, and prints the result to {}",
                              jobs.shards, jobs.array, jobs.merge, log));
}

BatchResult runWithProgress(const BatchRequest& request)
{
    ProgressLine line;
    return runBatch(request, {}, [&line](const BatchStatus& status) {
        line.show(double(status.done) / double(std::max<std::size_t>(1, status.total)), status.text());
    });
}

} // namespace

ExitCode runBatch(const BatchOptions& options)
{
    const BatchRequest request = requestOf(options);
    const BatchEnding ending(options.gates, request.folder);
    if (options.usesSlurm && !request.shard) {
        submit(request, options);
        return Done;
    }
    const Gates& gates = options.gates;
    if (request.shard && !options.usesSlurm && (gates.strict || !gates.minPassRate.empty() || !gates.baseline.empty()))
        throw InputError(
            {.problem = "a gate is for the whole batch, and not for a shard", .remedy = "give it to merge"});

    const BatchResult result = runWithProgress(request);
    printNotices(result.notices);
    if (!request.shard)
        return ending.finish(options.json);
    if (options.json)
        fmt::print(
            "{}\n",
            jsonText({{"shard", options.shard}, {"scenarios", result.status.total}, {"passed", result.status.passed}}));
    else
        printLine(fmt::format("shard {}: {} of {} passed; once all have run, egoscope merge joins them", options.shard,
                              result.status.passed, result.status.total));
    return Done;
}

ExitCode runMerge(const MergeOptions& options)
{
    const std::filesystem::path& folder = options.output.empty() ? options.sources.front() : options.output;
    const BatchEnding ending(options.gates, folder);
    printNotices(mergeBatch(options.sources, folder));
    return ending.finish(options.json);
}

} // namespace egoscope::cli
