#pragma once

#include "app/edit/Operation.h"

namespace egoscope {

/// So that a variant's history stays short enough for its root element.
constexpr std::size_t maxOperations = 100;

/// Reads `brake 12 at=2 rate=6; add truck`: each verb begins an operation. Throws `InputError`.
[[nodiscard]] std::vector<Operation> readOperations(std::string_view text);

/// Reads back as the same.
[[nodiscard]] std::string describe(const Operation& operation);
[[nodiscard]] std::string describe(std::span<const Operation> operations);

/// `brake ID [at= rate= to= until=]`
[[nodiscard]] std::string usageOf(const Syntax& syntax);

} // namespace egoscope
