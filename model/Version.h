#pragma once

#include <string>

namespace egoscope {

/// The program that wrote a trace or a verdict.
struct Producer {
    std::string name;
    std::string version;

    [[nodiscard]] bool isEgoscope() const;
};

[[nodiscard]] Producer thisProgram();

} // namespace egoscope
