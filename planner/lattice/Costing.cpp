#include "planner/lattice/Costing.h"

namespace egoscope::lattice {
namespace {

Sample sampleOf(const CurvePoint& point)
{
    return {float(point.value), float(point.first), float(point.second), float(point.third)};
}

void store(const Manoeuvre& manoeuvre, ManoeuvreBlock& block, std::size_t lane)
{
    for (std::size_t piece = 0; piece < manoeuvre.pieces.size(); ++piece) {
        block.starts[piece][lane] = float(manoeuvre.pieces[piece].start);
        for (std::size_t power = 0; power < block.coefficients[piece].size(); ++power)
            block.coefficients[piece][power][lane] = float(manoeuvre.pieces[piece].polynomial.coefficients[power]);
    }
    block.end[lane] = float(manoeuvre.end);
}

} // namespace

Costing::Costing(Approach& approach, Kernel kernel) : m_approach(approach), m_kernel(kernel)
{
    const Vehicle& vehicle = approach.vehicle();
    m_scene = {.halfLength = float(vehicle.length / 2),
               .halfWidth = float(vehicle.width / 2),
               .centreAhead = float(vehicle.centreToRearAxle),
               .wheelbase = float(vehicle.wheelbase())};
    for (std::size_t term = 0; term < costTermCount; ++term)
        m_scene.isWanted[term] = approach.task.settings.weights[CostKind(term)] > 0;
    updatePacing();
}

void Costing::updatePacing()
{
    const Pacing& pacing = m_approach.aim.pacing();
    constexpr double verge = 0.3; // To keep from the road's edge, unless the line itself is nearer.
    m_milestones.clear();
    for (const LinePoint& knot : m_approach.corridor.line().knots()) {
        const std::size_t i = m_milestones.size();
        const CrossSection& section = m_approach.corridor.at(double(i));
        const double limit = std::max(0.99 * section.speedLimit, pacing.haste.keepsLimits ? 0 : pacing.speeds[i] + 2);
        m_milestones.push_back({float(knot.curvature), float(knot.curvatureRate), float(pacing.speeds[i]),
                                float(pacing.bendSpeeds[i]), float(limit),
                                float(std::min(section.room.low + verge, 0.0)),
                                float(std::max(section.room.high - verge, 0.0)), float(section.ownLanes.low),
                                float(section.ownLanes.high), float(section.laneWidth)});
    }
    m_scene.milestones = m_milestones;
    m_scene.easyAcceleration = float(pacing.haste.acceleration + 0.2);
    m_scene.easyCornering = float(pacing.haste.lateralAcceleration + 0.2);
    m_scene.easySteering = float(pacing.haste.steeringRate - 0.05);
    m_scene.goalPace = float(pacing.goalPace);
}

void Costing::sampleSteps(StepRange steps, int count, Pieces along)
{

    const Clock& clock = m_approach.clock;
    const Forecast& forecast = m_approach.forecast;
    count = std::min(count, steps.last - steps.first);
    const double stride = double(steps.last - steps.first) / count;
    m_moments.clear();
    for (int i = 0; i < count; ++i) {
        const TimeStep step = steps.first + TimeStep(std::ceil((i + 0.5) * stride - 1e-6));
        const double time = clock.timeOf(step);
        const double doubt = forecast.isGuessing() ? (step - forecast.now()) * clock.dt : 0;

        m_moments.push_back({float(time), float(stride * clock.dt), float(doubt),
                             along.empty() ? Sample{} : sampleOf(pointOn(along, time)),
                             m_approach.graph.at(step).blockers});
    }
    m_scene.moments = m_moments;
}

void Costing::shareLateral(Pieces across, Interval stations)
{
    const ReferenceLine& line = m_approach.corridor.line();
    m_across.clear();
    for (std::size_t knot = line.knotAt(stations.low); knot <= line.knotAt(std::max(stations.low, stations.high) + 1);
         ++knot) {
        while (across.size() > 1 && across[1].start <= double(knot))
            across = across.subspan(1);
        m_across.push_back(sampleOf(pointOn(across.first(1), double(knot))));
    }
    m_scene.across = m_across;
    m_scene.firstStation = float(line.knotAt(stations.low));
}

TermBlock Costing::termsOfBlock(std::span<const Pair> pairs) const
{
    ManoeuvreBlock along;
    ManoeuvreBlock across;
    for (std::size_t lane = 0; lane < blockSize; ++lane) {
        const Pair& pair = pairs[std::min(lane, pairs.size() - 1)];
        store(*pair.along, along, lane);
        store(*pair.across, across, lane);
    }
    TermBlock terms;
    m_kernel(m_scene, along, across, terms);
    for (std::size_t term = 0; term < weightCount; ++term)
        for (float& value : terms[term])
            value *= float(m_approach.task.settings.weights[CostKind(term)]);
    return terms;
}

void Costing::appendCosts(std::span<const Pair> pairs, std::vector<double>& costs,
                          std::span<const CostKind> leftOut) const
{
    for (std::size_t first = 0; first < pairs.size(); first += blockSize) {
        const std::span block = pairs.subspan(first, std::min(blockSize, pairs.size() - first));
        TermBlock terms = termsOfBlock(block);
        for (const CostKind term : leftOut)
            terms[std::size_t(term)] = {};
        Lanes sums{};
        for (const Lanes& term : terms)
            std::ranges::transform(sums, term, sums.begin(), std::plus());
        for (std::size_t lane = 0; lane < block.size(); ++lane)
            costs.push_back(std::isnan(sums[lane]) ? infinity : sums[lane]);
    }
}

NamedValues Costing::termsOf(Pair pair) const
{
    const TermBlock terms = termsOfBlock({&pair, 1});
    NamedValues named;
    for (std::size_t term = 0; term < costTermCount; ++term)
        if (terms[term].front() > 0)
            named.emplace_back(costTermNames()[term], terms[term].front());
    return named;
}

} // namespace egoscope::lattice
