// Prints random curves near the limits, with the planner's decision on each, for prove_curves.py.
#include "tests/support/RandomCurves.h"

#include <fmt/format.h>

using namespace egoscope;

int main()
{
    const lattice::Limits limits;
    const auto print = [](const lattice::Manoeuvre& manoeuvre) {
        fmt::print("[[0, [{}]], [{}, [{}]]]", fmt::join(manoeuvre.pieces[0].polynomial.coefficients, ", "),
                   manoeuvre.pieces[1].start, fmt::join(manoeuvre.pieces[1].polynomial.coefficients, ", "));
    };
    const auto scaled = [&](double factor) {
        return lattice::Limits{limits.topSpeed,
                               {factor * limits.acceleration.low, factor * limits.acceleration.high},
                               {factor * limits.jerk.low, factor * limits.jerk.high},
                               factor * limits.lateralAcceleration};
    };

    test::Random random(8);
    for (int i = 0; i < 10'000; ++i) {
        const test::RandomCurves curves(random);
        if (curves.isAccepted(scaled(0.98)) || !curves.isAccepted(scaled(1.02)))
            continue;
        fmt::print(R"({{"accepted": {}, "seconds": {}, "along": )", curves.isAccepted(limits), curves.seconds);
        print(curves.along);
        fmt::print(R"(, "across": )");
        print(curves.across);
        fmt::print("}}\n");
    }
}
