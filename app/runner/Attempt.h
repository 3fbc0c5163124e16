#pragma once

#include "app/folder/Report.h"
#include "app/runner/OutsidePlanner.h"
#include "planner/Progress.h"

#include <QTemporaryDir>

namespace egoscope {

/// One scenario for an outside planner.
struct Errand {
    std::filesystem::path scenario;
    std::filesystem::path solution; ///< The work is done in a folder beside this, and named after it.
};

/// What an outside planner left, before any of it is judged. Whatever has not been moved away is deleted with it.
struct Attempt {
    /// Makes the folder. Throws `InputError`.
    explicit Attempt(const std::filesystem::path& solution);

    [[nodiscard]] std::filesystem::path folder() const;
    [[nodiscard]] std::filesystem::path log() const { return folder() / "log"; }
    [[nodiscard]] std::filesystem::path files() const { return folder() / "out"; }

    QTemporaryDir scratch;
    Report report; ///< With no fingerprints yet.
    std::vector<std::string> notices;
    std::string whereabouts = "in {out} or beside {scenario}"; ///< Completes "it left no solution".
};

/// The weights that it would run with: its file's, with the changes.
[[nodiscard]] NamedValues weightsOf(const OutsidePlanner& planner);

/// Runs it on a copy of `scenario`. A crash or a time-out is a result. Throws `Cancelled`, or `InputError` when it
/// cannot be started.
[[nodiscard]] Attempt attempt(const OutsidePlanner& planner, const FileContent& scenario,
                              const std::filesystem::path& solution, const Progress& progress);

/// Whether the planner would find this very scenario by its name in a `--batch` list.
[[nodiscard]] bool findsByName(const OutsidePlanner& planner, const std::filesystem::path& scenario);

/// Runs it once, with `--batch`, on scenarios that it finds by name. There is no attempt for one that it reports
/// nothing on. The whole output goes to a new log in `folder`, which each attempt's log names.
[[nodiscard]] std::vector<std::optional<Attempt>> attemptTogether(const OutsidePlanner& planner,
                                                                  std::span<const Errand> errands,
                                                                  const std::filesystem::path& folder,
                                                                  const Progress& progress);

} // namespace egoscope
