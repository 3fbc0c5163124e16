#include "planner/traffic/Blockage.h"

#include "planner/traffic/Lines.h"

namespace egoscope::traffic {
namespace {

constexpr std::size_t boxesInStretch = 8;

Box around(std::span<const Box> boxes)
{
    const LocalFrame& frame = boxes[boxes.size() / 2].frame();
    Bounds bounds;
    for (const Box& box : boxes)
        bounds.add(
            {frame.toLocal(box.centre()) - box.halfSizeIn(frame), frame.toLocal(box.centre()) + box.halfSizeIn(frame)});
    return {{frame.toWorld(bounds.centre()), frame.ahead()}, 0.5 * bounds.size()};
}

} // namespace

Blockage::Blockage(const Crowd& crowd, std::size_t driver, const Path& course) : m_crowd(crowd)
{
    // Wide enough for what lies between two boxes in a bend, and long enough to leave no gap.
    constexpr double margin = 0.08;
    constexpr double shortest = 0.5;
    const Body& body = crowd.bodies[driver];
    for (int metres = 0; metres < course.length() + 1; ++metres) {
        const Box box = body.at(poseOn(course, {double(metres)}));
        m_boxes.emplace_back(box.frame(), Point{std::max(box.halfSize().x, shortest), box.halfSize().y + margin});
    }
    for (std::size_t i = 0; i < m_boxes.size(); i += boxesInStretch)
        m_stretches.push_back(around(std::span(m_boxes).subspan(i, std::min(boxesInStretch, m_boxes.size() - i))));
    for (std::size_t who = 0; who < crowd.obstacles.size(); ++who) {
        if (who == driver || !crowd.obstacles[who].isSolid())
            continue;
        if (!crowd.obstacles[who].isFixed())
            m_moving.push_back(who);
        else if (const std::optional<Block> block = blockOf(who, 0, {0, course.length()}))
            m_fixed.push_back(*block);
    }
}

const std::vector<Block>& Blockage::at(TimeStep step, Interval stations)
{
    const auto [entry, isNew] = m_byStep.try_emplace(step, m_fixed);
    if (isNew)
        for (const std::size_t who : m_moving)
            if (const std::optional<Block> block = blockOf(who, step, stations))
                entry->second.push_back(*block);
    return entry->second;
}

void Blockage::pass(TimeStep step)
{
    m_byStep.erase(m_byStep.begin(), m_byStep.lower_bound(step));
}

std::optional<Block> Blockage::blockOf(std::size_t who, TimeStep step, Interval stations)
{
    const Obstacle& obstacle = m_crowd.obstacles[who];
    const ObstacleState* state = obstacle.stateAt(step);
    if (!state)
        return std::nullopt;
    const Body& body = m_crowd.bodies[who];
    const double reach = body.radius + norm(m_boxes.front().halfSize());
    const auto last = std::size_t(Interval{0, double(m_boxes.size() - 1)}.clamp(stations.high));
    std::optional<Box> own;
    for (auto i = std::size_t(std::max(stations.low, 0.0)); i <= last; ++i) {
        // The course comes no nearer than a metre for each metre along it.
        if (const double clear = distance(m_boxes[i].centre(), state->pose.position) - reach; clear > 0) {
            i += std::size_t(clear);
            continue;
        }
        if (!own)
            own = body.at(state->pose);
        if (!body.touches(*own, m_stretches[i / boxesInStretch])) {
            i += boxesInStretch - 1 - i % boxesInStretch;
            continue;
        }
        if (!body.touches(*own, m_boxes[i]))
            continue;
        std::size_t end = i;
        while (end + 1 < m_boxes.size() && body.touches(*own, m_boxes[end + 1]))
            ++end;
        const LocalFrame& frame = m_boxes[i].frame();
        double back = 0.5; // How far behind this box the touch begins, by bisection.
        for (const double change : {0.25, 0.125, 0.0625, 0.03125})
            back += body.touches(*own, Box({frame.toWorld({-back, 0}), frame.ahead()}, m_boxes[i].halfSize()))
                        ? change
                        : -change;
        return Block{
            who, {double(i) - back, double(end + 1)}, dot(obstacle.velocityOf(*state, m_crowd.dt), frame.ahead())};
    }
    return std::nullopt;
}

} // namespace egoscope::traffic
