#pragma once

#include "model/vehicle/Vehicle.h"
#include "model/vehicle/VehicleState.h"

#include <string>

/// The layout of a solution file, for its reader and its writer.
namespace egoscope {

struct ElementNames {
    std::string list;
    std::string item;
};

/// `ksTrajectory` and `ksState`, and so on.
[[nodiscard]] ElementNames stateElements(VehicleModel model);
[[nodiscard]] ElementNames inputElements(VehicleModel model);

/// An element's name, and the member that holds its value.
struct Field {
    const char* name;
    double* value;
};

/// The fields of a state but its time, in the file's order. A point mass's velocity goes through `velocity`.
[[nodiscard]] std::vector<Field> fieldsOf(VehicleModel model, VehicleState& state, Point& velocity);
[[nodiscard]] std::vector<Field> fieldsOf(VehicleModel model, VehicleInput& input);

/// The parts of a `benchmark_id`, or of a list in one, without spaces or brackets.
[[nodiscard]] std::vector<std::string> splitBenchmarkId(std::string_view text, char separator);

} // namespace egoscope
