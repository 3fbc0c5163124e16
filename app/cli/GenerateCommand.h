#pragma once

#include "app/cli/Commands.h"
#include "app/generate/Generate.h"
#include "app/generate/MapSource.h"

namespace egoscope::cli {

struct GenerateOptions {
    MapSource source;
    std::string box;
    WishTexts wishes;
    GenerateRequest request;
    bool json = false;
};

[[nodiscard]] ExitCode runGenerate(const GenerateOptions& options);

} // namespace egoscope::cli
