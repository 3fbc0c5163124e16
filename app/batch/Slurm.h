#pragma once

#include "app/batch/Batch.h"

namespace egoscope {

struct SlurmRequest {
    std::size_t shards = 0;           ///< Zero for one to about a hundred jobs.
    std::vector<std::string> options; ///< For `sbatch`.

    /// What egoscope is run with. Each shard gets `--shard I/N` after its arguments.
    std::vector<std::string> shardArguments;
    std::vector<std::string> mergeArguments;
};

struct SlurmJobs {
    std::size_t shards = 0;
    std::string array; ///< Slurm's id.
    std::string merge;
};

/// Submits a job array of the batch's shards, and a job that merges them once all have ended, well or not. The nodes
/// must see egoscope, the inputs and the folder under the same paths. Throws `InputError`.
[[nodiscard]] SlurmJobs submitBatch(const BatchRequest& batch, const SlurmRequest& request);

} // namespace egoscope
