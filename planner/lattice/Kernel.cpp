// Highway compiles this file once for each instruction set.
#include "planner/lattice/Kernel.h"

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL) // NOLINT(readability-identifier-naming)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "planner/lattice/Kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace egoscope::lattice::HWY_NAMESPACE { // NOLINT(readability-identifier-naming)
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// No fused or approximate operation is used, and no lane is added to another: so the width cannot change a result.
constexpr hn::CappedTag<float, blockSize> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
using Floats = hn::Vec<decltype(floats)>;

HWY_INLINE Floats all(float value)
{
    return hn::Set(floats, value);
}

HWY_INLINE Floats squared(Floats value)
{
    return value * value;
}

HWY_INLINE Floats positive(Floats value)
{
    return hn::Max(value, all(0));
}

HWY_INLINE Floats clamped(Floats value, float low, float high)
{
    return hn::Min(hn::Max(value, all(low)), all(high));
}

struct Derivatives {
    Floats value;
    Floats first;
    Floats second;
    Floats third;
};

HWY_INLINE Derivatives sample(const ManoeuvreBlock& block, std::size_t lane, Floats place)
{
    const auto isFirst = place < hn::Load(floats, &block.starts[1][lane]);
    const auto pick = [&](const Lanes& first, const Lanes& second) HWY_ATTR {
        return hn::IfThenElse(isFirst, hn::Load(floats, &first[lane]), hn::Load(floats, &second[lane]));
    };
    const auto c = [&](std::size_t power)
                       HWY_ATTR { return pick(block.coefficients[0][power], block.coefficients[1][power]); };
    const Floats x = place - pick(block.starts[0], block.starts[1]);
    return {c(0) + x * (c(1) + x * (c(2) + x * (c(3) + x * (c(4) + x * c(5))))),
            c(1) + x * (all(2) * c(2) + x * (all(3) * c(3) + x * (all(4) * c(4) + x * all(5) * c(5)))),
            all(2) * c(2) + x * (all(6) * c(3) + x * (all(12) * c(4) + x * all(20) * c(5))),
            all(6) * c(3) + x * (all(24) * c(4) + x * all(60) * c(5))};
}

HWY_INLINE Derivatives either(hn::Mask<decltype(floats)> isFirst, const Derivatives& first, const Derivatives& second)
{
    return {hn::IfThenElse(isFirst, first.value, second.value), hn::IfThenElse(isFirst, first.first, second.first),
            hn::IfThenElse(isFirst, first.second, second.second), hn::IfThenElse(isFirst, first.third, second.third)};
}

/// Reads, in each lane, from one row of a table of floats.
template <typename Row>
class Rows {
public:
    HWY_INLINE Rows(std::span<const Row> table, Floats place)
        : m_first(reinterpret_cast<const float*>(table.data())),
          m_row(hn::ConvertTo(integers, clamped(hn::IfThenElseZero(place > all(0), place), 0, float(table.size() - 1))))
    {
    }

    HWY_INLINE Floats row() const { return hn::ConvertTo(floats, m_row); }

    HWY_INLINE Floats column(std::size_t byteOffset) const
    {
        return hn::GatherIndex(floats, m_first + byteOffset / sizeof(float),
                               m_row * hn::Set(integers, sizeof(Row) / sizeof(float)));
    }

private:
    const float* m_first;
    hn::Vec<decltype(integers)> m_row;
};

HWY_INLINE Derivatives sampleAcross(const Scene& scene, const ManoeuvreBlock& block, std::size_t lane, Floats station)
{
    const auto isOwn = station < hn::Load(floats, &block.end[lane]);
    if (scene.across.empty() || hn::AllTrue(floats, isOwn))
        return sample(block, lane, station);
    const Floats place = station - all(scene.firstStation);
    const Rows rows(scene.across, place + all(0.5F));
    const Floats x = clamped(place - rows.row(), -1, 1);
    const Floats first = rows.column(sizeof(float));
    const Floats second = rows.column(2 * sizeof(float));
    const Floats third = rows.column(3 * sizeof(float));
    const Derivatives shared{rows.column(0) + x * (first + all(0.5F) * x * second),
                             first + x * (second + all(0.5F) * x * third), second + x * third, third};
    return hn::AllFalse(floats, isOwn) ? shared : either(isOwn, sample(block, lane, station), shared);
}

/// The ego's box in stations and offsets.
struct Outline {
    Floats station;
    Floats offset;
    Floats halfWidth;
    Floats speed;
};

struct Closeness {
    Floats inverseDistance;
    Floats risk;
    Floats shortfall;
    Floats clearance;
};

HWY_INLINE Closeness closenessOf(const Scene& scene, const Moment& moment, const Outline& ego)
{
    constexpr float farAlong = 60;
    constexpr float farAcross = 3;
    const Floats sharpnessAlong = all(1) / (all(2 + 0.5F * moment.doubt) + all(0.5F) * hn::Abs(ego.speed));
    const Floats sharpnessAcross = all(1 / (0.6F + 0.1F * moment.doubt));
    const Floats perBerth = all(1) / (all(1.5F + moment.doubt) + all(0.25F) * hn::Abs(ego.speed));
    Closeness sum{all(0), all(0), all(0), all(0)};
    for (const Blocker& blocker : moment.blockers) {
        const Floats ahead = all(blocker.station) - ego.station;
        const Floats along = hn::Abs(ahead) - all(blocker.halfLength + scene.halfLength);
        const Floats across = hn::Abs(all(blocker.offset) - ego.offset) - all(blocker.halfWidth) - ego.halfWidth;
        auto counts = hn::And(across < all(farAcross), along < all(farAlong));
        if (blocker.isLight) // It counts until the ego's front has passed it.
            counts = hn::And(counts, ahead > all(scene.halfLength));
        if (hn::AllFalse(floats, counts))
            continue;
        const auto add = [&](Floats& total, Floats value)
                             HWY_ATTR { total = total + hn::IfThenElseZero(counts, all(blocker.certainty) * value); };

        // Clearance counts the deceleration that the one behind needs, too.
        const Floats gap = positive(along);
        const Floats inLine = clamped(all(0.5F) - across, 0, 1);
        const auto isLeader = ahead > all(0);
        const Floats front = hn::IfThenElse(isLeader, all(blocker.speed), ego.speed);
        const Floats rear = hn::IfThenElse(isLeader, ego.speed, all(blocker.speed));
        const Floats braking = squared(positive(rear - front)) / (gap + gap + all(1));
        const Floats intrusion = clamped(all(1) - hn::Max(along * perBerth, across * all(1 / 0.5F)), 0, 2);
        // At a crawl a narrow gap does no harm.
        const Floats pace = clamped((hn::Abs(ego.speed) + all(std::abs(blocker.speed))) * all(0.25F), 0.05F, 1);
        if (constexpr float roomToPullOut = 9; blocker.isParked)
            add(sum.clearance,
                hn::IfThenElseZero(isLeader,
                                   all(5) * inLine * squared(positive(all(1) - gap * all(1 / roomToPullOut)))));
        add(sum.clearance, all(30) * pace * squared(intrusion) + all(2) * inLine * clamped(braking - all(1), 0, 8));
        if (blocker.isLight)
            continue;
        if (scene.isWanted[std::size_t(CostKind::Responsibility)]) {
            // The gap in which the one behind could stop after a second's delay.
            const Floats safeGap = all(1) + positive(rear) + positive(squared(rear) - squared(front)) * all(1 / 12.0F);
            add(sum.shortfall, all(10) * inLine * squared(positive(all(1) - gap / safeGap)));
        }
        if (scene.isWanted[std::size_t(CostKind::DistanceToObstacles)])
            add(sum.inverseDistance, all(2) / (all(1) + all(0.25F) * squared(gap) + squared(positive(across))));
        // Close to a Gaussian, but zero beyond two standard deviations.
        const Floats deviations = squared(gap * sharpnessAlong) + squared(positive(across) * sharpnessAcross);
        add(sum.risk, all(20) * pace * squared(squared(positive(all(1) - all(0.25F) * deviations))));
    }
    return sum;
}

HWY_INLINE void addMoment(const Scene& scene, const Moment& moment, const Derivatives& along, const Derivatives& across,
                          std::size_t lane, TermBlock& terms)
{
    const auto add = [&](CostKind term, Floats rate) HWY_ATTR {
        float* total = &terms[std::size_t(term)][lane];
        hn::Store(hn::Load(floats, total) + all(moment.duration) * rate, floats, total);
    };
    const Rows road(scene.milestones, along.value);
    const Floats curvatureRate = road.column(offsetof(Milestone, curvatureRate));
    const Floats curvature =
        road.column(offsetof(Milestone, curvature)) + curvatureRate * clamped(along.value - road.row(), 0, 1);

    const Floats rate = along.first;
    const Floats stretch = hn::Max(all(1) - curvature * across.value, all(0.1F));
    const Floats speed = rate * hn::Sqrt(squared(stretch) + squared(across.first));
    const Floats sideways = squared(rate) * (curvature * stretch + across.second) + across.first * along.second;
    const Floats offsetJerk =
        rate * (squared(rate) * across.third + all(3) * across.second * along.second) + across.first * along.third;
    const Floats sidewaysJerk = offsetJerk + rate * (squared(rate) * curvatureRate + all(2) * curvature * along.second);
    const Floats steeringRate = all(scene.wheelbase) * rate * (curvatureRate + across.third);
    add(CostKind::Acceleration, squared(along.second) + squared(sideways));
    add(CostKind::Jerk, squared(along.third) + squared(sidewaysJerk));
    add(CostKind::LateralJerk, squared(offsetJerk));
    add(CostKind::LongitudinalJerk, squared(along.third));
    add(CostKind::OrientationOffset, all(100) * squared(across.first));
    add(CostKind::PathLength, all(0.1F) * hn::Abs(speed));
    add(CostKind::VelocityOffset, all(speedScale) * squared(speed - road.column(offsetof(Milestone, desiredSpeed))));
    add(CostKind::Velocity, all(speedScale) * squared(speed - all(scene.goalPace)));
    add(CostKind::DistanceToReferencePath, all(offsetScale) * squared(across.value) / (all(1) + hn::Abs(across.value)));
    add(CostKind::Comfort, all(0.05F) * squared(along.second) +
                               squared(positive(along.second - all(scene.easyAcceleration))) +
                               squared(positive(all(-0.5F - scene.easyAcceleration) - along.second)) +
                               squared(positive(hn::Abs(sideways) - all(scene.easyCornering))) +
                               all(50) * squared(positive(hn::Abs(steeringRate) - all(scene.easySteering))) +
                               all(3) * squared(positive(rate - road.column(offsetof(Milestone, bendSpeed)))));

    const Floats turn = clamped(across.first, -1, 1);
    const Outline ego{along.value + all(scene.centreAhead), across.value + all(scene.centreAhead) * turn,
                      all(scene.halfWidth) + all(scene.halfLength) * hn::Abs(turn), rate};
    if (scene.isWanted[std::size_t(CostKind::LaneCentreOffset)]) {
        const Floats laneWidth = road.column(offsetof(Milestone, laneWidth));
        add(CostKind::LaneCentreOffset, squared(ego.offset - laneWidth * hn::Round(ego.offset / laneWidth)));
    }

    const auto beyond = [&](std::size_t right, std::size_t left, Floats offset)
                            HWY_ATTR { return hn::Max(road.column(right) - offset, offset - road.column(left)); };
    const Floats speeding = positive(speed - road.column(offsetof(Milestone, speedLimit)));
    const Floats trespass =
        beyond(offsetof(Milestone, ownRight), offsetof(Milestone, ownLeft), ego.offset) + all(scene.halfWidth);
    add(CostKind::Rules, all(10) * speeding + squared(speeding) + all(1.5F) * clamped(trespass, 0, 1));

    const Closeness closeness = closenessOf(scene, moment, ego);

    const Floats overEdge = beyond(offsetof(Milestone, roomRight), offsetof(Milestone, roomLeft), ego.offset) +
                            ego.halfWidth - all(scene.halfWidth);
    add(CostKind::DistanceToObstacles, closeness.inverseDistance);
    add(CostKind::Prediction, closeness.risk);
    add(CostKind::Responsibility, closeness.shortfall);
    add(CostKind::Clearance, closeness.clearance + all(40) * squared(clamped(overEdge, 0, 1)));
}

} // namespace

void costBlock(const Scene& scene, const ManoeuvreBlock& along, const ManoeuvreBlock& across, TermBlock& terms)
{
    terms = {};
    for (std::size_t lane = 0; lane < blockSize; lane += hn::Lanes(floats)) {
        for (const Moment& moment : scene.moments) {
            const Floats time = all(moment.time);
            const Derivatives motion =
                either(time < hn::Load(floats, &along.end[lane]), sample(along, lane, time),
                       {all(moment.along[0]), all(moment.along[1]), all(moment.along[2]), all(moment.along[3])});
            addMoment(scene, moment, motion, sampleAcross(scene, across, lane, motion.value), lane, terms);
        }
    }
}

} // namespace egoscope::lattice::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace egoscope::lattice {

// Highway's own dispatch is in its shared library, which spends 3 ms of every program's start on measuring a timer.
const std::vector<Kernel>& availableKernels()
{
    static const std::vector<Kernel> kernels = [] {
        std::vector<Kernel> found;
#if HWY_ARCH_X86
        for (const auto& [isSupported, kernel] : std::initializer_list<std::pair<int, Kernel>>{
                 {__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw"),
                  HWY_CHOOSE_AVX3(costBlock)},
                 {__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma"),
                  HWY_CHOOSE_AVX2(costBlock)},
                 {__builtin_cpu_supports("sse4.2"), HWY_CHOOSE_SSE4(costBlock)}})
            if (isSupported && kernel)
                found.push_back(kernel);
#endif
        found.push_back(&HWY_STATIC_DISPATCH(costBlock));
        return found;
    }();
    return kernels;
}

} // namespace egoscope::lattice
#endif
