#pragma once

#include "model/io/Files.h"
#include "planner/Progress.h"

#include <vector>

namespace egoscope {

/// One of OpenStreetMap's web services, used by their rules. Over all of a user's processes, requests go one at a time
/// and a second apart, and none goes for 30 s after a refusal for too many.
struct MapService {
    static constexpr int patienceSeconds = 120;

    std::string name;
    std::string endpoint;
    std::string setting; ///< How the user changes the endpoint.
    long long mostBytes = 0;

    using Parameters = std::vector<std::pair<std::string, std::string>>;

    /// Calls `read` with the answer, named by the endpoint. One that `read` does not throw on is cached for 30 days.
    /// Throws `InputError` or `Cancelled`.
    void ask(const Parameters& parameters, const std::function<void(const FileContent&)>& read,
             const Progress& progress) const;
};

} // namespace egoscope
