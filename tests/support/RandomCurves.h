#pragma once

#include "planner/lattice/Limits.h"
#include "tests/support/Random.h"

namespace egoscope::test {

/// A longitudinal and a lateral manoeuvre from time and station zero, many of them near Apollo's limits.
struct RandomCurves {
    explicit RandomCurves(Random& random) : seconds(random.between(0.3, 8))
    {
        using namespace lattice;
        const CurvePoint from{0, random.between(0, 35), random.between(-4, 3)};
        const double duration = seconds * random.between(0.4, 1.1);
        CurvePoint to{0, std::max(0.0, from.first + random.within(1.5) * duration), random.within(2)};
        to.value = ((from.first + to.first) / 2 + random.within(0.05) * duration * duration) * duration;
        along = thenHold(0, random.between(0, 1) < 0.5 ? quartic(from, to, duration) : quintic(from, to, duration),
                         duration);

        const double length = std::max(3.0, from.first * random.between(0.8, 5));
        const double bend = 2 / std::max(from.first * from.first, 10.0);
        across = thenHold(
            0, quintic({random.within(2), random.within(0.1), random.within(bend)}, {random.within(3.5)}, length),
            length);
    }

    [[nodiscard]] bool isAccepted(const lattice::Limits& limits) const
    {
        return !lattice::longitudinalFault(along.pieces, {0, seconds}, limits) &&
               lattice::keepsLateralLimit(along.pieces, across.pieces, {0, seconds}, limits.lateralAcceleration);
    }

    double seconds;
    lattice::Manoeuvre along;
    lattice::Manoeuvre across;
};

} // namespace egoscope::test
