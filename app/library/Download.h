#pragma once

#include "planner/Progress.h"

#include <filesystem>
#include <vector>

namespace egoscope {

/// A data set of 582 CommonRoad scenarios on the Hugging Face Hub.
constexpr std::string_view publicCollection = "TUM-AVS/PlannerForge-Scenarios";

/// `HF_ENDPOINT`, or else the Hub's own address.
[[nodiscard]] std::string hubEndpoint();

struct DownloadRequest {
    std::string endpoint;
    std::filesystem::path folder;
};

struct DownloadResult {
    std::size_t fetched = 0;
    std::size_t present = 0;            ///< They were there already.
    std::vector<std::string> different; ///< Names at which the user has something else, which was left as it is.

    [[nodiscard]] std::string text() const;
};

/// Fetches those `.xml` files of `publicCollection` that the folder lacks, and checks each against the listing. Throws
/// `InputError` or `Cancelled` with every finished file kept and no part of another, so a second call resumes.
[[nodiscard]] DownloadResult downloadCollection(const DownloadRequest& request, const Progress& progress = {});

} // namespace egoscope
