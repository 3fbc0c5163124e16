#pragma once

#include "checker/Ego.h"
#include "model/run/Verdict.h"

#include <functional>

/// How a check turns its evidence into a result.
namespace egoscope {

/// The evidence of each ego in turn, marked with its problem, which the text names too when there are several.
[[nodiscard]] std::vector<Evidence> gather(std::span<const Ego> egos,
                                           const std::function<std::vector<Evidence>(const Ego&)>& evidenceOf);

/// PASS without evidence; otherwise a FAIL of the whole run, whose message is the first piece.
[[nodiscard]] Check outcomeOf(std::string name, std::vector<Evidence> evidence);

/// The same, but with the evidence sorted by step and failing at those steps. SKIP instead of PASS when an ego
/// lacks states to judge.
[[nodiscard]] Check outcomeAtSteps(std::string name, std::vector<Evidence> evidence, std::span<const Ego> egos);

/// The steps of all the evidence that has any.
[[nodiscard]] std::vector<StepRange> spansOf(std::span<const Evidence> evidence);

/// Turns a PASS into a SKIP: part of the run could not be judged.
void skipUnlessFailed(Check& check, std::string message);

/// Why a check that needs an ego's planning problem fails without it.
[[nodiscard]] Evidence unknownProblem(const Ego& ego);

/// Why an ego that `isCutOff` cannot be judged to its end.
[[nodiscard]] std::string describeCutOff(const Ego& ego);

/// `12.65 m`, `3.1 cm` or `0.04 mm`.
[[nodiscard]] std::string describeLength(double metres);

/// `(12.00, -3.50)`
[[nodiscard]] std::string describePlace(Point place);

/// `car 15`, or `obstacle 15` when its type is unknown.
[[nodiscard]] std::string describe(const Obstacle& obstacle);

} // namespace egoscope
