#pragma once

#include "model/io/Diagnostic.h"

#include <functional>

namespace egoscope {

/// The line to show if `work` throws; empty if it does not.
inline std::string errorOf(const std::function<void()>& work)
{
    try {
        work();
        return {};
    } catch (const std::exception& error) {
        return oneLine(error.what());
    }
}

} // namespace egoscope
