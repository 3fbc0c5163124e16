#include "model/scene/Obstacle.h"

namespace egoscope {
namespace {

Region placeBody(const std::vector<BodyPart>& body, Pose pose, double hitchAngle)
{
    Region region;
    for (const BodyPart& part : body) {
        Pose partPose{pose.position, pose.heading + (part.isTrailer ? hitchAngle : 0)};
        if (part.pivotAhead != 0 || part.centreAhead != 0)
            partPose.position = pose.position + part.pivotAhead * direction(pose.heading) +
                                part.centreAhead * direction(partPose.heading);
        region.push_back(placed(part.shape, partPose));
    }
    return region;
}

/// How much longer a box's extent along its length can get by turning up to `angle` either way.
double growthByTurning(double length, double width, double angle)
{
    const double worst = std::min(angle, std::atan2(width, length));
    return std::abs((1 - std::cos(worst)) * length - width * std::sin(worst));
}

/// The region's size along and across a heading.
Point extentAlong(const Region& region, Pose pose)
{
    const LocalFrame frame(pose);
    Bounds bounds = Bounds::around({});
    for (const Shape& shape : region)
        bounds.add(boundsOf(placed(shape, {frame.toLocal(centreOf(shape)) - centreOf(shape), -pose.heading})));
    return bounds.size();
}

} // namespace

StepRange Obstacle::lifetime() const
{
    if (isFixed())
        return {-lastPossibleStep, lastPossibleStep};
    StepRange steps{lastPossibleStep, -lastPossibleStep};
    if (!states.empty())
        steps = {states.front().step, states.back().step};
    for (const Occupancy& occupancy : occupancies)
        steps = steps.joined(occupancy.steps);
    return steps;
}

const ObstacleState* Obstacle::stateAt(TimeStep step) const
{
    if (isFixed())
        return states.empty() ? nullptr : &states.front();
    const auto found = std::ranges::lower_bound(states, step, {}, &ObstacleState::step);
    return found != states.end() && found->step == step ? &*found : nullptr;
}

Point Obstacle::velocityOf(const ObstacleState& state, double dt) const
{
    if (isFixed())
        return {};
    return state.speed ? *state.speed * direction(state.pose.heading) : movementOf(state, dt);
}

Point Obstacle::movementOf(const ObstacleState& state, double dt) const
{
    if (isFixed())
        return {};
    const ObstacleState* other = stateAt(state.step - 1);
    if (!other)
        other = stateAt(state.step + 1);
    return other ? 1 / (dt * (other->step - state.step)) * (other->pose.position - state.pose.position) : Point{};
}

Region Obstacle::footprint(const ObstacleState& state) const
{
    if (state.headingSpread == 0 && state.positionRegion.empty())
        return placeBody(body, state.pose, state.hitchAngle);

    const Bounds atOrigin = boundsOf(placeBody(body, {}, state.hitchAngle));
    const bool isShifted = std::ranges::any_of(body, [](const BodyPart& part) { return part.centreAhead != 0; });
    const Point centre = LocalFrame(state.pose).toWorld(isShifted ? atOrigin.centre() : Point{});
    const Point size = atOrigin.size();
    const Point extent = extentAlong(state.positionRegion, state.pose);
    const double turn = state.headingSpread / 2;
    return {Rectangle{size.x + extent.x + growthByTurning(size.x, size.y, turn),
                      size.y + extent.y + growthByTurning(size.y, size.x, turn), centre, state.pose.heading}};
}

Region Obstacle::regionAt(TimeStep step) const
{
    Region region;
    const auto add = [&region](const Region& part) { region.insert(region.end(), part.begin(), part.end()); };
    for (const ObstacleState& state :
         isFixed() ? std::span(states) : std::span(std::ranges::equal_range(states, step, {}, &ObstacleState::step)))
        add(footprint(state));
    for (const Occupancy& occupancy : occupancies)
        if (occupancy.steps.contains(step))
            add(occupancy.region);
    return region;
}

} // namespace egoscope
