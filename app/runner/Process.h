#pragma once

#include "app/folder/Report.h"
#include "app/runner/OutsidePlanner.h"
#include "planner/Progress.h"

#include <span>

class QString;

namespace egoscope {

/// A log holds this much of the output's start, and then only its end.
constexpr std::size_t maxLogBytes = std::size_t{64} << 20;

/// In the name of every folder that holds a run in progress.
constexpr std::string_view scratchMark = ".running-";

struct ProcessRequest {
    std::vector<std::string> command;
    double timeLimit = 0;
    std::filesystem::path log;

    /// Should this process be killed, the first is deleted and the second is returned from its `WeightsLoan`.
    std::filesystem::path scratch;
    std::filesystem::path lentWeights;
};

/// The planner's program, by its folder or its `PATH`. Throws `InputError` when that or the folder is missing.
[[nodiscard]] std::filesystem::path programOf(const OutsidePlanner& planner);

/// Runs a command in the planner's folder and environment, with no shell and no input. Both of its outputs go to the
/// log and to `progress`. Nothing that it started outlives this call, or this process. Fills in the report's command,
/// ending, seconds, failure and last lines. Throws `Cancelled` or `InputError`.
[[nodiscard]] Report runProcess(const OutsidePlanner& planner, const ProcessRequest& request, const Progress& progress);

/// A program's output without the sequences that colour a terminal or move its cursor.
[[nodiscard]] QString withoutEscapes(QString output);

/// `runProcess` starts `egoscope` with this first argument, and that calls `supervise` with the rest.
constexpr std::string_view superviseFlag = "--supervise";
[[nodiscard]] int supervise(std::span<char*> arguments);

} // namespace egoscope
