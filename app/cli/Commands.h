#pragma once

#include "app/ExplainSolution.h"
#include "app/JudgeSolution.h"
#include "app/PlanScenario.h"
#include "app/batch/Slurm.h"
#include "app/cli/PlannerOptions.h"
#include "app/folder/Run.h"
#include "app/import/Import.h"
#include "app/stress/Stress.h"
#include "app/tune/Tune.h"

/// Each command prints its result and returns the exit code. Bad input throws `InputError`.
namespace egoscope::cli {

enum ExitCode { Done = 0, GateFailed = 1, BadInput = 2, Interrupted = 130 };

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

/// What a finished batch must meet.
struct Gates {
    bool strict = false;
    std::string minPassRate;
    std::filesystem::path baseline;
};

struct BatchOptions {
    BatchRequest request;
    PlannerOptions planner;
    std::vector<std::string> plannerNames;
    std::string shard;
    bool usesSlurm = false;
    SlurmRequest slurm; ///< Its `shardArguments` are the whole command line after the program.
    Gates gates;
    bool json = false;
};

struct MergeOptions {
    std::vector<std::filesystem::path> sources;
    std::filesystem::path output;
    Gates gates;
    bool json = false;
};

struct CompareOptions {
    std::filesystem::path before;
    std::filesystem::path after;
    std::vector<std::string> planners;
    bool inFull = false;
    bool strict = false;
    bool json = false;
};

struct TuneOptions {
    TuneRequest request;
    PlannerOptions planner;
    std::string objective{objectiveNames.front()};
    bool json = false;
};

struct FindOptions {
    std::filesystem::path folder;
    std::vector<std::string> words;
    std::filesystem::path like;
    std::size_t top = 5;
    bool inFull = false;
    bool json = false;
};

struct EditOptions {
    std::filesystem::path scenario;
    std::vector<std::string> words;
    std::filesystem::path output;
    bool inFull = false;
    bool json = false;
};

struct ImportOptions {
    ImportRequest request;
    std::vector<double> goal; ///< x and y, or nothing.
    std::filesystem::path output;
    bool json = false;
};

struct StressOptions {
    StressRequest request;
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
[[nodiscard]] ExitCode runMerge(const MergeOptions& options);
[[nodiscard]] ExitCode runCompare(const CompareOptions& options);
[[nodiscard]] ExitCode compareScenarios(const CompareOptions& options);
[[nodiscard]] ExitCode runEdit(const EditOptions& options);
[[nodiscard]] ExitCode runImport(const ImportOptions& options);
[[nodiscard]] ExitCode runStress(const StressOptions& options);
[[nodiscard]] ExitCode runTune(const TuneOptions& options);
[[nodiscard]] ExitCode runOpen(const OpenOptions& options);
[[nodiscard]] ExitCode runFind(const FindOptions& options);
[[nodiscard]] ExitCode runInfo(const InfoOptions& options);
[[nodiscard]] ExitCode runDemo(const DemoOptions& options);
/// Takes the whole command line after the program.
[[nodiscard]] ExitCode runRender(const std::vector<std::string>& arguments);

/// An empty target opens an empty window.
[[nodiscard]] ExitCode runWindow(const std::filesystem::path& target);

} // namespace egoscope::cli
