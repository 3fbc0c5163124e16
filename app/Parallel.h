#pragma once

#include <functional>

namespace egoscope {

/// Calls `work` with each index below `count`, starting them in order, on `jobs` threads, or one a core for zero. Once
/// a call throws, no more are started, and its exception is thrown when the rest have ended.
void inParallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

} // namespace egoscope
