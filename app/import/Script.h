#pragma once

#include "app/import/TrafficSignals.h"
#include "app/import/World.h"

/// Reads the parts of an OpenSCENARIO file into functions that play them on a `World`.
namespace egoscope::openx {

/// What those readers share. The functions refer to it, so it must not move.
struct Script {
    Sources sources;
    World world;
    TrafficSignals signalStates;
    std::multimap<std::string, Element> catalogs; ///< By name.
    std::vector<std::string> notices;
    int version = 0;             ///< The minor one.
    std::size_t vertexCount = 0; ///< Of all trajectories so far.

    /// The entity that an attribute names.
    [[nodiscard]] Entity& entity(const Element& element, const char* attribute = "entityRef");

    /// The value of the global parameter or the variable that an element refers to.
    [[nodiscard]] std::string& value(const Element& element);

    /// The parent's child of one of these names, or the catalog entry that stands for it. It may be null.
    [[nodiscard]] Element inlineOrListed(const Element& parent, std::initializer_list<const char*> names) const;
    [[nodiscard]] Element listed(const Element& reference) const;
};

/// Entities.cpp. Reads the catalogs too.
void readEntities(const Element& root, Script& script);
void hitch(Entity& tower, Entity* trailer, const Element& cause);

/// Thrown by a position that counts from an entity which is not there.
class AbsentError : public InputError {
public:
    using InputError::InputError;
};

struct Position {
    std::function<Spot()> resolve;
    bool hasHeading = false;
    std::function<Legs()> route; ///< For one on a route.
};

/// Positions.cpp. From the parent of `<LanePosition>` and its like.
[[nodiscard]] Position readPosition(const Element& holder, Script& script);

/// From the parent of a `<Route>` or of its reference.
[[nodiscard]] std::function<Legs()> readRoute(const Element& holder, Script& script);

struct Action {
    /// The step is empty for one that ends at once.
    std::function<Motion()> start;
    Entity* actor = nullptr;
    int order = 1; ///< In `<Init>`, where entities are placed first, and speeds that depend on others come last.
};

/// Actions.cpp. From `<PrivateAction>` and `<GlobalAction>`. With anything left out, they do nothing.
[[nodiscard]] Action readPrivateAction(const Element& element, Entity& actor, Script& script);
[[nodiscard]] Action readGlobalAction(const Element& element, Script& script);

/// LateralActions.cpp. From `<LateralAction>`.
[[nodiscard]] Action readLateralAction(const Element& element, Entity& actor, Script& script);

/// SpeedActions.cpp. From `<LongitudinalAction>` and `<SynchronizeAction>`.
[[nodiscard]] Action readLongitudinalAction(const Element& element, Entity& actor, Script& script);
[[nodiscard]] Action readSynchronizeAction(const Element& element, Entity& actor, Script& script);

/// How a value goes from one level to another.
struct Transition {
    enum class Shape { Step, Linear, Sinusoidal, Cubic };
    enum class Dimension { Time, Distance, Rate };

    Shape shape = Shape::Step;
    Dimension dimension = Dimension::Time;
    double value = 0;

    [[nodiscard]] static Transition read(const Element& element);

    /// The share of the change that is made after a share of its span.
    [[nodiscard]] double at(double share) const;

    /// The seconds that a change takes at a peak rate.
    [[nodiscard]] double spanAt(double change, double rate) const;
};

/// Trajectories.cpp.
[[nodiscard]] Action readTrajectoryAction(const Element& element, Entity& actor, Script& script);
[[nodiscard]] std::function<Pose(double)> readTrajectoryPoses(const Element& holder, Script& script);

/// Whether it holds now. It is called once a frame while its trigger waits.
using Test = std::function<bool()>;

/// Conditions.cpp. From `<Condition>`, for all but storyboard states. With anything left out, it never holds.
[[nodiscard]] Test readTest(const Element& condition, Script& script);

/// From the attributes of a distance condition or action.
[[nodiscard]] Ruler readRuler(const Element& element);

constexpr double stepSeconds = 0.1;

struct Clock {
    int framesPerStep = 10;
    bool holdsFirstFrame = false; ///< No one moves in it.
    double longest = 0;           ///< Seconds.
};

/// Storyboard.cpp. The function plays it, records every entity at each step, and says whether it stopped by itself.
[[nodiscard]] std::function<bool(Clock)> readStoryboard(const Element& element, Script& script);

} // namespace egoscope::openx
