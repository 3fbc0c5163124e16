#pragma once

#include "planner/lattice/Approach.h"

namespace egoscope::lattice {

/// A longitudinal and a lateral manoeuvre.
struct Pair {
    const Manoeuvre* along;
    const Manoeuvre* across;
};

/// Prepares what the kernel reads, and weighs what it returns. The approach must outlive it.
class Costing {
public:
    explicit Costing(Approach& approach, Kernel kernel = availableKernels().front());

    /// Takes over the aim's pacing after that has changed.
    void updatePacing();

    /// Samples the steps after `steps.first` evenly, at most `count` times. A manoeuvre that has ended follows `along`,
    /// which may be empty if none ends.
    void sampleSteps(StepRange steps, int count, Pieces along = {});

    /// The lateral curve, over some stations, that a manoeuvre follows once it has ended.
    void shareLateral(Pieces across, Interval stations);

    /// Appends the cost of each pair, without some of its terms.
    void appendCosts(std::span<const Pair> pairs, std::vector<double>& costs,
                     std::span<const CostKind> leftOut = {}) const;

    /// The parts of one pair's cost that are not zero.
    [[nodiscard]] NamedValues termsOf(Pair pair) const;

private:
    [[nodiscard]] TermBlock termsOfBlock(std::span<const Pair> pairs) const;

    Approach& m_approach;
    Kernel m_kernel;
    std::vector<Milestone> m_milestones;
    std::vector<Moment> m_moments;
    std::vector<Sample> m_across;
    Scene m_scene;
};

} // namespace egoscope::lattice
