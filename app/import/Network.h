#pragma once

#include "app/import/Curve.h"
#include "app/import/Element.h"
#include "model/geometry/Bounds.h"
#include "model/scene/Obstacle.h"
#include "model/scene/Road.h"

#include <deque>
#include <map>

/// An OpenDRIVE road network, in the plane. `s` runs along a road, and `t` to the left of it.
namespace egoscope::openx {

/// Each value holds from its `s` to the next.
template <typename Value>
using Stepped = std::map<double, Value>;

template <typename Value>
Value valueAt(const Stepped<Value>& steps, double s, const Value& otherwise)
{
    const auto after = steps.upper_bound(s);
    return after == steps.begin() ? otherwise : std::prev(after)->second;
}

/// Cubic polynomials in the distance from their `s`, lowest power first.
using Profile = Stepped<std::array<double, 4>>;

[[nodiscard]] inline double cubicAt(const std::array<double, 4>& terms, double u)
{
    return terms[0] + u * (terms[1] + u * (terms[2] + u * terms[3]));
}

struct Road;
struct Section;
struct RoadLane;

/// A lane and a direction in it.
struct Course {
    const RoadLane* lane = nullptr;
    bool forward = true; ///< With growing `s`.

    [[nodiscard]] double sign() const { return forward ? 1 : -1; }
    auto operator<=>(const Course&) const = default;
};

struct RoadLane {
    int id = 0; ///< Positive to the left, and zero for the centre line.
    std::string type;
    Profile width;
    Profile border; ///< Counts only without a width.
    Stepped<LineMarking> markings;
    Stepped<double> speedLimits;
    bool runsForward = true;

    const Road* road = nullptr;
    const Section* section = nullptr;
    std::array<std::vector<Course>, 2> onward; ///< From its start and from its end.

    [[nodiscard]] bool isForDriving() const;

    /// The `t` of its inner and its outer edge.
    [[nodiscard]] std::pair<double, double> edgesAt(double s) const;
    [[nodiscard]] double centreAt(double s) const;
    [[nodiscard]] double widthAt(double s) const;

    /// So many to the left, across the centre line too. Null when there is none.
    [[nodiscard]] const RoadLane* beside(int count) const;
};

struct Section {
    double start = 0;
    double end = 0;
    std::map<int, RoadLane> lanes;

    /// Null when there is none, and for the centre line.
    [[nodiscard]] const RoadLane* find(int id) const;

    /// The driving lane nearest to a point, or else any lane, or else null.
    [[nodiscard]] const RoadLane* nearest(double s, double t) const;
};

struct Signal {
    enum class Kind { Light, SpeedLimit, Sign };

    Kind kind = Kind::Sign;
    std::string id;
    std::string code;
    double speedLimit = 0;
    double s = 0;
    Point position;
    std::optional<bool> forward;            ///< The direction that it governs. None for both.
    std::vector<std::pair<int, int>> lanes; ///< Ranges of ids. None for all.
};

struct Road {
    std::string id;
    std::string junction; ///< Empty outside one.
    double length = 0;
    Curve line;
    Bounds bounds; ///< Of the line.
    Profile laneOffset;
    std::deque<Section> sections; ///< One or more.
    Stepped<std::string> types;
    Stepped<double> speedLimits;
    std::vector<Signal> signs;
    Element element;

    [[nodiscard]] const Section& sectionAt(double s) const;
    [[nodiscard]] Point pointAt(double s, double t) const;
};

/// A position that follows a lane.
struct Place : Course {
    double s = 0;
    double offset = 0; ///< In `t`, from the lane's centre.

    [[nodiscard]] const Road& road() const { return *lane->road; }
    [[nodiscard]] double t() const { return lane->centreAt(s) + offset; }
    [[nodiscard]] Point point() const { return road().pointAt(s, t()); }

    /// Of the reference line, in its direction.
    [[nodiscard]] double heading() const;

    /// The same point, counted from another lane of its section.
    [[nodiscard]] Place in(const RoadLane& other) const;

    /// Counted from the lane that it is in.
    [[nodiscard]] Place settled() const;
    [[nodiscard]] bool isOnRoad() const;
};

/// Picks one of two or more ways on.
using Chooser = std::function<Course(const Place&, const std::vector<Course>&)>;

[[nodiscard]] Course straightest(const Place& place, const std::vector<Course>& ways);

/// Moves so many metres of `s` in its direction, or back, along its lane and those that follow. False when the road
/// ends first.
bool advance(Place& place, double metres, const Chooser& choose = straightest);

/// Its parts point to each other: move it, and never copy it.
struct Network {
    std::map<std::string, Road> roads;
    std::vector<const Road*> inOrder;
    std::vector<Obstacle> objects; ///< Those that stand in a driving lane.

    /// In the lane that fits best. The road of `previous` is preferred while the pose is on it.
    [[nodiscard]] Place locate(Pose pose, const Place& previous = {}) const;
};

} // namespace egoscope::openx
