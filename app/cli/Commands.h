#pragma once

#include "app/ExplainSolution.h"
#include "app/JudgeSolution.h"
#include "app/batch/Batch.h"
#include "app/cli/PlannerOptions.h"
#include "app/folder/Run.h"

/// Each command prints its result and returns the exit code. Bad input throws `InputError`.
namespace egoscope::cli {

enum ExitCode { Done = 0, GateFailed = 1, BadInput = 2 };

struct VerdictOptions {
    JudgeRequest request;
    bool strict = false;
    bool json = false;
};

struct ExplainOptions {
    ExplainRequest request;
    bool inFull = false;
    bool json = false;
};

struct PlanOptions {
    PlanRequest request;
    PlannerOptions planner;
    bool strict = false;
    bool json = false;
};

struct BatchOptions {
    BatchRequest request;
    PlannerOptions planner;
    bool strict = false;
    bool json = false;
};

struct OpenOptions {
    OpenRequest request;
    std::string appUrl;
    std::uint16_t port = 0;
    bool noBrowser = false;
    bool onlyPaths = false;
};

struct InfoOptions {
    std::filesystem::path scenario;
    bool inFull = false;
    bool strict = false;
    bool json = false;
};

struct DemoOptions {
    std::string name;
    std::filesystem::path root;
    bool noWindow = false;
};

[[nodiscard]] ExitCode runVerdict(const VerdictOptions& options);
[[nodiscard]] ExitCode runExplain(const ExplainOptions& options);
[[nodiscard]] ExitCode runPlan(const PlanOptions& options);
[[nodiscard]] ExitCode runBatch(const BatchOptions& options);
[[nodiscard]] ExitCode runOpen(const OpenOptions& options);
[[nodiscard]] ExitCode runInfo(const InfoOptions& options);
[[nodiscard]] ExitCode runDemo(const DemoOptions& options);
/// Takes the whole command line after the program.
[[nodiscard]] ExitCode runRender(const std::vector<std::string>& arguments);

/// An empty target opens an empty window.
[[nodiscard]] ExitCode runWindow(const std::filesystem::path& target);

} // namespace egoscope::cli
