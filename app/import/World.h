#pragma once

#include "app/import/Element.h"
#include "app/import/Routes.h"

namespace egoscope::openx {

/// An action that takes time, on one entity.
struct Motion {
    /// Advances it by so many seconds, and says whether it has ended.
    using Step = std::function<bool(double)>;

    Step step;
    bool setsSpeed = false;
    bool steers = false;
    bool hasEnded = false;
};

/// Where something is. The pose is that of its reference point, which for a vehicle is the rear axle.
struct Spot {
    Pose pose;
    Place place;
};

struct Entity : Spot {
    std::string name;
    Element element;
    std::string kind; ///< `vehicle`, `pedestrian` or `miscellaneous`.
    std::string type; ///< CommonRoad's.
    Rectangle box;    ///< From the reference point.
    double topSpeed = largestNumber;
    double mostAcceleration = largestNumber;
    double mostDeceleration = largestNumber;
    std::vector<Element> controllers;
    std::vector<Element> activations; ///< The actions that hand it to them.

    double hitch = 0; ///< Metres ahead of the reference point.
    double coupler = 0;
    Entity* trailer = nullptr;
    Entity* tower = nullptr;

    bool isPresent = false;
    double speed = 0;
    double acceleration = 0;
    double turn = 0; ///< Its heading, from that of its place.
    double travelled = 0;
    bool isAtRoadEnd = false;
    bool hasMoved = false;         ///< In this frame.
    std::deque<const Road*> route; ///< The roads still to come.
    std::vector<const Road*> lap;  ///< All of a closed route.
    bool isOnRoute = false;
    std::vector<std::shared_ptr<Motion>> motions;

    std::vector<ObstacleState> states; ///< Of its centre, while it is present.
    Place start;                       ///< At step 0.
    std::optional<double> firstJump;   ///< Seconds.
    std::optional<double> firstRoadEnd;
    std::optional<double> firstFreeTurn; ///< At a fork that no route decides.

    [[nodiscard]] Rectangle footprint() const;
    [[nodiscard]] Point velocity() const { return speed * direction(pose.heading); }

    /// Ends whatever else sets its speed or steers it, as far as this does.
    void begin(const std::shared_ptr<Motion>& motion);
    void endMotions(bool thatSetSpeed, bool thatSteer);

    /// Along the roads of these legs, from the one that it is on.
    void follow(const Legs& legs);

    /// Strikes the road that it has come onto from its route. False when that is not one of the next two.
    bool tickOffRoad();
};

/// How a distance is measured.
struct Ruler {
    enum class Axis { Straight, Longitudinal, Lateral };

    Axis axis = Axis::Straight;
    bool alongRoad = false;
    bool betweenOutlines = false;
};

/// The entities on their road, at one moment.
struct World {
    Network network;
    std::deque<Entity> entities;
    Values parameters; ///< As actions set them and conditions read them.
    Values variables;
    double time = 0;
    RoadDistances distances;

    /// Puts it there. It keeps its heading relative to the road as it drives on.
    void put(Entity& entity, const Spot& spot) const;

    /// The same as a jump, which lines up its trailers.
    void teleport(Entity& entity, const Spot& spot) const;

    /// So many metres along its lane, or back.
    void drive(Entity& entity, double metres) const;

    /// Runs every motion, and drives on whoever none has moved.
    void move(double seconds);

    /// Negative behind it, or to its right. `box` is that of the thing at `to`. None when no road joins them.
    [[nodiscard]] std::optional<double> measure(const Entity& from, const Spot& to, const Rectangle& box, Ruler ruler);
};

} // namespace egoscope::openx
