#pragma once

#include "planner/CostWeights.h"

#include <bitset>
#include <vector>

/// The cost of many motions at once, one in each lane of a vector. Everything here is a float in the frame of the
/// reference line; what is chosen by these costs is validated in doubles.
namespace egoscope::lattice {

constexpr std::size_t blockSize = 16;

struct alignas(blockSize * sizeof(float)) Lanes : std::array<float, blockSize> {};

/// A `Manoeuvre` in each lane.
struct ManoeuvreBlock {
    std::array<Lanes, 2> starts;
    std::array<std::array<Lanes, 6>, 2> coefficients;
    Lanes end;
};

using TermBlock = std::array<Lanes, costTermCount>;

/// A value and its three derivatives.
using Sample = std::array<float, 4>;

/// An obstacle at one step, as a box of stations and offsets.
struct Blocker {
    float station = 0;
    float offset = 0;
    float halfLength = 0;
    float halfWidth = 0;
    float speed = 0;     ///< Along the line.
    float certainty = 1; ///< How much it counts.
    bool isLight = false;
    bool isParked = false;
};

/// One instant at which the cost is sampled.
struct Moment {
    float time = 0;
    float duration = 0; ///< The seconds that it stands for.
    float doubt = 0;    ///< How many seconds the blockers were extrapolated.

    Sample along{}; ///< For lanes whose longitudinal manoeuvre has ended.
    std::span<const Blocker> blockers;
};

/// One knot of the corridor.
struct Milestone {
    float curvature;
    float curvatureRate;
    float desiredSpeed;
    float bendSpeed; ///< The most from which the bends ahead can be taken.
    float speedLimit;
    float roomRight;
    float roomLeft;
    float ownRight;
    float ownLeft;
    float laneWidth;
};

struct Scene {
    std::span<const Milestone> milestones;
    std::span<const Moment> moments;

    /// For lanes whose lateral manoeuvre has ended: the offset at each whole station from `firstStation`. May be empty
    /// when none ends.
    std::span<const Sample> across;
    float firstStation = 0;

    float halfLength = 0;
    float halfWidth = 0;
    float centreAhead = 0; ///< Of the rear axle.
    float wheelbase = 0;
    float goalPace = 0; ///< The steady speed that meets the goal.

    std::bitset<costTermCount> isWanted; ///< Other terms may be left at zero.

    // Beyond these, comfort suffers.
    float easyAcceleration = 0;
    float easyCornering = 0;
    float easySteering = 0;
};

/// Gives each term, unweighted, summed over the scene's moments.
using Kernel = void (*)(const Scene& scene, const ManoeuvreBlock& along, const ManoeuvreBlock& across,
                        TermBlock& terms);

/// The builds of the kernel that this processor runs, the widest first. All give the same bits.
[[nodiscard]] const std::vector<Kernel>& availableKernels();

// The scales of the terms that an estimate of the cost to go must know.
constexpr float speedScale = 0.1F;
constexpr float offsetScale = 0.1F;

} // namespace egoscope::lattice
